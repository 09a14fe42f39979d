// The page's own menu, for what only a browser has to offer.

import { describe, download, element, focusGame, megabytes } from "./dom.js";
import { sizeOf } from "./files.js";
import { keepAll, missing } from "./offline.js";

/** @type {HTMLDialogElement} */
const menu = element("menu");
/** @type {HTMLButtonElement} */
const keep = element("keep");
/** @type {HTMLInputElement} */
const chosen = element("chosen");
const outcome = element("outcome");

/**
 * @param {import("./main.js").Game} game
 * @param {Promise<boolean>} offline Whether there is a service worker.
 */
export function setUpMenu(game, offline) {
  const open = async () => {
    outcome.textContent = "";
    menu.showModal();
    if ((await offline) && !keep.disabled) {
      await offerToKeep();
    }
  };
  offline.then((possible) => possible ? offerToKeep() : undefined).catch(() => {}); // Before the menu opens.
  element("open-menu").hidden = false;
  element("open-menu").onclick = open;
  addEventListener("keydown", (event) => {
    if (event.key === "F10" && !menu.open) {
      event.preventDefault();
      event.stopPropagation();
      open();
    }
  }, { capture: true });
  element("close-menu").onclick = () => menu.close();
  menu.onclick = (event) => event.target === menu && menu.close();
  menu.onclose = focusGame;

  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = () => {
    menu.close();
    setFullscreen(!document.fullscreenElement);
  };
  document.addEventListener("fullscreenchange", () => {
    element("fullscreen").textContent = document.fullscreenElement ? "Leave fullscreen" : "Fullscreen";
    game.fullscreenIs(Boolean(document.fullscreenElement));
  });

  element("export").onclick = () => report("The saves could not be exported", async () => {
    download(`${game.id}-saves.zip`, await game.exportSaves());
    return "To use the saves in the desktop game, unzip them into its save folder.";
  });
  element("import").onclick = () => chosen.click();
  chosen.onchange = () => report("Nothing was imported", async () => {
    const files = [...(chosen.files ?? [])];
    chosen.value = "";
    if (files.some((file) => file.size > game.largestImport)) {
      throw new Error(`a file is larger than ${megabytes(game.largestImport)}`);
    }
    return game.importSaves(await Promise.all(files.map(async (file) => ({ name: file.name, data: new Uint8Array(await file.arrayBuffer()) }))));
  });

  keep.onclick = () => report("The game could not be kept", async () => {
    keep.disabled = true;
    try {
      await keepAll((done, total) => (keep.textContent = `Fetching ${megabytes(done)} of ${megabytes(total)}`));
    } finally {
      keep.disabled = false;
      await offerToKeep();
    }
    return "The game now plays at this address with no connection.";
  });
}

async function offerToKeep() {
  const size = sizeOf(await missing());
  keep.textContent = `Keep for offline play${size > 0 ? ` (${megabytes(size)})` : ""}`;
  keep.hidden = false;
}

/**
 * @param {string} failure
 * @param {() => Promise<string>} act
 */
async function report(failure, act) {
  outcome.textContent = "";
  outcome.textContent = await act().catch((error) => `${failure}: ${describe(error)}.`);
}

let wantsFullscreen = false;

/**
 * The whole page fills the screen, not the canvas, so that notices and the mirror stay.
 * If the browser wants a gesture first, it happens at the next.
 * @param {boolean} on
 */
export function setFullscreen(on) {
  wantsFullscreen = on;
  if (on === Boolean(document.fullscreenElement) || !document.fullscreenEnabled) {
    return;
  }
  (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {
    addEventListener("pointerup", () => setFullscreen(wantsFullscreen), { once: true, capture: true });
  });
}
