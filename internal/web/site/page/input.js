// Mends what the canvas gets wrong about keys and touches.

export function guardInput() {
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
