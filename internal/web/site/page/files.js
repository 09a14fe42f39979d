// Fetches the files of the site: from memory, the cache or the network, and again until they come.

import { element, notify, withdraw } from "./dom.js";

/**
 * @typedef {{url: string, size: number}} SiteFile
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {(SiteFile & {inflated: number, unfolded: number})[]} Program Pieces, with their sizes after each step that they need.
 * @typedef {object} Manifest
 * @property {string} build
 * @property {string} title
 * @property {Program} runtime
 * @property {SiteFile} pack A zip of the scripts and the smallest files.
 * @property {Record<string, SiteFile>} files The rest, by their paths in the game.
 * @property {Record<string, Program>} python Pyodide's files, if the game needs them.
 * @property {boolean} live
 * @property {boolean} trial It is played in Studio.
 */

/** @type {Manifest} */
export const manifest = JSON.parse(element("manifest").textContent);

const memoryBudget = 48 << 20;
/** Milliseconds without a byte after which a connection counts as lost. */
const longestSilence = 20_000;
const longestPause = 8000;

/** The cache that the service worker serves from. Plain http and some frames have none. */
export const cache = (async () => (manifest.live ? undefined : caches.open(`novella ${new URL(".", location.href)}`)))()
  .catch(() => undefined);

/** @type {Map<SiteFile, Promise<Bytes>>} The least recently used is first. */
const recent = new Map();
/** @type {Set<(goOn: boolean) => void>} Wakes each attempt that has failed. */
const paused = new Set();
/** @type {SiteFile[]} */
let coming = [];
let fetchingAhead = false;
let failing = 0;

class Gone extends Error {}

/** @param {SiteFile[]} files */
export function sizeOf(files) {
  return files.reduce((sum, file) => sum + file.size, 0);
}

/**
 * Returns a file of the game, however many tries that takes, unless the player gives up on it.
 * @param {SiteFile} file
 */
export function read(file) {
  return persist(() => remembered(file), true);
}

/**
 * Fetches files in turn, in place of those asked for before. A failure is left for `read` to meet.
 * @param {SiteFile[]} files
 */
export async function fetchAhead(files) {
  coming = files;
  if (!fetchingAhead) {
    fetchingAhead = true;
    for (let file; (file = coming.shift()); ) {
      await remembered(file).catch(() => {});
    }
    fetchingAhead = false;
  }
}

/**
 * Tries until it works, and tells the player from the second failure on.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {boolean} dispensable The player may give up.
 * @returns {Promise<T>}
 */
export async function persist(attempt, dispensable) {
  let failures = 0;
  try {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        failing += failures++ === 0 ? 1 : 0;
        if (failures > 1) {
          complain(error, dispensable);
        }
        if (!(await pause(Math.min(125 * 2 ** failures, longestPause)))) {
          throw new Error("it could not be fetched", { cause: error });
        }
      }
    }
  } finally {
    if (failures > 0 && --failing === 0) {
      withdraw("network");
    }
  }
}

/**
 * @param {unknown} error
 * @param {boolean} dispensable
 */
function complain(error, dispensable) {
  const giveUp = dispensable && { "Go on without it": () => wake(false) };
  if (error instanceof Gone) {
    notify("network", "The server does not have a file that the game needs. The game may have been updated.",
      { Reload: () => location.reload(), ...giveUp });
  } else {
    notify("network", "A file that the game needs has not arrived. Check the connection; the game keeps trying.",
      { "Try now": () => wake(true), ...giveUp });
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<boolean>} Whether to try again.
 */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = (goOn = true) => {
      paused.delete(end);
      resolve(goOn);
    };
    paused.add(end);
    setTimeout(end, milliseconds);
  });
}

/** @param {boolean} goOn */
function wake(goOn) {
  paused.forEach((end) => end(goOn));
}

addEventListener("online", () => wake(true));

/** @param {SiteFile} file */
function remembered(file) {
  const bytes = recent.get(file) ?? load(file);
  bytes.catch(() => recent.delete(file));
  recent.delete(file);
  let held = 0;
  for (const other of [...recent.keys()].reverse()) {
    if ((held += other.size) > memoryBudget) {
      recent.delete(other);
    }
  }
  recent.set(file, bytes);
  return bytes;
}

/**
 * Makes one attempt at a file, and leaves it in the cache.
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [progress]
 * @returns {Promise<Bytes>}
 */
export async function load(file, progress = () => {}) {
  const store = await cache;
  const cached = await store?.match(file.url).then((response) => response?.arrayBuffer()).catch(() => undefined);
  if (cached?.byteLength === file.size) {
    progress(file.size);
    return new Uint8Array(cached);
  }
  if (cached) {
    await store?.delete(file.url); // Or the service worker would answer with it.
  }
  const { bytes, type } = await receive(file, progress);
  // A full disk costs only offline play.
  await store?.put(file.url, new Response(bytes, { headers: { "Content-Type": type } })).catch(() => {});
  return bytes;
}

/**
 * @param {SiteFile} file
 * @param {(bytes: number) => void} progress
 */
async function receive(file, progress) {
  const connection = new AbortController();
  const expect = () => setTimeout(() => connection.abort(), longestSilence);
  let timer = expect();
  try {
    const response = await fetch(file.url, { signal: connection.signal });
    if (!response.ok || !response.body) {
      throw new ([403, 404, 410].includes(response.status) ? Gone : Error)(`status ${response.status}`);
    }
    const bytes = new Uint8Array(file.size);
    const reader = response.body.getReader();
    let length = 0;
    for (let part; (part = (await reader.read()).value) && (length += part.length) <= file.size; ) {
      bytes.set(part, length - part.length);
      progress(length);
      clearTimeout(timer);
      timer = expect();
    }
    if (length !== file.size) {
      throw new Gone("another file came"); // Some hosts answer with their front page.
    }
    return { bytes, type: response.headers.get("Content-Type") ?? "" };
  } finally {
    clearTimeout(timer);
  }
}
