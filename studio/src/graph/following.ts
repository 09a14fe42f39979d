import { useReactFlow, useViewportStore, type Rect, type Viewport } from "@xyflow/react";
import { useEffect, useRef, useState, type RefObject } from "react";
import type { Board } from "../api";
import { createStore } from "../store";
import { useCamera } from "./camera";
import { focusNode } from "./Canvas";
import { rectOf } from "./geometry";

/** Below READABLE a card shows only its name, and below TINY that cannot be read. */
export const [READABLE, TINY] = [0.5, 0.26];

/** Where the writer was looking, for when they come back from another view. */
export const lastViewport = createStore<Viewport | undefined>(undefined);

/**
 * Keeps the selected card in view, and the whole story too if it was and can still be read.
 * It returns whether the view has found its first place.
 */
export function useFollowing(board: Board, bounds: Rect, label: string, root: RefObject<HTMLElement | null>): boolean {
  const [camera, { viewportInitialized }] = [useCamera(), useReactFlow()];
  const width = useViewportStore((view) => view.width);
  const [placed, setPlaced] = useState(false);
  const followed = useRef<{ place: string | undefined; bounds: Rect }>(undefined);
  useEffect(() => {
    if (width === 0 || !viewportInitialized) return;
    const { cards, size, start } = board;
    const card = cards.find(({ name }) => name === label);
    const first = card ?? cards.find(({ name }) => name === start) ?? cards[0];
    const [before, place, fits] = [followed.current, card && [label, card.x, card.y, width].join(), camera.zoomFor(bounds) >= READABLE];
    followed.current = { place, bounds };
    if (!before && !lastViewport.get()) {
      if (first && !fits) camera.open(rectOf(first, size), bounds);
      else camera.fit(bounds, false);
    } else if (before && fits && camera.shows(before.bounds) && !camera.shows(bounds)) camera.fit(bounds);
    else if (card && before?.place !== place) camera.reveal(rectOf(card, size), TINY);
    // The keys act on the card that has the focus, so that must not be left on another.
    if (card && before?.place !== place && root.current?.querySelector(".react-flow__node:focus")) focusNode(root.current, label);
    setPlaced(true);
  }, [width, viewportInitialized, board, label, bounds, camera, root]);
  return placed;
}
