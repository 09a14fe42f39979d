// What the parts of the page share.

/**
 * Returns an element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @returns {T}
 */
export function element(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/** Hands the keyboard back to the game. */
export function focusGame() {
  document.querySelector("canvas")?.focus();
}

/**
 * Shows a message over the game, in place of the last on its topic. Any button closes it.
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => void>} [buttons]
 */
export function notify(topic, text, buttons = { Close() {} }) {
  const shown = element("notices").querySelector(`.${topic}`);
  if (shown?.firstChild?.textContent === text) {
    return;
  }
  shown?.remove();
  const notice = Object.assign(document.createElement("div"), { className: topic, role: "alert" });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [label, act] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.onclick = () => {
      notice.remove();
      focusGame();
      act();
    };
    notice.append(button);
  }
  element("notices").append(notice);
}

/** @param {string} topic */
export function withdraw(topic) {
  element("notices").querySelector(`.${topic}`)?.remove();
}

/**
 * Hands the player a file.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
