import type { Box, Figure, Spot } from "../api";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Where an image is, in the stage's pixels: its middle, and its size before it is turned. */
export interface Placing extends Point, Size {
  zoom: number;
  rotate: number;
  mirrored: boolean;
}

export function matrixOf(box: Box): DOMMatrix {
  return new DOMMatrix(box.matrix);
}

/** The corners of a box, clockwise from its top left. */
export function cornersOf(box: Box, matrix = matrixOf(box)): DOMPoint[] {
  const { width, height } = box;
  return [new DOMPoint(0, 0), new DOMPoint(width, 0), new DOMPoint(width, height), new DOMPoint(0, height)].map((corner) => corner.matrixTransform(matrix));
}

export function boundsOf(points: Point[]): Point & Size {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Where a point of the stage lies in a box, from 0 to 1 each way, if it does. */
export function within(box: Box, point: Point): Point | undefined {
  const local = matrixOf(box).inverse().transformPoint(point);
  const [x, y] = [local.x / box.width, local.y / box.height];
  return x >= 0 && x < 1 && y >= 0 && y < 1 ? { x, y } : undefined;
}

/** Whether a figure is not clear at a point. */
export function touches({ box, ink }: Pick<Figure, "box" | "ink">, point: Point): boolean {
  const at = within(box, point);
  const row = at && ink[Math.floor(at.y * ink.length)];
  return at !== undefined && row?.[Math.floor(at.x * row.length)] === "#";
}

export function placingOf({ box, pose }: Pick<Figure, "box" | "pose">): Placing {
  const m = matrixOf(box);
  const { x, y } = m.transformPoint({ x: box.width / 2, y: box.height / 2 });
  return { ...pose, x, y, width: box.width * Math.hypot(m.a, m.b), height: box.height * Math.hypot(m.c, m.d) };
}

/** The matrix that takes an image from one placing to another. */
export function motion(from: Placing, to: Placing): DOMMatrix {
  const scale = to.zoom / from.zoom;
  return new DOMMatrix()
    .translate(to.x, to.y)
    .rotate(to.rotate)
    .scale(to.mirrored === from.mirrored ? scale : -scale, scale)
    .rotate(-from.rotate)
    .translate(-from.x, -from.y);
}

/** The ready-made positions: a point of the stage, and the point of the image that stands there. */
export const positions = [
  { name: "center", label: "Centre", at: { x: 0.5, y: 1 }, anchor: 0.5 },
  { name: "left", label: "Left", at: { x: 0, y: 1 }, anchor: 0 },
  { name: "right", label: "Right", at: { x: 1, y: 1 }, anchor: 1 },
  { name: "midleft", label: "Left of centre", at: { x: 0.25, y: 1 }, anchor: 0.5 },
  { name: "midright", label: "Right of centre", at: { x: 0.75, y: 1 }, anchor: 0.5 },
  { name: "truecenter", label: "Middle", at: { x: 0.5, y: 0.5 }, anchor: 0.5 },
  { name: "top", label: "Top", at: { x: 0.5, y: 0 }, anchor: 0.5 },
  { name: "topleft", label: "Top left", at: { x: 0, y: 0 }, anchor: 0 },
  { name: "topright", label: "Top right", at: { x: 1, y: 0 }, anchor: 1 },
] as const;

export type Position = (typeof positions)[number];

export function placedAt(placing: Placing, { at, anchor }: Position, stage: Size): Placing {
  return { ...placing, x: at.x * stage.width + (0.5 - anchor) * placing.width, y: at.y * stage.height + (0.5 - at.y) * placing.height };
}

/** The engine rounds a place to a whole pixel. */
const rounding = 1.01;

/** The nearest ready-made position within reach. A turned image takes more room, and fits none. */
export function positionOf(placing: Placing, stage: Size, reach = rounding): Position | undefined {
  const distance = (position: Position) => {
    const there = placedAt(placing, position, stage);
    return Math.max(Math.abs(there.x - placing.x), Math.abs(there.y - placing.y));
  };
  const nearest = positions.reduce<Position>((best, position) => (distance(position) < distance(best) ? position : best), positions[0]);
  return placing.rotate === 0 && distance(nearest) <= reach ? nearest : undefined;
}

export function isStanding(placing: Placing, stage: Size, reach = rounding): boolean {
  return placing.rotate === 0 && Math.abs(placing.y + placing.height / 2 - stage.height) <= reach;
}

/** Draws a placing to a ready-made position, or else to the foot or the middle of the stage. */
export function snapped(placing: Placing, stage: Size, reach: number): Placing {
  // A tall figure is near the middle and the foot at once, and is meant to stand.
  const level = isStanding(placing, stage, 2 * reach) ? { ...placing, y: stage.height - placing.height / 2 } : placing;
  const position = positionOf(level, stage, reach);
  if (position) return placedAt(level, position, stage);
  return Math.abs(level.x - stage.width / 2) <= reach ? { ...level, x: stage.width / 2 } : level;
}

const [leastZoom, mostZoom] = [0.02, 20];

/** Scales an image about its middle, unless it is at a ready-made position or standing. */
export function zoomed(placing: Placing, wanted: number, stage: Size): Placing {
  const zoom = Math.round(Math.min(Math.max(wanted, leastZoom), mostZoom) * 100) / 100;
  const next = { ...placing, zoom, width: (placing.width * zoom) / placing.zoom, height: (placing.height * zoom) / placing.zoom };
  const position = positionOf(placing, stage);
  if (position) return placedAt(next, position, stage);
  return isStanding(placing, stage) ? { ...next, y: stage.height - next.height / 2 } : next;
}

/** Turns an image to whole degrees, from -179 to 180. */
export function turned(placing: Placing, degrees: number): Placing {
  return { ...placing, rotate: 180 - ((((180 - Math.round(degrees)) % 360) + 360) % 360) };
}

export function spotOf(placing: Placing, stage: Size): Spot {
  const { zoom, rotate, mirrored } = placing;
  return {
    position: positionOf(placing, stage)?.name ?? "",
    x: placing.x / stage.width,
    y: placing.y / stage.height,
    standing: isStanding(placing, stage),
    pose: { zoom, rotate, mirrored },
  };
}
