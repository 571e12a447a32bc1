// Sends bundles in pieces, and goes on from where the server says that it got to. Without it, the form still works.
"use strict";

const PIECE = 1024 * 1024;
const form = document.querySelector("[data-begin]");
const bar = form.querySelector("progress");
const status = form.querySelector("[role=status]");

class Refusal extends Error {}

/** Tries until the server itself has answered. */
async function ask(address, options) {
  options.headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value, ...options.headers };
  for (let failures = 0; ; failures++) {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(180000) }).catch(() => null);
    if (response?.redirected) throw new Refusal(form.dataset.loggedOut);
    const reply = await response?.json().catch(() => null);
    if (reply?.id) return reply;
    if (reply?.error && ![429, 500, 503].includes(response.status)) throw new Refusal(reply.error.message);
    status.textContent = form.dataset.retrying;
    await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** failures, 15000)));
  }
}

async function upload(file) {
  // A bundle ends in a checksum, which tells it from any other of its size.
  const end = new Uint8Array(await file.slice(-16).arrayBuffer());
  const fingerprint = Array.from(end, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const begin = () =>
    ask(form.dataset.begin, {
      method: "POST",
      body: new URLSearchParams({ name: file.name, size: file.size, fingerprint }),
    });
  let state = await begin();
  while (state.stage === "uploading") {
    status.textContent = file.name;
    bar.value = state.offset / file.size;
    const body = await file.slice(state.offset, state.offset + PIECE).arrayBuffer();
    state = await ask(form.dataset.begin + state.id, {
      method: "PATCH",
      body,
      headers: { "Upload-Offset": state.offset },
    });
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  const problems = [];
  button.disabled = true;
  bar.hidden = false;
  // The list below reloads the page when an earlier bundle is done, which would cut this upload off.
  document.querySelector("[data-refresh]")?.removeAttribute("data-refresh");
  for (const file of form.elements.file.files) {
    await upload(file).catch((error) => problems.push(`${file.name}: ${error.message}`));
  }
  if (!problems.length) return location.assign(location.pathname);
  status.textContent = problems.join(" ");
  status.className = "notice bad";
  button.disabled = false;
  bar.hidden = true;
});
