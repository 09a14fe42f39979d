// An expression as boxes and wires. The first tree of a bench is the script's; the others are wired to nothing yet.
import type { Rect } from "@xyflow/react";
import type { EditPart as Part } from "../api";
import { canonical } from "../scene/rows";
import { BLANK } from "../scene/words";

export type Bench = readonly Part[];

/** A tree of the bench, then an operand at each depth. It names both a part and the socket that it feeds. */
export type Path = readonly number[];

/** The socket of the result. */
export const RESULT: Path = [0];

export const idOf = (path: Path) => path.join(".");
export const pathOf = (id: string): Path => id.split(".").map(Number);

/** An empty socket. A variable that is still to be chosen is a box, and so is not this very object. */
const isEmpty = (part: Part | undefined) => part === undefined || part === BLANK;
const takesMore = (part: Part) => part.kind === "and" || part.kind === "or";

export function partAt(bench: Bench, [tree = 0, ...rest]: Path): Part | undefined {
  return rest.reduce<Part | undefined>((part, index) => part?.parts?.[index], bench[tree]);
}

export function put(bench: Bench, [index = 0, ...rest]: Path, part: Part): Part[] {
  const [parts, outer] = [[...bench], bench[index]];
  parts[index] = outer && rest.length > 0 ? { ...outer, parts: put(outer.parts ?? [], rest, part) } : part;
  return parts;
}

function holds(whole: Part | undefined, part: Part): boolean {
  return whole !== undefined && (canonical(whole) === canonical(part) || (whole.parts ?? []).some((inner) => holds(inner, part)));
}

/** Whether a wire would close no loop. */
export function canWire(from: Path, socket: Path): boolean {
  return !from.every((index, depth) => socket[depth] === index);
}

/** Feeds a socket from a part. What fed it before comes loose, unless it is still in use. */
export function wire(bench: Bench, from: Path, socket: Path): Bench {
  const [source, displaced] = [partAt(bench, from), partAt(bench, socket)];
  if (!source || !canWire(from, socket)) return bench;
  const wired = put(bench, socket, source).filter((_, tree) => tree === 0 || from.length > 1 || tree !== from[0]);
  return !displaced || isEmpty(displaced) || holds(source, displaced) ? wired : [...wired, displaced];
}

function without(bench: Bench, path: Path): Bench {
  const [above, index] = [path.slice(0, -1), path.at(-1)];
  if (above.length === 0) return index === 0 ? put(bench, path, BLANK) : bench.filter((_, tree) => tree !== index);
  const outer = partAt(bench, above);
  return outer?.parts && outer.parts.length > 2 ? put(bench, above, { ...outer, parts: outer.parts.filter((_, i) => i !== index) }) : put(bench, path, BLANK);
}

/** Pulls the wire out of a socket. */
export function unwire(bench: Bench, socket: Path): Bench {
  const part = partAt(bench, socket);
  return part && !isEmpty(part) ? [...without(bench, socket), part] : bench;
}

/** Deletes a box. An operator's first operand takes its place, and the others come loose. */
export function remove(bench: Bench, path: Path): Bench {
  const [first, ...others] = (partAt(bench, path)?.parts ?? []).filter((part) => !isEmpty(part));
  return first ? [...put(bench, path, first), ...others] : without(bench, path);
}

/** Puts an operator on the wire that leaves a part. */
export function through(bench: Bench, path: Path, operator: Part): Bench {
  return put(bench, path, { ...operator, parts: put(operator.parts ?? [], [0], partAt(bench, path) ?? BLANK) });
}

export interface PartBox extends Rect {
  path: Path;
  part: Part;
  /** Whether each of its sockets is fed. */
  sockets: boolean[];
}

export const SOCKET = 24;
const [PART_WIDTH, PART_HEAD, ACROSS, DOWN] = [176, 72, 44, 14];

/** Lays the trees out leftward from x = 0, each with its last box about y = 0. */
export function boxesOf(bench: Bench): PartBox[] {
  let right = 0;
  return bench.flatMap((tree, index) => {
    const boxes: PartBox[] = [];
    const place = (part: Part, path: Path, top: number): number => {
      const operands = part.parts ?? [];
      const sockets = [...operands.map((operand) => !isEmpty(operand)), ...(takesMore(part) && !operands.some(isEmpty) ? [false] : [])];
      const height = (takesMore(part) || part.kind === "not" ? 32 : PART_HEAD) + sockets.length * SOCKET + 4;
      const fed = operands.reduce((y, operand, i) => (isEmpty(operand) ? y : place(operand, [...path, i], y)), top);
      const bottom = Math.max(fed, top + height + DOWN);
      boxes.push({ path, part, sockets, x: right - path.length * (PART_WIDTH + ACROSS), y: (top + bottom - DOWN - height) / 2, width: PART_WIDTH, height });
      return bottom;
    };
    const height = isEmpty(tree) ? 0 : place(tree, [index], 0) - DOWN;
    right = Math.min(right, ...boxes.map(({ x }) => x)) - ACROSS;
    return boxes.map((box) => ({ ...box, y: box.y - height / 2 }));
  });
}
