// Talks to Studio, when this page is in its frame. studio/src/play is the other side.

import { describe } from "./dom.js";

/** Milliseconds between two looks at the story. */
const gap = 200;

/** Returns where to start, as internal/studio sends it. */
export async function fetchStart() {
  return (await fetch("start")).text();
}

/** @param {import("./main.js").Game} game */
export function reportToStudio(game) {
  addEventListener("message", async ({ source, data }) => {
    if (source === parent && typeof data === "string") {
      await game.assign(data).catch((error) => parent.postMessage(JSON.stringify({ refused: describe(error) }), "*"));
    }
  });
  let last = "";
  const look = async () => {
    const now = await game.inspect();
    if (now !== last) {
      parent.postMessage((last = now), "*");
    }
    setTimeout(look, gap);
  };
  return look();
}
