// A scene's rows as boxes and wires, from the top down, with the arms of a fork side by side.
import type { Rect } from "@xyflow/react";
import { holdsLines, isElse, ROOT } from "../scene/rows";
import type { Row, Slot } from "../scene/rows";

/** An `otherwise` is the way past an if that has no else; a `join` is where arms meet again. */
export type Role = "start" | "step" | "arm" | "otherwise" | "join" | "end";

export interface Box extends Rect {
  id: string;
  role: Role;
  row: Row;
  /** Where a row goes that is wired to come next, unless nothing can. */
  next?: Slot;
}

export interface Wire {
  from: Box;
  to: Box;
  /** Where a row goes that is put on the wire, unless nothing can be. */
  slot?: Slot;
}

const WIDTH = 248;
const ACROSS = 28;
const DOWN = 38;

const sizes: Record<Role, [number, number]> = {
  start: [200, 36],
  step: [WIDTH, 68],
  arm: [WIDTH - 24, 36],
  otherwise: [120, 36],
  join: [12, 12],
  end: [200, 36],
};

const isArm = (row: Row) => row.fields.kind === "choice" || row.fields.kind === "branch";
const lacksElse = (row: Row) => row.fields.kind === "if" && !row.body.some(isElse);
const leaves = (row: Row) => row.fields.kind === "jump" || row.fields.kind === "return";

function widthOf(row: Row): number {
  if (holdsLines(row.fields.kind)) return row.body.reduce((most, child) => Math.max(most, widthOf(child)), WIDTH);
  const columns = [...row.body.filter(isArm).map(widthOf), ...(lacksElse(row) ? [sizes.otherwise[0]] : [])];
  return Math.max(WIDTH, columns.reduce((sum, width) => sum + width + ACROSS, -ACROSS));
}

/** How far down a column has come, and the box that leads on, if the story does. */
interface Tail {
  y: number;
  box?: Box;
}

export function chainOf(root: Row): { boxes: Box[]; wires: Wire[] } {
  const boxes: Box[] = [];
  const wires: Wire[] = [];
  const join = ({ box: from }: Tail, to: Box) => from && wires.push({ from, to, slot: from.next });
  const add = (after: Tail, x: number, role: Role, row: Row, next?: Slot): Required<Tail> => {
    const [width, height] = sizes[role];
    const id = role === "step" || role === "arm" ? String(row.key) : `${role} ${String(row.key)}`;
    const box = { id, role, row, next, x: x - width / 2, y: after.y, width, height };
    boxes.push(box);
    join(after, box);
    return { box, y: after.y + height + DOWN };
  };
  const block = (parent: Row, after: Tail, x: number): Tail =>
    parent.body.reduce((tail, row, i): Tail => {
      const next = { parent: parent.key, index: i + 1 };
      if (leaves(row)) return { y: add(tail, x, "step", row).y };
      if (holdsLines(row.fields.kind)) return meet([headed(row, "step", tail, x)], x, row, next);
      return row.body.length ? meet(fork(row, tail, x), x, row, next) : add(tail, x, "step", row, next);
    }, after);
  const headed = (row: Row, role: Role, after: Tail, x: number) => block(row, add(after, x, role, row, { parent: row.key, index: 0 }), x);
  const fork = (row: Row, after: Tail, x: number): Tail[] => {
    const head = [row, ...row.body.filter((child) => !isArm(child))].reduce<Tail>((tail, step) => add(tail, x, "step", step), after);
    let left = x - widthOf(row) / 2;
    const column = (width: number) => (left += width + ACROSS) - ACROSS - width / 2;
    const tails = row.body.filter(isArm).map((arm) => headed(arm, "arm", head, column(widthOf(arm))));
    return lacksElse(row) ? [...tails, add(head, column(sizes.otherwise[0]), "otherwise", row)] : tails;
  };
  const meet = (tails: Tail[], x: number, row: Row, next: Slot): Tail => {
    const y = Math.max(...tails.map((tail) => tail.y));
    if (!tails.some((tail) => tail.box)) return { y };
    const met = add({ y: y + DOWN / 2 }, x, "join", row, next);
    for (const tail of tails) join(tail, met.box);
    return met;
  };
  const last = block(root, add({ y: 0 }, 0, "start", root, { parent: ROOT, index: 0 }), 0);
  if (last.box) add(last, 0, "end", root);
  return { boxes, wires };
}
