// One key works the control that names it in `aria-keyshortcuts`.
"use strict";

let leaving = false;
addEventListener("pageshow", () => (leaving = false));
document.addEventListener("submit", () => (leaving = true));

document.addEventListener("keydown", (event) => {
  if (event.target.closest("textarea, input, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // A held or hurried key must not decide an item that has not been seen.
  if (event.repeat || leaving || event.ctrlKey || event.metaKey || event.altKey) return;
  // A Bengali layout types other letters, so there the key goes by its place.
  const key = /^[a-z0-9]$/i.test(event.key) ? event.key : /^(?:Key|Digit|Numpad)(\w)$/.exec(event.code)?.[1];
  const control = key && document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("textarea")) control.focus();
  else control.click();
});
