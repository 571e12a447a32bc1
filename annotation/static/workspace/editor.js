// The design's forms: one more blank option whenever the last is used, and the picture that was just chosen.
"use strict";

document.addEventListener("input", (event) => {
  const option = event.target.closest(".option[data-blank]");
  const template = option?.nextElementSibling;
  if (!(template instanceof HTMLTemplateElement)) return;
  const total = document.querySelector("[name=options-TOTAL_FORMS]");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
});

document.addEventListener("change", (event) => {
  const picker = event.target.closest(".picker");
  if (!picker) return;
  const picture = event.target.parentElement.querySelector("img");
  picker.querySelector("[data-chosen]").replaceChildren(picture ? picture.cloneNode() : "");
});
