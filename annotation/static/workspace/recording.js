// Recording one line after another, or a notice. Without this script, the page takes a file.
import { canRecord, isSilent, startRecording } from "../phone/js/recorder.js";

function prepare() {
  const form = document.querySelector("[data-take]");
  if (!form) return;
  const [record, save, player] = ["[data-record]", "[data-save]", "audio"].map((part) => form.querySelector(part));
  let recording = null;

  function report(trouble) {
    for (const notice of form.querySelectorAll("[data-trouble]")) notice.hidden = notice.dataset.trouble !== trouble;
  }

  function offer() {
    const [file] = form.audio.files;
    player.hidden = !file;
    save.disabled = !file && (form.audio.required || !!recording);
    URL.revokeObjectURL(player.src);
    if (file) player.src = URL.createObjectURL(file);
  }

  function hold(clip) {
    const chosen = new DataTransfer();
    if (clip) chosen.items.add(new File([clip], "recording"));
    form.audio.files = chosen.files;
    offer();
  }

  async function take() {
    report("");
    player.pause();
    const starting = startRecording();
    recording = { stop: () => starting.then((started) => started.stop()) };
    hold(null);
    try {
      const { clip } = await starting;
      record.textContent = record.dataset.stop;
      record.className = "danger";
      if (await isSilent(await clip)) report("silent");
      else hold(await clip);
    } catch {
      report("refused");
    }
    recording = null;
    offer();
    record.textContent = record.dataset.again;
    record.className = "quiet";
    if (!save.disabled) save.focus();
  }

  // The page is swapped and not reloaded: some browsers ask for the microphone again on every load.
  async function send(event) {
    event.preventDefault();
    save.disabled = true;
    try {
      const reply = await fetch(location.href, { method: "POST", body: new FormData(form) });
      const there = new URL(reply.url).pathname;
      if (!reply.ok || !location.pathname.startsWith(there)) throw new Error(reply.statusText);
      if (there !== location.pathname) return location.assign(reply.url);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      document.querySelector("main").replaceWith(page.querySelector("main"));
      prepare();
    } catch {
      report("unsent");
      save.disabled = false;
    }
  }

  // Only a queue of lines requires a recording.
  if (form.audio.required) form.addEventListener("submit", send);
  form.audio.addEventListener("change", offer);
  record.addEventListener("click", () => (recording ? recording.stop() : take()));
  record.hidden = !canRecord();
  if (record.hidden) report("insecure");
  else if (form.audio.required) record.focus();
  offer();
}

prepare();
