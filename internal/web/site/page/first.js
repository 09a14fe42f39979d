// Fetches what the game cannot start without, with progress.

import { element, megabytes } from "./dom.js";
import { load, manifest, persist, sizeOf } from "./files.js";

/** @typedef {import("./files.js").Bytes} Bytes */

export async function fetchFirst() {
  const programs = Object.entries({ runtime: manifest.runtime, ...manifest.python });
  const total = sizeOf([manifest.pack, ...programs.flatMap(([, pieces]) => pieces)]);
  let done = 0;
  const get = async (/** @type {import("./files.js").SiteFile} */ file) => {
    const bytes = await persist(() => load(file, (part) => Object.assign(element("progress"), { max: total, value: done + part })), false);
    done += file.size;
    return bytes;
  };
  element("stage").textContent = `Loading ${megabytes(total)}`;

  /** @type {Promise<[string, Blob]>[]} Each piece is inflated while the next comes. */
  const whole = [];
  for (const [name, pieces] of programs) {
    const parts = [];
    for (const piece of pieces) {
      const bytes = await get(piece);
      parts.push(piece.inflated > 0 ? persist(() => inflate(bytes, piece), false) : bytes);
    }
    whole.push(Promise.all(parts).then((all) => [name, new Blob(all)]));
  }
  const pack = await get(manifest.pack);
  element("progress").removeAttribute("value");
  element("stage").textContent = "Starting";
  const { runtime, ...python } = Object.fromEntries(await Promise.all(whole));
  return { pack, runtime, python };
}

/** @type {(packed: Bytes, piece: import("./files.js").Program[number]) => Promise<Bytes>} */
function inflate(packed, piece) {
  const worker = new Worker(new URL("inflate.js", import.meta.url), { type: "module" });
  worker.postMessage([packed, piece]);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  }).finally(() => worker.terminate());
}
