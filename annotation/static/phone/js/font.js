// Some old phones have no Bengali font. Only they fetch one.

import { boot } from "./registry.js";

/** @param {string} letter */
function pixelsOf(letter) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 24, height: 24 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.font = "20px sans-serif";
  context.fillText(letter, 0, 20);
  return context.getImageData(0, 0, 24, 24).data.join();
}

export async function fetchFontIfLacking() {
  // Without a font, every letter is the same empty box.
  if (pixelsOf("ক") !== pixelsOf("খ")) return;
  document.fonts.add(await new FontFace("Uthan Bengali", `url(${boot.font})`).load());
}
