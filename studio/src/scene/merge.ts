// Lays what the file says now under what the writer has done since it was read.
import type { EditItem as Item, EditRef as Ref } from "../api/types.gen";
import { align } from "./align";
import { canonical, deepSignature, fieldsOf, find, newRow, rootOf, signature, withBody } from "./rows";
import type { Fields, Row } from "./rows";

export interface Lines {
  ref: Ref;
  endLine: number;
}

export interface Merged {
  base: Row;
  draft: Row;
  lines: Map<number, Lines>;
  /** Rows that both sides changed. Each is kept beside the file's version of it. */
  clashes: number[];
}

interface Sides {
  /** The scene as it was last read, or as a save should have left it. */
  base: Row;
  draft: Row;
  /** The part of the draft that could be saved. */
  mine: Row;
  items: readonly Item[];
  /** Whether `items` answer a save, so that they differ only by how the script puts things. */
  own: boolean;
}

function changedNames(from: Fields, to: Fields): (keyof Fields)[] {
  if (signature(from) === signature(to)) return [];
  const names = Object.keys({ ...from, ...to }) as (keyof Fields)[];
  return names.filter((name) => canonical(from[name]) !== canonical(to[name]));
}

export function merge({ base, draft, mine, items, own }: Sides): Merged {
  const lines = new Map<number, Lines>();
  const clashes = new Set<number>();

  const read = (item: Item): Row => {
    const row = newRow(fieldsOf(item), item.body?.map(read));
    if (item.ref) lines.set(row.key, { ref: item.ref, endLine: item.endLine ?? item.ref.line });
    return row;
  };

  const clash = (old: Row, theirs: Row): boolean => {
    const kept = find(mine, old.key)?.row;
    if (!kept) return deepSignature(old) !== deepSignature(theirs);
    const [byMe, byThem] = [changedNames(old.fields, kept.fields), changedNames(old.fields, theirs.fields)];
    return changedNames(kept.fields, theirs.fields).some((name) => byMe.includes(name) && byThem.includes(name));
  };

  // Gives the rows that were read the keys of those that they were.
  const adopt = (old: Row, fresh: Row): Row => {
    const kindOf = (row: Row) => row.fields.kind;
    const asSent = own && old.body.map(kindOf).join() === fresh.body.map(kindOf).join();
    const body = [...fresh.body];
    for (const [i, j] of align(old.body, fresh.body, asSent ? [kindOf] : [deepSignature, (row) => signature(row.fields), kindOf])) {
      const [was, now] = [old.body[i], fresh.body[j]];
      if (was && now && (own || !clash(was, now))) body[j] = adopt(was, now);
    }
    const at = lines.get(fresh.key);
    lines.delete(fresh.key);
    if (at) lines.set(old.key, at);
    return { key: old.key, fields: fresh.fields, body };
  };
  const theirs = adopt(base, rootOf(items.map(read)));

  const blend = (row: Row): Row => {
    const body: Row[] = [];
    for (const child of row.body) {
      const [old, kept] = [find(base, child.key)?.row, find(mine, child.key)?.row];
      if (!old || find(theirs, child.key)) {
        body.push(blend(child));
      } else if (kept && deepSignature(kept) !== deepSignature(old)) {
        body.push(child);
        if (!own) clashes.add(child.key);
      }
    }
    const [old, kept, now] = [base, mine, theirs].map((root) => find(root, row.key)?.row);
    let index = 0;
    for (const child of now?.body ?? []) {
      if (!find(base, child.key)) body.splice(index++, 0, child);
      else if (body[index]?.key === child.key) index++;
      else index = body.findIndex((other) => other.key === child.key) + 1 || index;
    }
    if (!old || !now) return withBody(row, body);
    const byMe = changedNames(old.fields, kept?.fields ?? old.fields);
    const taken = changedNames(old.fields, now.fields).filter((name) => !byMe.includes(name));
    if (!taken.length) return withBody(row, body);
    return { key: row.key, body, fields: { ...row.fields, ...Object.fromEntries(taken.map((name) => [name, now.fields[name]])) } };
  };
  return { base: theirs, draft: blend(draft), lines, clashes: [...clashes] };
}
