import { ArrowDown, ArrowUp, CircleAlert, Copy, FileCode, GitFork, PenLine, Play, Plus, Sparkles, Trash2 } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { messageOf, useQuery, type Problem } from "../api";
import { below } from "../graph/Canvas";
import { titleOf } from "../graph/words";
import { keysOf, playFrom, select, showView, useSelection, useShortcut } from "../shell";
import { picks } from "../shell/state";
import { createStore } from "../store";
import { Button, Empty, MenuButton, Spinner, Toolbar, useContextMenu, type MenuItem } from "../ui";
import { useDraft } from "./draft";
import { ADDABLE } from "./kinds";
import type { Lines } from "./merge";
import { usePalette } from "./pickers";
import { descendants, find, ROOT, slotsFor, update, type Row } from "./rows";
import { Block, SheetContext, type Note, type Sheet } from "./RowView";
import type { Draft, DraftState } from "./saver";
import { Typist } from "./typist";
import { BLANK } from "./words";

export function SceneEditor() {
  const { label } = useSelection();
  if (label) return <Editor key={label} name={label} />;
  return (
    <Empty icon={PenLine} title="No scene is open">
      Choose a scene in the graph to write its lines.
    </Empty>
  );
}

/** The innermost row that a line of the file belongs to. */
function rowAt({ root, lines }: Pick<DraftState, "root" | "lines">, file: string, line: number): number | undefined {
  const holds = (at: Lines | undefined) => at?.ref.file === file && at.ref.line <= line && line <= at.endLine;
  return [...descendants(root)].findLast((row) => holds(lines.get(row.key)) && (!row.body.length || lines.get(row.key)?.ref.line === line))?.key;
}

/** Where a row is in the file, or else the nearest saved row above it. */
function placeOf(draft: Draft, key: number) {
  const { root, lines } = draft.state.get();
  const rows = [root, ...descendants(root)];
  const saved = rows.slice(0, rows.findIndex((row) => row.key === key) + 1).findLast((row) => lines.has(row.key));
  const { file = "", line = 0 } = lines.get(saved?.key ?? ROOT)?.ref ?? {};
  return { file, line };
}

function notesOf(draft: Draft, state: Pick<DraftState, "root" | "lines" | "refused" | "clashes">, problems: readonly Problem[]) {
  const notes = new Map<number, Note[]>();
  const add = (key: number, note: Note) => notes.set(key, [...(notes.get(key) ?? []), note]);
  const scene = state.lines.get(ROOT);
  for (const { file, line, error, code, message: found } of problems) {
    const message = code === "unreachable-label" ? "Nothing leads to this scene yet. Drag another scene's + to it on the graph, or give that scene a Go to." : found;
    if (file === scene?.ref.file && line >= scene.ref.line && line <= scene.endLine) add(rowAt(state, file, line) ?? ROOT, { error, message: messageOf(message) });
  }
  for (const [key, reason] of state.refused) add(key, { error: true, message: `Not saved. ${messageOf(reason)}` });
  for (const key of state.clashes) {
    const message = "This was changed or removed in the file while you were editing it. Your version is kept, and so is any other.";
    add(key, { error: false, message, dismiss: () => draft.dismissClash(key) });
  }
  return notes;
}

const ON_TOOLBAR = ["Line", "Background", "Show", "Music", "Choices", "Branch", "Variable", "Go to"];

const OPENS_GROUP = ["Music", "Choices", "Go to", "Pause"];

function addItems(typist: Typist): MenuItem[] {
  const { file } = placeOf(typist.draft, ROOT);
  return ADDABLE.filter(({ fits }) => fits(file)).flatMap(({ name, icon, make }): MenuItem[] => [
    ...(OPENS_GROUP.includes(name) ? ["separator" as const] : []),
    { label: name, icon, run: () => typist.add(make()) },
  ]);
}

function rowItems({ typist, play }: Pick<Sheet, "typist" | "play">, { key, fields }: Row): MenuItem[] {
  const { draft } = typist;
  const fixed = slotsFor(draft.root, key).length === 0;
  const offer = (wanted: boolean, item: MenuItem) => (wanted ? [item] : []);
  const showScript = () => {
    select(placeOf(draft, key));
    showView("script");
  };
  return [
    { label: "Play from here", icon: Play, hint: keysOf("Mod+Enter"), run: () => play(key) },
    { label: "Add here", icon: Plus, items: addItems(typist) },
    ...offer(fields.kind === "choice" && !fields.condition, { label: "Offer only if…", icon: GitFork, run: () => draft.change((root) => update(root, key, { condition: BLANK })) }),
    ...offer(fields.kind === "say" && !fields.with, { label: "Add a transition", icon: Sparkles, run: () => draft.change((root) => update(root, key, { with: "dissolve" })) }),
    "separator",
    { label: "Move up", icon: ArrowUp, hint: keysOf("Alt+ArrowUp"), disabled: fixed, run: () => typist.nudge(key, -1) },
    { label: "Move down", icon: ArrowDown, hint: keysOf("Alt+ArrowDown"), disabled: fixed, run: () => typist.nudge(key, 1) },
    { label: "Duplicate", icon: Copy, hint: keysOf("Mod+D"), disabled: fixed, run: () => typist.duplicate(key) },
    { label: "Show in the script", icon: FileCode, run: () => draft.flush().then(showScript) },
    "separator",
    { label: "Delete", icon: Trash2, danger: true, run: () => typist.remove(key) },
  ];
}

