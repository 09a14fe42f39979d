// What keys and menus do to the list, and where they leave the caret.
import type { ClipboardEvent, KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { WorkspaceSpeaker } from "../api";
import { caretAtEdge, offsetNear } from "./caret";
import { blankChoice, blankLine } from "./kinds";
import { copyOf, descendants, endOf, find, holdsLines, insert, move, newRow, remove, ROOT, slotsFor, update, type Fields, type Row, type Slot } from "./rows";
import type { Draft } from "./saver";

type Field = HTMLTextAreaElement;

export class Typist {
  list: HTMLElement | null = null;
  speakers: readonly WorkspaceSpeaker[] = [];
  /** The row that had the caret last. */
  current?: number;

  constructor(readonly draft: Draft) {}

  private at(key: number) {
    return find(this.draft.root, key);
  }

  /** The element that holds a row's caret: its text, or else the whole of its own line. */
  private stop(key: number): HTMLElement | undefined {
    return this.list?.querySelector<HTMLElement>(`[data-stop="${key}"]`) ?? undefined;
  }

  private neighbour(key: number, step: 1 | -1): HTMLElement | undefined {
    const stops = [...(this.list?.querySelectorAll<HTMLElement>("[data-stop]") ?? [])];
    return stops[stops.findIndex((stop) => stop.dataset.stop === String(key)) + step];
  }

  private place(stop: HTMLElement | undefined, offset = Infinity) {
    stop?.focus();
    if (stop instanceof HTMLTextAreaElement) stop.setSelectionRange(Math.min(offset, stop.value.length), Math.min(offset, stop.value.length));
  }

  focus(key: number, offset?: number) {
    this.place(this.stop(key), offset);
  }

  /** Draws a change before it returns, so that the next key finds the caret in its new place. */
  private change(how: (root: Row) => Row, key?: number, offset?: number) {
    flushSync(() => this.draft.change(how));
    if (key !== undefined) this.focus(key, offset);
  }

  /** The nearest place after a row, or inside it, where a line may stand. */
  private slotAfter(key: number): Slot {
    const at = this.at(key);
    const parent = at && this.at(at.parent);
    if (!at || !parent) return endOf(this.draft.root);
    if (holdsLines(at.row.fields.kind)) return { parent: key, index: 0 };
    return holdsLines(parent.row.fields.kind) ? { parent: at.parent, index: at.index + 1 } : { parent: parent.parent, index: parent.index + 1 };
  }

  private isBlank(row: Row | undefined): boolean {
    return row?.fields.kind === "say" && !row.fields.text;
  }

  /** Adds a row at a slot, or else by the caret: in place of a blank line, and never past an ending. */
  add(row: Row, slot?: Slot) {
    const at = slot ? undefined : this.at(this.current ?? -1);
    const inBlock = at && holdsLines(this.at(at.parent)?.row.fields.kind ?? "label");
    const replaces = inBlock && this.isBlank(at.row);
    const closing = (kind: string) => kind === "jump" || kind === "return";
    const to = slot ?? (!at ? endOf(this.draft.root) : replaces || closing(at.row.fields.kind) ? at : this.slotAfter(at.row.key));
    const first = row.fields.kind === "menu" || row.fields.kind === "if" ? row.body[0] : row;
    this.change((root) => (replaces ? remove(insert(root, to, [row]), at.row.key) : insert(root, to, [row])), first?.key);
    const stop = this.stop(first?.key ?? ROOT);
    if (!(stop instanceof HTMLTextAreaElement)) stop?.querySelector<HTMLElement>(".item-fields :is(button, input, textarea, select)")?.focus();
  }

  /** Gives a scene that has nothing but its end a line to type in. */
  invite() {
    if (!this.list || this.draft.state.get().missing || this.draft.root.body.some((row) => row.fields.kind !== "return")) return;
    const line = blankLine();
    // Keys that are meant for the graph or for another field stay there.
    const busy = document.activeElement?.closest(".react-flow, input, textarea");
    this.change((root) => insert(root, endOf(root), [line]), busy ? undefined : line.key);
    this.current = line.key;
  }

  remove(key: number) {
    const above = [...(this.list?.querySelectorAll<HTMLElement>("[data-stop]") ?? [])];
    const index = above.findIndex((stop) => stop.dataset.stop === String(key));
    this.change((root) => remove(root, key));
    this.place(above.slice(0, index).findLast((stop) => stop.isConnected) ?? above.find((stop) => stop.isConnected));
  }

  duplicate(key: number) {
    const at = this.at(key);
    const copy = at && copyOf(at.row);
    if (copy && slotsFor(this.draft.root, key).length) this.change((root) => insert(root, { parent: at.parent, index: at.index + 1 }, [copy]), copy.key);
  }

  moveTo(key: number, slot: Slot) {
    const stop = this.stop(key);
    this.change((root) => move(root, key, slot), key, stop instanceof HTMLTextAreaElement ? stop.selectionStart : undefined);
  }

  /** Moves a row one place up or down, into and out of the blocks that it meets. */
  nudge(key: number, step: 1 | -1) {
    const [at, slots] = [this.at(key), slotsFor(this.draft.root, key)];
    const slot = slots[slots.findIndex(({ parent, index }) => parent === at?.parent && index === at.index) + step];
    if (slot) this.moveTo(key, slot);
  }

  /** Reads "Wren: words" or "Wren (happy): words", if the game has such a speaker. */
  private spoken(text: string): Pick<Fields, "speaker" | "attributes" | "text"> | undefined {
    const [, name = "", look, rest] = /^([^:(]+?)(?: ?\(([\p{L}\p{N}_ ]+)\))?: (.*)$/su.exec(text) ?? [];
    if (!name) return undefined; // A character may have no name either.
    const wanted = name.toLowerCase();
    const speaker = this.speakers.find((one) => one.name.toLowerCase() === wanted) ?? this.speakers.find((one) => one.id === name);
    const attributes = look?.trim().split(/ +/) ?? [];
    const fits = speaker ? attributes.every((word) => speaker.expressions.includes(word)) : wanted === "narrator" && !look;
    return fits ? { speaker: speaker?.id, attributes, text: rest } : undefined;
  }

  type(key: number, field: Field) {
    const { value: text, selectionStart: caret } = field;
    const old = this.at(key)?.row.fields;
    const justNamed = old?.kind === "say" && text.length === (old.text ?? "").length + 1 && text.indexOf(": ") === caret - 2;
    const spoken = justNamed ? this.spoken(text) : undefined;
    if (spoken) this.change((root) => update(root, key, spoken), key, 0);
    else this.draft.change((root) => update(root, key, { text }), true);
  }

  /** Puts a text tag such as {i} round the selected words, or takes it away. */
  style(key: number, tag: string) {
    const field = this.stop(key);
    if (!(field instanceof HTMLTextAreaElement) || this.at(key)?.row.fields.kind === "comment") return;
    const { value, selectionStart: start, selectionEnd: end } = field;
    const [open, close] = [`{${tag}}`, `{/${tag}}`];
    const [head, words, tail] = [value.slice(0, start), value.slice(start, end), value.slice(end)];
    const styled = head.endsWith(open) && tail.startsWith(close);
    const text = styled ? head.slice(0, -open.length) + words + tail.slice(close.length) : head + open + words + close + tail;
    this.change((root) => update(root, key, { text }));
    const shift = styled ? -open.length : open.length;
    field.setSelectionRange(start + shift, end + shift);
  }

  paste(key: number, event: ClipboardEvent<Field>) {
    const at = this.at(key);
    const texts = event.clipboardData.getData("text/plain").split(/\r\n|[\r\n\u2028\u2029]/).map((text) => text.trim()).filter(Boolean);
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const [head, tail] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    const named = at?.row.fields.kind === "say" && !head && this.spoken(texts[0] ?? "");
    if (!at || at.row.fields.kind === "comment" || (texts.length < 2 && !named)) return;
    event.preventDefault();
    const { kind, speaker } = at.row.fields;
    // Where some lines name their speakers, the others are narration.
    const scripted = kind === "say" && texts.some((text) => this.spoken(text));
    const [first, ...rest] = texts.map((text, i): Fields => {
      const start = i === 0 && head;
      const spoken = scripted && !start ? (this.spoken(text) ?? { speaker: undefined, attributes: [] }) : undefined;
      const fields = { kind, speaker, text: (start || "") + text, ...spoken };
      return i === texts.length - 1 ? { ...fields, text: fields.text + tail } : fields;
    });
    const rows = rest.map((fields) => newRow(fields));
    const slot = kind === "choice" ? { parent: at.parent, index: at.index + 1 } : this.slotAfter(key);
    const last = rows.at(-1) ?? { key, fields: first };
    this.change((root) => insert(update(root, key, first ?? {}), slot, rows), last.key, (last.fields?.text ?? "").length - tail.length);
  }

  private enter(key: number, field?: Field) {
    const at = this.at(key);
    const parent = at && this.at(at.parent);
    if (!at || !parent) return;
    const { kind, speaker, text } = at.row.fields;
    const inMenu = parent.row.fields.kind === "menu";
    const isLast = at.index === parent.row.body.length - 1;
    if (kind === "menu" || kind === "if" || (inMenu && kind === "say")) return this.place(this.neighbour(key, 1));
    if (inMenu && kind === "choice" && !text && !at.row.body.length) return this.leave(key, at.parent);
    if (this.isBlank(at.row) && isLast && at.parent !== ROOT) return this.leave(key, at.parent);
    if (kind === "say" && field && text) return this.split(at.row, at, field);
    const line = blankLine(kind === "say" ? speaker : undefined);
    this.change((root) => insert(root, kind === "jump" || kind === "return" ? at : this.slotAfter(key), [line]), line.key);
  }

  private split({ key, fields }: Row, at: Slot, field: Field) {
    const [head, tail] = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
    // At its start the line keeps its identity, and a blank one opens above it.
    if (!head && tail) return this.change((root) => insert(update(root, key, { text: tail }), at, [blankLine(fields.speaker)]), key, 0);
    const line = newRow({ kind: "say", speaker: fields.speaker, text: tail.trimStart() });
    this.change((root) => insert(update(root, key, { text: tail ? head.trimEnd() : head }), { parent: at.parent, index: at.index + 1 }, [line]), line.key, 0);
  }

  /** Enter on a blank row ends its block, as it ends a list in a word processor. */
  private leave(blank: number, block: number) {
    const at = this.at(block);
    const outer = at && this.at(at.parent);
    if (!at || !outer) return;
    const { kind } = at.row.fields;
    const following = kind === "choice" || kind === "branch" ? outer.row.body[at.index + 1] : undefined;
    if (following) return this.change((root) => remove(root, blank), following.key);
    const row = kind === "choice" ? blankChoice() : blankLine();
    const after = kind === "branch" ? outer : at;
    this.change((root) => remove(insert(root, { parent: after.parent, index: after.index + 1 }, [row]), blank), row.key);
  }

  /** Joins a line to the one above it, if one speaker has both. */
  private join(key: number | undefined): boolean {
    const at = this.at(key ?? -1);
    const above = at && this.at(at.parent)?.row.body[at.index - 1];
    if (at?.row.fields.kind !== "say" || above?.fields.kind !== "say") return false;
    if (this.isBlank(above)) {
      this.change((root) => remove(root, above.key), at.row.key, 0);
      return true;
    }
    const [head = "", tail = ""] = [above.fields.text, at.row.fields.text];
    if (tail && (above.fields.speaker ?? "") !== (at.row.fields.speaker ?? "")) return false;
    const text = tail && !/\s$/.test(head) ? `${head} ${tail}` : head + tail;
    this.change((root) => remove(update(root, above.key, { text }), at.row.key), above.key, text.length - tail.length);
    return true;
  }

  private step(key: number, step: 1 | -1, x?: number) {
    const stop = this.neighbour(key, step);
    const edge = step === 1 ? "top" : "bottom";
    this.place(stop, stop instanceof HTMLTextAreaElement && x !== undefined ? offsetNear(stop, edge, x) : step === 1 ? 0 : Infinity);
  }

  /** Deals with a key that was pressed in a row's text or on the row itself. */
  press(key: number, event: KeyboardEvent<HTMLElement>) {
    const at = this.at(key);
    const field = event.currentTarget instanceof HTMLTextAreaElement ? event.currentTarget : undefined;
    if (!at || event.nativeEvent.isComposing || event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const collapsed = field?.selectionStart === field?.selectionEnd;
    const [atStart, atEnd] = [collapsed && !field?.selectionStart, collapsed && field?.selectionEnd === field?.value.length];
    const empty = !field?.value && (!field || [...descendants(at.row)].every((row) => this.isBlank(row)));
    if (!field && [...event.key].length === 1) {
      // The letter then lands in the new line.
      if (at.row.fields.kind !== "menu" && at.row.fields.kind !== "if") this.enter(key);
      return;
    } else if (event.shiftKey) {
      return;
    } else if (event.key === "Enter") {
      this.enter(key, field);
    } else if ((event.key === "Backspace" || event.key === "Delete") && empty) {
      // A held key stops at the end of the text, and does not go on to eat actions.
      if (field || !event.repeat) this.remove(key);
    } else if (event.key === "Backspace" && atStart) {
      if (!this.join(key)) this.step(key, -1);
    } else if (event.key === "Delete" && atEnd) {
      this.join(this.at(at.parent)?.row.body[at.index + 1]?.key);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const x = field && caretAtEdge(field, event.key === "ArrowUp" ? "top" : "bottom");
      if (field && x === undefined) return;
      this.step(key, event.key === "ArrowUp" ? -1 : 1, x);
    } else if ((event.key === "ArrowLeft" && atStart) || (event.key === "ArrowRight" && atEnd)) {
      this.step(key, event.key === "ArrowLeft" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }
}
