// Keeps what the canvas shows as text and buttons, for screen readers.

import { element } from "./dom.js";

/**
 * @typedef {{text: string, selected: boolean, box: number[]}} Control The box is in percent: left, top, width, height.
 * @typedef {object} Reflection
 * @property {string} line
 * @property {string} objects What is written on scene objects.
 * @property {string} news The part of that to announce.
 * @property {string} message A question, an error or a notification.
 * @property {string} focus
 * @property {boolean} advances A click would go on with the story.
 * @property {Control[] | null} controls
 */

/**
 * Returns the function that brings the mirror up to date.
 * @param {import("./main.js").Game} game
 */
export function openMirror(game) {
  const controls = element("controls");
  element("mirror").style.setProperty("--shape", `${game.shape}`);
  element("next").onclick = () => game.advance();

  return (/** @type {Reflection} */ now) => {
    setText(element("objects"), now.objects);
    setText(element("news"), now.news);
    setText(element("line"), now.line);
    setText(element("message"), now.message);
    setText(element("focus"), now.focus);
    element("next").hidden = !now.advances;

    // Buttons are kept, so that a reader does not lose its place at each line.
    const wanted = now.controls ?? [];
    [...controls.children].slice(wanted.length).forEach((button) => button.remove());
    wanted.forEach((control, i) => {
      const button = /** @type {HTMLElement} */ (controls.children[i] ?? controls.appendChild(document.createElement("button")));
      const [left, top, width, height] = control.box.map((share) => `${share}%`);
      Object.assign(button.style, { left, top, width, height });
      setText(button, control.text);
      button.ariaCurrent = control.selected ? "true" : null;
      button.onclick = () => game.press(i);
    });
  };
}

/**
 * Leaves the same text alone, or it would be read out again.
 * @param {HTMLElement} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}
