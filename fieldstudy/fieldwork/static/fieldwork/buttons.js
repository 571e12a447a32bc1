// Putting a placeholder in the place of a selected name.
"use strict";

for (const button of document.querySelectorAll("[data-redact]")) {
  const box = button.form.elements.text;
  button.hidden = false;
  button.addEventListener("click", () => {
    box.setRangeText(button.dataset.redact, box.selectionStart, box.selectionEnd, "end");
    box.focus();
  });
}
