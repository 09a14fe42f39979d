// Sets up the service worker, and fetches the whole game for a player who asks.

import { cache, load, manifest, sizeOf } from "./files.js";

/** Is in the cache if the player has asked for the whole game, so that updates come whole too. */
const keepMark = "./?keep";

/** Installs this build's service worker, and reports whether the browser allows one. */
export async function register() {
  if (!(await cache)) {
    return false;
  }
  try {
    const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
    const offer = () => registration.waiting?.postMessage(manifest.build);
    const follow = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", follow);
    follow();
    offer();
    registration.update().catch(() => {}); // There may be no network.
    return true;
  } catch {
    return false;
  }
}

/** Returns the files that offline play would lack. */
export async function missing() {
  const held = new Set((await (await cache)?.keys())?.map((request) => request.url));
  const files = new Map(Object.values(manifest.files).map((file) => [file.url, file]));
  return [...files.values()].filter((file) => !held.has(new URL(file.url, location.href).href));
}

/** @param {(done: number, total: number) => void} progress */
export async function keepAll(progress) {
  const files = await missing();
  const total = sizeOf(files);
  let done = 0;
  navigator.storage?.persist?.().catch(() => {});
  for (const file of files) {
    await load(file, (bytes) => progress(done + bytes, total));
    done += file.size;
  }
  if ((await missing()).length > 0) {
    throw new Error("the browser has no room for it");
  }
  await (await cache)?.put(keepMark, new Response());
  await navigator.serviceWorker.ready;
}
