// A scene as the editor holds it: items with keys that last while lines come and go.
import type { EditItem as Item, EditKind as Kind } from "../api/types.gen";

/** What an item's own line says. */
export type Fields = Omit<Item, "ref" | "endLine" | "body">;

/** Rows never change; an edit makes new ones and shares the rest. */
export interface Row {
  readonly key: number;
  readonly fields: Fields;
  readonly body: readonly Row[];
}

/** A place among the children of a row. */
export interface Slot {
  parent: number;
  index: number;
}

/** The key of the row whose body is the scene. */
export const ROOT = 0;

let lastKey = ROOT;

export function newRow(fields: Fields, body: readonly Row[] = []): Row {
  return { key: ++lastKey, fields, body };
}

export function rootOf(body: readonly Row[]): Row {
  return { key: ROOT, fields: { kind: "label" }, body };
}

export function copyOf(row: Row): Row {
  return newRow({ ...row.fields, more: row.fields.more?.replace(/\bid \S+\s*/, ""), name: row.fields.kind === "menu" ? "" : row.fields.name }, row.body.map(copyOf));
}

export function fieldsOf(item: Item): Fields {
  const fields = { ...item };
  delete fields.ref;
  delete fields.endLine;
  delete fields.body;
  return fields;
}

export function rowOf(item: Item): Row {
  return newRow(fieldsOf(item), item.body?.map(rowOf));
}

export function itemOf(row: Row): Item {
  return { ...row.fields, body: row.body.map(itemOf) };
}

/** The same text for values that differ only in empty fields or their order. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return value.length ? `[${value.map(canonical).join()}]` : "";
  if (typeof value !== "object" || value === null) return value ? JSON.stringify(value) : "";
  const entries = Object.entries(value).map(([name, inner]) => [name, canonical(inner)] as const);
  return `{${entries.filter(([, text]) => text).sort().join(";")}}`;
}

const signatures = new WeakMap<Fields, string>();

export function signature(fields: Fields): string {
  const text = signatures.get(fields) ?? canonical(fields);
  signatures.set(fields, text);
  return text;
}

export function deepSignature(row: Row): string {
  return `${signature(row.fields)}(${row.body.map(deepSignature).join()})`;
}

/** Every row below one, as they are written. */
export function* descendants(row: Row): Generator<Row> {
  for (const child of row.body) {
    yield child;
    yield* descendants(child);
  }
}

export interface Found extends Slot {
  row: Row;
}

const indexes = new WeakMap<Row, Map<number, Found>>();

export function find(root: Row, key: number): Found | undefined {
  let index = indexes.get(root);
  if (!index) {
    index = new Map([[ROOT, { row: root, parent: ROOT, index: 0 }]]);
    for (const parent of [root, ...descendants(root)]) {
      for (const [i, row] of parent.body.entries()) index.set(row.key, { row, parent: parent.key, index: i });
    }
    indexes.set(root, index);
  }
  return index.get(key);
}

/** The row with another body, or itself if the body is the same. */
export function withBody(row: Row, body: readonly Row[]): Row {
  return body.length === row.body.length && body.every((child, i) => child === row.body[i]) ? row : { ...row, body };
}

function change(row: Row, key: number, how: (row: Row) => Row): Row {
  return row.key === key ? how(row) : withBody(row, row.body.map((child) => change(child, key, how)));
}

export function update(root: Row, key: number, fields: Partial<Fields>): Row {
  return change(root, key, (row) => ({ ...row, fields: { ...row.fields, ...fields } }));
}

export function insert(root: Row, at: Slot, rows: readonly Row[]): Row {
  return change(root, at.parent, (row) => withBody(row, [...row.body.slice(0, at.index), ...rows, ...row.body.slice(at.index)]));
}

function without(root: Row, key: number): Row {
  return change(root, find(root, key)?.parent ?? ROOT, (row) => withBody(row, row.body.filter((child) => child.key !== key)));
}

