import type { XYPosition } from "@xyflow/react";
import { useMemo, useRef, useState } from "react";
import type { Board } from "../api";
import type { Edit } from "../api/edit";

type Places = ReadonlyMap<string, XYPosition>;

/** The board's cards by name, where they are being dragged to until the server has them there. */
export function usePlaces(board: Board, edit: Edit) {
  const [moved, setMoved] = useState<{ on: Board; places: Places }>();
  const unsaved = useRef(new Map<string, XYPosition>());
  const resting = useMemo(() => new Map(board.cards.map((card) => [card.name, card])), [board]);
  const cards = useMemo(() => {
    const all = new Map(resting);
    for (const [name, place] of moved?.on === board ? moved.places : []) {
      const card = all.get(name);
      if (card) all.set(name, { ...card, ...place });
    }
    return all;
  }, [board, resting, moved]);
  return {
    cards,
    /** The same, where the server has them. */
    resting,
    drag: (places: readonly (readonly [string, XYPosition])[]) => {
      if (places.length === 0) return;
      for (const [name, { x, y }] of places) unsaved.current.set(name, { x: Math.round(x), y: Math.round(y) });
      setMoved({ on: board, places: new Map([...(moved?.on === board ? moved.places : []), ...unsaved.current]) });
    },
    drop: () => {
      const places = Object.fromEntries([...unsaved.current].map(([name, { x, y }]): [string, [number, number]] => [name, [x, y]]));
      if (unsaved.current.size > 0) void edit("graph.move", places).then((done) => done ?? setMoved(undefined));
      unsaved.current.clear();
    },
  };
}