function Editor({ name }: { name: string }) {
  const { draft, root, lines, refused, clashes, loaded: read, unsaved, missing, trouble } = useDraft(name);
  const { speakers } = usePalette();
  const palette = useQuery("form.palette", {});
  // Until the speakers are known, "Wren: " would be taken for a line's words.
  const loaded = read && (palette.data ?? palette.error) !== undefined;
  const problems = useQuery("project.problems", {}).data;
  const selection = useSelection();
  const { menu, open } = useContextMenu();
  const [last, setLast] = useState<number>();
  const [inside, setInside] = useState(false);

  const sheet = useMemo((): Sheet => {
    const typist = new Typist(draft);
    const play = (key: number) => void draft.flush().then(() => playFrom(placeOf(draft, key)));
    return {
      typist,
      play,
      marks: createStore<ReturnType<Sheet["marks"]["get"]>>({ notes: new Map() }),
      enter: (key) => {
        setLast((typist.current = key));
        setInside(true);
      },
      addMenu: (field) => open(below(field), addItems(typist)),
      rowMenu: (key, event) => {
        const row = find(draft.root, (typist.current = key))?.row;
        if (row) open(event.type === "click" ? below(event.currentTarget) : event, rowItems({ typist, play }, row));
      },
    };
  }, [draft, open]);
  const { typist, marks } = sheet;

  // The selection follows the row that had the caret last, until another view selects some other line.
  const followed = last !== undefined && find(root, last) ? last : undefined;
  const ownPick = useRef(0);
  useEffect(() => {
    if (followed === undefined) return;
    ownPick.current = picks.get() + 1;
    select({ ...placeOf(draft, followed), label: name });
  }, [draft, name, followed, lines]);
  useEffect(
    () =>
      picks.subscribe(() => {
        if (picks.get() !== ownPick.current && !typist.list?.contains(document.activeElement)) setLast(undefined);
      }),
    [typist],
  );
  const selected = followed ?? rowAt({ root, lines }, selection.file, selection.line);
  const notes = useMemo(() => notesOf(draft, { root: draft.root, lines, refused, clashes }, problems ?? []), [draft, lines, refused, clashes, problems]);
  useLayoutEffect(() => {
    typist.speakers = speakers;
    marks.set({ selected, notes });
  }, [typist, speakers, marks, selected, notes]);
  const shown = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (!loaded || selected === undefined || selected === shown.current) return;
    shown.current = typist.current = selected;
    typist.list?.querySelector(`[data-row="${selected}"] > .line`)?.scrollIntoView({ block: "nearest" });
  }, [typist, loaded, selected]);

  useLayoutEffect(() => {
    if (loaded) queueMicrotask(() => typist.invite());
  }, [typist, loaded]);

  const onCaret = (run: (key: number) => void) => (inside && followed !== undefined ? () => run(followed) : undefined);
  useShortcut("Alt+ArrowUp", "Move line up", onCaret((key) => typist.nudge(key, -1)));
  useShortcut("Alt+ArrowDown", "Move line down", onCaret((key) => typist.nudge(key, 1)));
  useShortcut("Mod+D", "Duplicate line", onCaret((key) => typist.duplicate(key)));
  useShortcut("Mod+B", "Bold", onCaret((key) => typist.style(key, "b")));
  useShortcut("Mod+I", "Italics", onCaret((key) => typist.style(key, "i")));
  useShortcut("/", "Add an action, on an empty line");

  if (missing && !unsaved) {
    return (
      <Empty icon={CircleAlert} title="This scene cannot be shown" action={<Button onClick={() => showView("script")}>Open the script</Button>}>
        {messageOf(missing)}
      </Empty>
    );
  }
  const warning = missing ? `${messageOf(missing)} What you typed is kept here until it is back.` : trouble && unsaved && `${trouble} What you type is kept here until it can be saved.`;
  return (
    <section className="panel scene-editor" aria-label="Scene editor">
      <header className="toolbar">
        <h2 className="truncate">{titleOf(name)}</h2>
        <span className="muted truncate">{lines.get(ROOT)?.ref.file}</span>
        <span className="spacer" />
        <Button small icon={Play} onClick={() => sheet.play(ROOT)}>
          Play scene
        </Button>
      </header>
      <Toolbar label="Add to the scene">
        {ADDABLE.filter((kind) => ON_TOOLBAR.includes(kind.name)).map(({ name: kind, icon, tone, make }) => (
          <Button key={kind} kind="quiet" icon={icon} className={`tone-${tone}`} aria-label={`Add ${kind.toLowerCase()}`} disabled={!loaded} onClick={() => typist.add(make())}>
            {kind}
          </Button>
        ))}
        <MenuButton kind="quiet" icon={Plus} label="Add another action" disabled={!loaded} items={addItems(typist)}>
          More
        </MenuButton>
      </Toolbar>
      {warning && (
        <p role="alert" className="line-note line-error">
          <span>{warning}</span>
          {missing && (
            <Button small onClick={() => draft.discard()}>
              Discard
            </Button>
          )}
        </p>
      )}
      <div
        className="panel-body sheet"
        ref={(list) => void (typist.list = list)}
        onBlur={(event) => {
          if (event.currentTarget.contains(event.relatedTarget)) return;
          setInside(false);
          void draft.flush();
        }}
      >
        {notes.get(ROOT)?.map(({ message, error }, i) => (
          <p key={i} role="note" className={error ? "line-note line-error" : "line-note"}>
            {message}
          </p>
        ))}
        <SheetContext value={sheet}>{loaded ? <Block row={root} /> : <Spinner />}</SheetContext>
      </div>
      {menu}
    </section>
  );
}
