// The microphone.

const LONGEST_CLIP = 180000;
// Well under quiet speech, and over the hiss of a covered microphone.
const QUIETEST_SPEECH = 0.01;
const MICROPHONE_PATIENCE = 12000;

/** False over plain HTTP, where the phone's own recorder app has to do. */
export function canRecord() {
  return !!(navigator.mediaDevices && window.MediaRecorder);
}

/** Rejects when it is refused, and when no answer comes, as in some apps' browsers. @returns {Promise<MediaStream>} */
export function openMicrophone() {
  return new Promise((resolve, reject) => {
    let late = false;
    setTimeout(() => reject((late = true)), MICROPHONE_PATIENCE);
    const opened = (/** @type {MediaStream} */ stream) => (late ? closeMicrophone(stream) : resolve(stream));
    navigator.mediaDevices.getUserMedia({ audio: true }).then(opened, reject);
  });
}

/** @param {MediaStream} stream */
export function closeMicrophone(stream) {
  stream.getTracks().forEach((track) => track.stop());
}

/** Starts recording. Rejects when the microphone is refused. @returns {Promise<{stop(): void, clip: Promise<Blob>}>} */
export async function startRecording() {
  const stream = await openMicrophone();
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 24000 });
  /** @type {Blob[]} */
  const parts = [];
  const stop = () => recorder.state === "inactive" || recorder.stop();
  const limit = setTimeout(stop, LONGEST_CLIP);
  recorder.ondataavailable = (event) => parts.push(event.data);
  const clip = new Promise((resolve) => {
    recorder.onstop = () => {
      clearTimeout(limit);
      closeMicrophone(stream);
      resolve(new Blob(parts, { type: parts.length ? parts[0].type : "" }));
    };
  });
  recorder.start();
  return { stop, clip };
}

/** @param {Blob} blob */
export function bytesOf(blob) {
  return new Response(blob).arrayBuffer();
}

/** By its list of tracks, which is at one end: a recorder may call sound "video/3gpp". @param {Blob} blob */
export async function isFilm(blob) {
  const ends = await new Response(new Blob([blob.slice(0, 5e5), blob.slice(-5e5)])).text();
  return /hdlr\0{4}(\0{4}|mhlr)vide/.test(ends) || /V_(VP|AV|MP)/.test(ends.slice(0, 5000));
}

/** @param {Blob} blob */
export async function isSilent(blob) {
  if (blob.size < 500) return true;
  // Decoding a long recording would take more memory than a cheap phone has.
  if (blob.size > 4e6 || !window.OfflineAudioContext) return false;
  try {
    const decoded = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await bytesOf(blob));
    const samples = decoded.getChannelData(0);
    // A tenth of a second of sound, so that the click of the button does not pass for speech.
    return samples.filter((sample) => Math.abs(sample) > QUIETEST_SPEECH).length < decoded.sampleRate / 10;
  } catch {
    // A format that this browser cannot read, such as AMR, may still hold speech.
    return false;
  }
}
