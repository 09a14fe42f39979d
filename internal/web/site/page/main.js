// Loads the runtime, and gives it the page. internal/web is the other side of `Page` and `Game`.

import { describe, download, element, notify, withdraw } from "./dom.js";
import { fetchAhead, manifest, read } from "./files.js";
import { fetchFirst } from "./first.js";
import { guardInput, wantText } from "./input.js";
import { setFullscreen, setUpMenu } from "./menu.js";
import { openMirror } from "./mirror.js";
import { Movie } from "./movie.js";
import { register } from "./offline.js";
import { startPython } from "./python.js";
import { openSaves } from "./saves.js";
import { fetchStart, reportToStudio } from "./trial.js";

/**
 * @typedef {import("./files.js").Bytes} Bytes
 * @typedef {object} Game What the runtime offers once it shows its first screen.
 * @property {string} id
 * @property {string} title
 * @property {number} shape The width of the stage over its height.
 * @property {number} largestImport
 * @property {() => void} advance
 * @property {(control: number) => void} press
 * @property {(on: boolean) => void} fullscreenIs
 * @property {() => Promise<boolean>} keep Stores all that there is to store, and reports whether a story is being played.
 * @property {() => Promise<string>} inspect Gives the place and the variables, as JSON.
 * @property {(line: string) => Promise<void>} assign
 * @property {() => Promise<Bytes>} exportSaves
 * @property {(files: {name: string, data: Bytes}[]) => Promise<string>} importSaves
 */

/** Is in sessionStorage while the page reloads for an author, who wants to stay on the line. */
const resumeMark = "novella resume";

/** @type {Game | undefined} */
let game;
/** @type {ReturnType<typeof openMirror> | undefined} */
let reflect;

/**
 * @param {Bytes} pack
 * @param {Record<string, Blob>} python
 * @param {string} beginning Where Studio wants the story to start, or "".
 */
function pageFor(pack, python, beginning) {
  const fileAt = (/** @type {string} */ path) => manifest.files[path] ?? { url: "", size: 0 };
  return {
    title: manifest.title,
    pack,
    beginning,
    sizes: JSON.stringify(Object.fromEntries(Object.entries(manifest.files).map(([path, file]) => [path, file.size]))),
    resume: manifest.live && sessionStorage.getItem(resumeMark) === "true",
    read: (/** @type {string} */ path) => read(fileAt(path)),
    fetchAhead: (/** @type {string[]} */ paths) => fetchAhead(paths.map(fileAt)),
    setWaiting: (/** @type {boolean} */ on) => (element("waiting").hidden = !on || !game),
    reflect: (/** @type {string} */ json) => reflect?.(JSON.parse(json)),
    startPython: (/** @type {string} */ script) => startPython(python, script),
    openSaves, Movie, download, setFullscreen, wantText, started, stopped,
  };
}

/** @param {Game} running */
function started(running) {
  game = running;
  document.title = running.title;
  element("cover").hidden = true;
  reflect = openMirror(running);
  setUpMenu(running, register());
  document.addEventListener("visibilitychange", () => document.hidden && game?.keep());
  guardInput();
  if (manifest.trial) {
    element("open-menu").hidden = true;
    reportToStudio(running);
  } else if (manifest.live) {
    sessionStorage.removeItem(resumeMark);
  }
}

/**
 * Covers the game once it has ended or failed.
 * @param {string} fault Empty if the player has quit.
 */
function stopped(fault) {
  if (!element("again").hidden) {
    return;
  }
  game = undefined;
  setFullscreen(false);
  for (const id of ["progress", "open-menu", "mirror", "waiting"]) {
    element(id).hidden = true;
  }
  element("cover").hidden = element("again").hidden = false;
  element("stage").textContent = fault && `The game cannot be played: ${fault}`;
  element("again").textContent = fault ? "Try again" : "Play again";
  element("again").onclick = () => location.reload();
  element("again").focus();
}

function followAuthor() {
  new EventSource("events").onmessage = async ({ data }) => {
    if (data !== "reload") {
      notify("faults", data);
      return;
    }
    withdraw("faults");
    if (game) {
      sessionStorage.setItem(resumeMark, `${await game.keep()}`);
    }
    location.reload();
  };
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.OffscreenCanvas) {
    throw new Error("this browser is too old, or has WebAssembly turned off.");
  }
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) {
    throw new Error("this browser has no WebGL 2. Turning on its hardware acceleration may help.");
  }
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  const { pack, runtime, python } = await fetchFirst();
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await runtime.arrayBuffer(), go.importObject);
  Object.assign(globalThis, { novella: pageFor(pack, python, manifest.trial ? await fetchStart() : "") });
  await go.run(instance);
  throw new Error("it has stopped. The browser's console may say why.");
}

if (manifest.live && !manifest.trial) {
  followAuthor();
}
start().catch((error) => stopped(describe(error)));
