// What must be asked of the server to make the file say what the editor shows.
import type { EditPart as Part, EditPlace as Place, EditRef as Ref, SceneStep } from "../api/types.gen";
import { common } from "./align";
import { descendants, find, isElse, itemOf, move, signature, withBody } from "./rows";
import type { Fields, Row, Slot } from "./rows";

/** Whether every blank in an expression has been filled. */
export function isComplete(part: Part | undefined): boolean {
  if (!part) return false;
  return part.parts?.length ? part.parts.every(isComplete) : part.kind === "text" || Boolean(part.text?.trim());
}

/** The line that fields make, or nothing while they have a blank that a script cannot have. */
function written(fields: Fields, saved: Fields | undefined, hasBody: boolean): Fields | undefined {
  const when = (filled: unknown) => (filled ? fields : saved);
  const blankCondition = fields.condition && !isComplete(fields.condition);
  switch (fields.kind) {
    case "say":
    case "choice": {
      // A space at the end is most often one whose next word has not come yet.
      const text = saved?.text?.endsWith(" ") ? fields.text : fields.text?.trimEnd();
      return text || saved || hasBody ? { ...fields, text, condition: blankCondition ? saved?.condition : fields.condition } : undefined;
    }
    case "branch":
      if (blankCondition) return saved ?? { kind: "branch", condition: { kind: "constant", text: "True" } };
      return when(fields.condition ?? (saved ?? hasBody));
    case "show":
    case "hide":
      return when(fields.image);
    case "scene":
      return when(fields.image !== undefined);
    case "with":
      return when(fields.with);
    case "play":
    case "voice":
      return when(fields.sound);
    case "set":
      return when(fields.variable && isComplete(fields.value));
    case "input":
      return when(fields.variable);
    case "jump":
    case "call":
      return when(fields.target);
    case "comment":
    case "script":
      return when(fields.text?.trim());
    default:
      return fields;
  }
}

/** The part of a draft that can be in a script. Rows in `refused` stay as they are saved. */
export function saveable(row: Row, base: Row, refused: ReadonlyMap<number, unknown>): Row {
  const body = row.body.flatMap((child): Row[] => {
    const saved = find(base, child.key)?.row.fields;
    const inner = saveable(child, base, refused);
    if (saved && signature(saved) === signature(child.fields)) return [inner];
    const fields = refused.has(child.key) ? saved : written(child.fields, saved, inner.body.length > 0);
    const hollow =
      (child.fields.kind === "menu" && !inner.body.some((arm) => arm.fields.kind === "choice" || arm.fields.kind === "script")) ||
      (child.fields.kind === "if" && !inner.body.some((arm) => !isBlankArm(arm, child)));
    return fields && (saved ?? !hollow) ? [{ ...inner, fields }] : [];
  });
  return withBody(row, body);
}

/** Whether a branch, as it would be saved, has neither a condition of the writer's nor lines. */
function isBlankArm(arm: Row, draft: Row): boolean {
  const own = draft.body.find((row) => row.key === arm.key);
  return !arm.body.length && (isElse(arm) || !isComplete(own?.fields.condition));
}

/** One request: its steps, the rows that each is about, and the scene that it should leave. */
export interface Plan {
  steps: SceneStep[];
  keys: number[][];
  result: Row;
}

const keysOf = (row: Row) => row.body.map((child) => child.key);

/** The next request that brings `base` nearer to `wanted`, if they differ. */
export function plan(base: Row, wanted: Row, refOf: (key: number) => Ref): Plan | undefined {
  const placeOf = (parent: Row, index: number): Place => {
    const [before, first] = [parent.body[index - 1], parent.body[0]];
    if (before) return { ref: refOf(before.key), where: "after" };
    return first ? { ref: refOf(first.key), where: "before" } : { ref: refOf(parent.key), where: "first" };
  };
  const moved = firstMove(base, wanted);
  if (moved) {
    const step: SceneStep = { do: "move", ref: refOf(moved.key), place: placeOf(moved.into, moved.to.index) };
    return { steps: [step], keys: [[moved.key]], result: move(base, moved.key, moved.to) };
  }
  const result: Plan = { steps: [], keys: [], result: wanted };
  const add = (step: SceneStep, rows: readonly Row[]) => {
    result.steps.push(step);
    result.keys.push(rows.map((row) => row.key));
  };
  // From the bottom up, so that no step shifts the lines that later ones name.
  const compare = (was: Row, now: Row) => {
    let [endWas, endNow] = [was.body.length, now.body.length];
    for (const [i, j] of [...common(keysOf(was), keysOf(now)).reverse(), [-1, -1] as const]) {
      const [gone, fresh] = [was.body.slice(i + 1, endWas), now.body.slice(j + 1, endNow)];
      if (fresh.length) add({ do: "insert", place: placeOf(was, endWas), items: fresh.map(itemOf) }, fresh);
      for (const row of gone.reverse()) add({ do: "delete", ref: refOf(row.key) }, [row]);
      const [old, row] = [was.body[i], now.body[j]];
      if (old && row) {
        compare(old, row);
        if (signature(old.fields) !== signature(row.fields)) add({ do: "update", ref: refOf(row.key), items: [row.fields] }, [row]);
      }
      [endWas, endNow] = [i, j];
    }
  };
  compare(base, wanted);
  return result.steps.length ? result : undefined;
}

/** A saved row that stands elsewhere now. Moving it keeps its text as it was written. */
function firstMove(base: Row, wanted: Row): { key: number; into: Row; to: Slot } | undefined {
  for (const now of [wanted, ...descendants(wanted)]) {
    const was = find(base, now.key)?.row;
    if (!was || !now.body.length) continue;
    const stays = new Map(common(keysOf(was), keysOf(now)).map(([i, j]) => [j, i]));
    let index = 0;
    for (const [j, row] of now.body.entries()) {
      const [stay, saved] = [stays.get(j), find(base, row.key)?.row];
      if (stay !== undefined) index = stay + 1;
      else if (saved && ![...descendants(saved)].includes(was)) return { key: row.key, into: was, to: { parent: was.key, index } };
    }
  }
  return undefined;
}
