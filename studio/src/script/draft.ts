import { conflicts, heldBack, saving, submit } from "../api/edit";
import { createStore } from "../store";

/** How long typing pauses before it is saved. */
const pause = 250;

/** The text of a file in the editor, which is saved as it is typed. */
export class Draft {
  /** The file as the server last had it. */
  private base: { text: string; revision: number } | undefined;
  private timer: number | undefined;
  private sending: Promise<void> | undefined;
  /** The latest text. It changes without typing when the file does. */
  readonly text = createStore<string | undefined>(undefined);
  /** The last try at saving was refused. */
  readonly failed = createStore(false);

  constructor(readonly file: string) {}

  get unsaved(): boolean {
    return this.text.get() !== this.base?.text || this.sending !== undefined;
  }

  /** Takes in the file as a query shows it, unless that would lose typing. */
  heard(text: string, revision: number) {
    if (this.base && (revision < this.base.revision || this.unsaved)) return;
    this.base = { text, revision };
    this.text.set(text);
  }

  typed(text: string) {
    this.text.set(text);
    if (this.timer === undefined) saving.set(saving.get() + 1);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.save(), pause);
    heldBack.add(this.save);
  }

  readonly save = async (): Promise<void> => {
    if (this.timer !== undefined) saving.set(saving.get() - 1);
    clearTimeout(this.timer);
    this.timer = undefined;
    while (this.sending) await this.sending;
    const text = this.text.get();
    if (this.base && text !== undefined && text !== this.base.text) {
      await (this.sending = this.send(text, this.base.revision));
    }
    if (this.timer === undefined) heldBack.delete(this.save);
  };

  private async send(text: string, seen: number) {
    const before = conflicts.get().length;
    const answer = await submit("script.write", { file: this.file, text }, seen);
    const conflict = conflicts.get().length > before ? conflicts.get().at(-1) : undefined;
    const typedOn = this.text.get() !== text;
    this.sending = undefined;
    this.failed.set(!answer && !conflict);
    if (conflict && typedOn) {
      // The save that is due will raise it again, with all that has been typed.
      conflicts.set(conflicts.get().slice(0, -1));
    } else if (conflict) {
      // The dialog holds what was typed, and its outcome comes back as the file.
      this.base = { text: conflict.gone ? text : conflict.theirs.replace(/\r\n?/g, "\n"), revision: seen };
      this.text.set(this.base.text);
    } else if (answer && (!typedOn || answer.data.text === text)) {
      this.base = { text: answer.data.text, revision: answer.revision };
      if (!typedOn) this.text.set(answer.data.text);
    }
  }
}

const drafts = new Map<string, Draft>();

/** Returns a file's draft. It outlives the editor, so that text which could not be saved is still there. */
export function draftOf(file: string): Draft {
  const draft = drafts.get(file) ?? new Draft(file);
  drafts.set(file, draft);
  return draft;
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.unsaved)) event.preventDefault();
});