/** What a row of a menu or an if leaves when that goes: its words, if they are a caption's or a comment's. */
function remainsOf({ fields }: Row): Row[] {
  const worded = fields.kind === "say" || fields.kind === "comment" || (fields.kind === "script" && !/^(set|with)\b/.test(fields.text ?? ""));
  return worded && fields.text ? [newRow(fields)] : [];
}

function commentBeside({ fields }: Row): Row[] {
  return fields.comment ? [newRow({ kind: "comment", text: fields.comment })] : [];
}

/** Takes a row out. A menu or an if goes with the last of its arms, though its caption and comments stay as lines. */
export function remove(root: Row, key: number): Row {
  const at = find(root, find(root, key)?.parent ?? ROOT);
  if (!at || holdsLines(at.row.fields.kind)) return without(root, key);
  const body = at.row.body.filter((row) => row.key !== key);
  const arm = body.find(({ fields }) => fields.kind === "choice" || fields.kind === "branch");
  if (arm && !isElse(arm)) return without(root, key);
  // With its only condition gone, what would have happened otherwise always happens.
  const otherwise = arm ? [...commentBeside(arm), ...arm.body] : [];
  return insert(without(root, at.row.key), at, [...commentBeside(at.row), ...body.flatMap(remainsOf), ...otherwise]);
}

/** Puts every saved row back where it is saved. What has been typed or added stays. */
export function putBack(root: Row, saved: Row): Row {
  const isNew = (row: Row) => !find(saved, row.key);
  const onlyNew = (row: Row): Row => withBody(row, row.body.filter(isNew).map(onlyNew));
  const restore = (was: Row): Row => {
    const now = find(root, was.key)?.row ?? was;
    const body = was.body.map(restore);
    let index = 0;
    for (const child of now.body) {
      if (isNew(child)) body.splice(index++, 0, onlyNew(child));
      else index = body.findIndex((other) => other.key === child.key) + 1 || index;
    }
    return withBody(now, body);
  };
  return restore(saved);
}

/** Moves a row to a slot, which counts the row where it is now. */
export function move(root: Row, key: number, to: Slot): Row {
  const from = find(root, key);
  if (!from) return root;
  return insert(without(root, key), { ...to, index: to.index - (to.parent === from.parent && from.index < to.index ? 1 : 0) }, [from.row]);
}

export function isElse(row: Row): boolean {
  return row.fields.kind === "branch" && !row.fields.condition;
}

/** Whether a kind of item holds lines and actions. */
export function holdsLines(kind: Kind): boolean {
  return kind === "label" || kind === "choice" || kind === "branch" || kind === "cutscene";
}

/** The slots that a row may move to, top to bottom, with its own among them. */
export function slotsFor(root: Row, key: number): Slot[] {
  const at = find(root, key);
  const parent = at && find(root, at.parent)?.row;
  if (!at || !parent) return [];
  const slots: Slot[] = [];
  const offer = (slot: Slot) => {
    if (slot.parent !== at.parent || slot.index !== at.index + 1) slots.push(slot);
  };
  if (!holdsLines(parent.fields.kind)) {
    // An arm stays in its menu or its if, below a caption and above an else.
    const movable = (row?: Row) => row !== undefined && (row.fields.kind === "choice" || (row.fields.kind === "branch" && !isElse(row)));
    for (let index = 0; movable(at.row) && index <= parent.body.length; index++) {
      if (movable(parent.body[index]) || movable(parent.body[index - 1])) offer({ parent: parent.key, index });
    }
    return slots;
  }
  const walk = (row: Row) => {
    for (let index = 0; index <= row.body.length; index++) {
      if (holdsLines(row.fields.kind)) offer({ parent: row.key, index });
      const child = row.body[index];
      if (child && child.key !== key) walk(child);
    }
  };
  walk(root);
  return slots;
}

/** Where a line goes that is added at the end of a block: before a closing jump or return. */
export function endOf(row: Row): Slot {
  let index = row.body.length;
  const last = row.body.at(-1)?.fields.kind;
  if (last === "jump" || last === "return") {
    index--;
    while (row.body[index - 1]?.fields.kind === "comment") index--;
  }
  return { parent: row.key, index };
}
