// The design's forms: one more blank option whenever the last is used, and choosing a picture.
"use strict";

document.addEventListener("input", (event) => {
  const option = event.target.closest(".option[data-blank]");
  const template = option?.nextElementSibling;
  if (!(template instanceof HTMLTemplateElement)) return;
  const total = document.querySelector("[name=options-TOTAL_FORMS]");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
});

// Small enough for a weak link. Drawing it anew also drops what a camera wrote in it, such as where it was taken.
async function shrink(file, longest) {
  const image = await createImageBitmap(file);
  for (let side = 480; ; side *= 0.8) {
    const scale = Math.min(1, side / Math.max(image.width, image.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(image.width * scale);
    canvas.height = Math.ceil(image.height * scale);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const address = canvas.toDataURL("image/jpeg", 0.7);
    if (address.length <= longest) return address;
  }
}

async function takeOwn(picker, chooser) {
  const own = picker.querySelector("[data-own]");
  const address = await shrink(chooser.files[0], Number(chooser.dataset.longest)).catch(() => "");
  picker.querySelector("[role=alert]").hidden = Boolean(address);
  if (!address) return;
  own.querySelector("img").src = own.control.value = address;
  own.control.checked = true;
  own.hidden = false;
}

document.addEventListener("change", async (event) => {
  const picker = event.target.closest(".picker");
  if (!picker) return;
  if (event.target.files?.length) await takeOwn(picker, event.target);
  const picture = picker.querySelector(":checked")?.parentElement.querySelector("img");
  picker.querySelector("[data-chosen]").replaceChildren(picture ? picture.cloneNode() : "");
});
