// Where things stand on the board. Nothing is measured, so a card need not be drawn to be wired.
import type { Rect, XYPosition } from "@xyflow/react";
import type { Board, Card, CardExit, CardSize } from "../api";

/** An exit that leads to a scene. */
export interface Link {
  id: string;
  from: Card;
  index: number;
  exit: CardExit;
  to: Card;
}

/** How far below a card's top its wires come in. */
export const INLET = 144;

export function linksOf(cards: ReadonlyMap<string, Card>): Link[] {
  return [...cards.values()].flatMap((from) =>
    from.exits.flatMap((exit, index) => {
      const to = exit.leads === "label" ? cards.get(exit.to ?? "") : undefined;
      return to ? [{ id: `${from.name}/${String(index)}`, from, index, exit, to }] : [];
    }),
  );
}

export function rectOf(card: Card, size: CardSize): Rect {
  return { x: card.x, y: card.y, width: size.width, height: size.head + card.exits.length * size.row + size.foot };
}

export function outletOf(index: number, size: CardSize): number {
  return size.head + (index + 0.5) * size.row;
}

export function endsOf({ from, index, to }: Link, size: CardSize): [XYPosition, XYPosition] {
  return [
    { x: from.x + size.width, y: from.y + outletOf(index, size) },
    { x: to.x, y: to.y + INLET },
  ];
}

export function around(rects: Iterable<Rect>): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return left > right ? { x: 0, y: 0, width: 1, height: 1 } : { x: left, y: top, width: right - left, height: bottom - top };
}

export function padded({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function centreOf({ x, y, width, height }: Rect): XYPosition {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The frame round each chapter's cards. */
export function framesOf(board: Board, cards: Iterable<Card>): Rect[] {
  const members = board.chapters.map((): Rect[] => []);
  for (const card of cards) members[card.chapter]?.push(rectOf(card, board.size));
  return members.map((rects) => padded(around(rects), 36));
}

/** The nearest card in a direction, for the arrow keys. */
export function neighbour<T extends XYPosition>(from: T, cards: Iterable<T>, { x: dx, y: dy }: XYPosition): T | undefined {
  let [best, least] = [undefined as T | undefined, Infinity];
  for (const card of cards) {
    const [x, y] = [card.x - from.x, card.y - from.y];
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    if (ahead > 40 && ahead + 2 * aside < least) [best, least] = [card, ahead + 2 * aside];
  }
  return best;
}

/** The first place at or below a point where a new card lies on no other. */
export function freePlace(at: XYPosition, cards: Iterable<Card>, size: CardSize): XYPosition {
  const taken = [...cards].map((card) => padded(rectOf(card, size), 16));
  const rect = { ...at, width: size.width, height: size.head + size.row + size.foot };
  for (let hit; (hit = taken.find((other) => overlap(other, rect))); ) rect.y = hit.y + hit.height + 16;
  return { x: Math.round(rect.x), y: Math.round(rect.y) };
}

/** A path through corners, each rounded. */
function rounded(points: readonly (readonly [number, number])[]): string {
  const toward = ([x, y]: readonly [number, number], [toX, toY]: readonly [number, number]) => {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const share = Math.min(14, length / 2) / length;
    return [x + (toX - x) * share, y + (toY - y) * share].join();
  };
  return points
    .map((point, i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (!before || !after) return (before ? "L" : "M") + point.join();
      return `L${toward(point, before)}Q${point.join()} ${toward(point, after)}`;
    })
    .join("");
}

/** A wire curves forward; one that leads back goes round, over the top of the card that it enters. */
export function wirePath(from: XYPosition, to: XYPosition, lane: number): string {
  if (to.x > from.x + 24) {
    const pull = Math.max((to.x - from.x) / 2, Math.min(Math.abs(to.y - from.y) / 3, 64));
    return `M${[from.x, from.y].join()}C${[from.x + pull, from.y, to.x - pull, to.y, to.x, to.y].join()}`;
  }
  const [out, over, back] = [from.x + 18 + (lane % 5) * 5, to.y - INLET - 16, to.x - 26];
  return rounded([[from.x, from.y], [out, from.y], [out, over], [back, over], [back, to.y], [to.x, to.y]]);
}
