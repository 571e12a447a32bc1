// Switching the language loads the page anew. What was in its forms is put aside first, and put back afterwards.
"use strict";

{
  const FLAG = "forms put aside";
  const LARGEST_FILE = 100 * 2 ** 20;

  // Of the hidden fields only `seen`: the values that come back are as old as the page that they were typed on.
  const controls = () =>
    [...document.querySelectorAll("main :is(input, select, textarea)[name]")].filter(
      (control) => control.type !== "password" && (control.type !== "hidden" || control.name === "seen"),
    );
  const named = (name) => controls().filter((control) => control.name === name);

  // IndexedDB, because it alone can hold a chosen file.
  function withStore(work) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("uthan-workspace");
      opening.onupgradeneeded = () => opening.result.createObjectStore("forms");
      opening.onerror = reject;
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("forms", "readwrite");
        const request = work(transaction.objectStore("forms"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      };
    });
  }

  function read(control) {
    if (control.type === "checkbox" || control.type === "radio") return control.checked;
    if (control.type === "file") return [...control.files].filter((file) => file.size <= LARGEST_FILE);
    return control.options ? [...control.selectedOptions].map((option) => option.value) : control.value;
  }

  function write(control, value) {
    if (control.type === "checkbox" || control.type === "radio") control.checked = value;
    else if (control.options) for (const option of control.options) option.selected = value.includes(option.value);
    else if (control.type !== "file") control.value = value;
    else {
      const chosen = new DataTransfer();
      for (const file of value) chosen.items.add(file);
      control.files = chosen.files;
    }
    // As typing would, since a page may add fields as its last ones are filled.
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }

  async function putAside() {
    const counts = {};
    const values = controls().map((one) => [one.name, (counts[one.name] = (counts[one.name] ?? -1) + 1), read(one)]);
    await withStore((store) => store.put(values, location.pathname));
    sessionStorage.setItem(FLAG, location.pathname);
  }

  async function putBack() {
    const here = sessionStorage.getItem(FLAG) === location.pathname;
    sessionStorage.removeItem(FLAG);
    const values = await withStore((store) => {
      const reading = store.get(location.pathname);
      store.clear();
      return reading;
    });
    for (const [name, place, value] of (here && values) || []) {
      const control = named(name)[place];
      if (!control || String(read(control)) === String(value)) continue;
      write(control, value);
      if (control.type !== "radio") control.closest("details")?.setAttribute("open", "");
    }
  }

  document.querySelector("[data-language]")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await putAside().catch(() => {}); // A browser that stores nothing still switches.
    event.target.submit();
  });
  if (sessionStorage.getItem(FLAG)) addEventListener("DOMContentLoaded", putBack);
}
