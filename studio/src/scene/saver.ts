// The writer's changes show at once and reach the file in the background, one request
// at a time. The draft is never replaced by an answer, only merged with it, so it does
// not matter how late an answer is or what has happened to the file meanwhile.
import type { EditRef, ScenePage, SceneSave, SceneSaved } from "../api/types.gen";
import { createStore } from "../store";
import { merge, type Lines } from "./merge";
import { canonical, deepSignature, find, putBack, ROOT, rootOf, rowOf, type Row } from "./rows";
import { plan, saveable, type Plan } from "./steps";

/** How a draft reaches the file. */
export interface Server {
  read: () => Promise<{ data: ScenePage; revision: number }>;
  save: (save: Omit<SceneSave, "name">) => Promise<{ data: SceneSaved; revision: number }>;
  /** Tells the writer why a gesture was taken back. */
  warn: (reason: string) => void;
}

export interface DraftState {
  root: Row;
  /** Where each saved row stands in the file. */
  lines: ReadonlyMap<number, Lines>;
  /** Why a row cannot be saved as it is. */
  refused: ReadonlyMap<number, string>;
  /** Rows that were changed in the file while the writer was changing them. */
  clashes: ReadonlySet<number>;
  loaded: boolean;
  unsaved: boolean;
  /** Why the file has no such scene. */
  missing?: string;
  /** Why the server cannot be asked. It is asked again until it answers. */
  trouble?: string;
}

const TYPING_PAUSE = 400;
const LONGEST_WAIT = 1500;

export class Draft {
  readonly state = createStore<DraftState>({ root: rootOf([]), lines: new Map(), refused: new Map(), clashes: new Set(), loaded: false, unsaved: false });
  private base = rootOf([]);
  private version = "";
  private revisionRead = -1;
  private revisionHeard = 0;
  private due = false;
  private waitingSince?: number;
  private timer?: ReturnType<typeof setTimeout>;
  private running?: Promise<void>;
  /** What a save whose answer was lost would have left. */
  private unanswered?: Row;

  constructor(private readonly server: Server) {}

  get root(): Row {
    return this.state.get().root;
  }

  /** Changes the scene. Typing is saved at its next pause, and anything else at once. */
  change(how: (root: Row) => Row, typing = false): void {
    const { root: before, refused } = this.state.get();
    const root = how(before);
    if (root === before) return;
    const retry = [...refused.keys()].some((key) => find(root, key)?.row !== find(before, key)?.row);
    this.set({ root, unsaved: true, refused: retry ? new Map() : refused });
    this.waitingSince ??= Date.now();
    this.flushIn(typing ? Math.min(TYPING_PAUSE, this.waitingSince + LONGEST_WAIT - Date.now()) : 0);
  }

  /** Resolves when all that can be saved has been, or the server has failed to answer. */
  readonly flush = (): Promise<void> => {
    clearTimeout(this.timer);
    this.due = true;
    this.waitingSince = undefined;
    return this.run();
  };

  /** Reads the scene again, unless it was read at this revision of the project or later. */
  hear(revision: number): Promise<void> {
    this.revisionHeard = Math.max(revision, this.revisionHeard);
    return this.run();
  }

  dismissClash(key: number): void {
    this.set({ clashes: new Set([...this.state.get().clashes].filter((other) => other !== key)) });
  }

  /** Forgets what has not been saved. */
  discard(): void {
    this.set({ root: this.base, refused: new Map(), unsaved: false });
  }

  private set(changes: Partial<DraftState>) {
    this.state.set({ ...this.state.get(), ...changes });
  }

  private flushIn(wait: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), wait);
  }

  private run(): Promise<void> {
    return (this.running ??= Promise.resolve().then(() => this.work()));
  }

  private async work() {
    try {
      for (;;) {
        const next = this.due && !this.state.get().missing ? this.next() : undefined;
        if (next) {
          await this.save(next);
        } else if (this.revisionRead < this.revisionHeard) {
          const { data, revision } = await this.server.read();
          this.take(data, revision);
        } else {
          break;
        }
      }
      this.due = false;
      this.set({ unsaved: this.next() !== undefined, trouble: undefined });
    } catch (error) {
      this.set({ trouble: error instanceof Error ? error.message : String(error) });
      this.flushIn(LONGEST_WAIT);
    }
    this.running = undefined;
  }

  private next(): Plan | undefined {
    const { root, refused, lines } = this.state.get();
    return plan(this.base, saveable(root, this.base, refused), (key): EditRef => lines.get(key)?.ref ?? { file: "", line: 0 });
  }

  private async save({ steps, keys, result }: Plan) {
    const touched = keys.flat();
    const typed = touched.length === 1 && (steps[0]?.do === "update" || steps[0]?.do === "insert") ? find(result, touched[0] ?? ROOT)?.row : undefined;
    const run = typed && `${typed.key} ${canonical({ ...typed.fields, text: "" })}`;
    const unanswered = this.unanswered;
    this.unanswered ??= result;
    const { data, revision } = await this.server.save({ version: this.version, steps, run });
    this.unanswered = unanswered;
    // Typing that goes on waits for its own pause.
    if (this.waitingSince !== undefined) this.due = false;
    if (!data.refusal) return this.take(data.page, revision, data.saved ? result : undefined);

    const { step, reason } = data.refusal;
    const [verb, about] = [steps[step]?.do, keys[step] ?? []];
    if (verb === "update" || verb === "insert") {
      this.set({ refused: new Map([...this.state.get().refused, ...about.map((key) => [key, reason] as const)]) });
      return;
    }
    this.set({ root: putBack(this.root, this.base) });
    this.server.warn(reason);
  }

  private take({ scene, version, missing }: ScenePage, revision: number, sent?: Row) {
    this.revisionRead = revision;
    if (!scene) return this.set({ missing, loaded: true });
    if (!sent && version === this.version) return this.set({ missing: undefined });
    const { root, clashes } = this.state.get();
    const lost = this.unanswered && deepSignature(this.unanswered) === deepSignature(rootOf(scene.items.map(rowOf))) ? this.unanswered : undefined;
    const base = sent ?? lost ?? this.base;
    const merged = merge({ base, draft: root, mine: saveable(root, base, new Map()), items: scene.items, own: base !== this.base });
    [this.base, this.version, this.unanswered] = [merged.base, version, undefined];
    merged.lines.set(ROOT, { ref: scene.ref, endLine: scene.endLine });
    this.set({ root: merged.draft, lines: merged.lines, clashes: new Set([...clashes, ...merged.clashes]), loaded: true, missing: undefined });
  }
}
