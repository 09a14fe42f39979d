// Mends what the canvas gets wrong about keys and touches.

export function guardInput() {
  document.getElementById("ebitengine-textinput")?.setAttribute("aria-label", "Text for the game");
  document.getElementById("ebitengine-textinput-dummy")?.setAttribute("aria-hidden", "true");

  // The canvas swallows every key, and these are the browser's.
  addEventListener("keydown", (event) => {
    if (event.key === "F12" || (event.ctrlKey || event.metaKey) && /^[rlwt0+=-]$/i.test(event.key)) {
      event.stopPropagation();
    }
  }, { capture: true });

  // Touches are looked at once a frame, so the end of a tap waits until one has seen its start.
  /** @type {Promise<unknown> | undefined} */
  let unseen;
  addEventListener("touchstart", () => {
    unseen = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))).then(() => (unseen = undefined));
  }, { capture: true });
  addEventListener("touchend", (event) => {
    const { target, touches, targetTouches, changedTouches } = event;
    if (unseen && event.isTrusted && target instanceof HTMLCanvasElement) {
      event.stopPropagation();
      unseen.then(() => target.dispatchEvent(Object.assign(new Event("touchend"), { touches, targetTouches, changedTouches })));
    }
  }, { capture: true });
}

/**
 * Gives the keyboard to the unseen field through which the canvas takes text. By itself that
 * happens only when a key is let go, and the first letter is lost. A finger has the game's own keys.
 */
export function wantText() {
  const { activeElement, body } = document;
  if ((activeElement === body || activeElement instanceof HTMLCanvasElement) && !matchMedia("(pointer: coarse)").matches) {
    document.getElementById("ebitengine-textinput")?.focus({ preventScroll: true });
  }
}
