// What every workspace page does with JavaScript. Each page works without it.
"use strict";

const heading = document.querySelector("h1");
if (heading) document.title = `${heading.textContent.trim()} · ${document.title}`;

// The study's menu is always open beside a wide page, and folded above a narrow one.
const narrow = matchMedia("(max-width: 50rem)");
function foldMenu() {
  for (const menu of document.querySelectorAll("[data-folds-when-narrow]")) menu.open = !narrow.matches;
}
narrow.addEventListener("change", foldMenu);
foldMenu();

// A table too wide for a phone becomes a block for each row, with each cell under its column's name.
function stack(table) {
  const names = [...(table.tHead?.rows[0]?.cells ?? [])].flatMap((cell) => Array(cell.colSpan).fill(cell.innerText));
  for (const row of table.querySelectorAll("tbody > tr")) {
    let column = 0;
    for (const cell of row.cells) {
      if (cell.matches("td") && names[column]) cell.dataset.label ??= names[column];
      column += cell.colSpan;
    }
  }
  table.classList.add("stacks");
}

// Each is watched, since a table in a folded part has no width until it is opened.
const tables = new ResizeObserver((changes) => {
  for (const { target: box } of changes) {
    const overflows = () => box.scrollWidth > box.clientWidth;
    const table = box.querySelector("table:not(.stacks)");
    // One that still scrolls sideways must be reachable by keyboard.
    if (overflows()) box.tabIndex = 0;
    if (overflows() && table && innerWidth <= 640) requestAnimationFrame(() => stack(table));
  }
});
function watchTables(root) {
  for (const box of root.querySelectorAll(".table")) tables.observe(box);
}
watchTables(document);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// An element with an id and `data-refresh` is kept up to date. When the work behind it ends, the page reloads.
async function refresh() {
  const parts = document.querySelectorAll("[data-refresh]");
  if (!parts.length) return;
  try {
    const reply = document.hidden ? null : await fetch(location.href, { headers: { Accept: "text/html" } });
    if (reply?.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      for (const part of parts) {
        const fresh = page.getElementById(part.id);
        if (!fresh?.hasAttribute("data-refresh")) return location.reload();
        // Forms carry a new token each time, and replacing one would take the keyboard's place in it.
        if (fresh.textContent !== part.textContent && !part.contains(document.activeElement)) {
          part.replaceWith(fresh);
          watchTables(fresh.parentElement);
        }
      }
    }
  } catch {
    // The server is away for now; the next turn tries again.
  }
  setTimeout(refresh, 1500);
}
setTimeout(refresh, 700);

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // Unlike navigator.clipboard, this also works over plain HTTP.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".drop[open]")) menu.open = menu.contains(event.target);
});
