import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, openLintPanel, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { CircleAlert, FileX } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { useQuery } from "../api";
import { select, useSelection, useShortcut } from "../shell";
import { useStore } from "../store";
import { Button, Empty } from "../ui";
import { assist, diagnosticsOf } from "./assist";
import { draftOf, type Draft } from "./draft";
import { languageOf } from "./languages";
import "./script.css";

/** Marks what the editor does to follow the file or the selection, as against what the author does. */
const following = Annotation.define<true>();

/** A new line keeps the indentation of the one before, and goes further in after a colon. */
const blocks = indentService.of((context, pos) => {
  const before = context.lineAt(pos, -1);
  return context.lineIndent(pos, -1) + (/:\s*$/.test(before.text) ? context.unit : 0);
});

function extensionsFor(draft: Draft, text: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    bracketMatching(),
    search({ top: true }),
    blocks,
    indentUnit.of(/^(\t| {2,4})(?=\S)/m.exec(text)?.[1] ?? "    "),
    languageOf(draft.file),
    assist(draft),
    // Undo is Studio's own, and so are the keys for playing and for the problems.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-.", run: openLintPanel },
      indentWithTab,
      ...[...defaultKeymap, ...searchKeymap, ...lintKeymap].filter(({ key }) => key !== "Mod-Enter" && key !== "Mod-Shift-m"),
    ]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": draft.file }),
    EditorView.domEventHandlers({ blur: () => void draft.save() }),
    EditorView.updateListener.of(({ docChanged, state, startState, transactions }) => {
      const own = !transactions.some((transaction) => transaction.annotation(following));
      const wasUnsaved = draft.unsaved;
      if (own && docChanged) draft.typed(state.doc.toString());
      // Typing selects too, once for each pause.
      if ((own || docChanged) && (lineOf(state) !== lineOf(startState) || (docChanged && own && !wasUnsaved))) select({ file: draft.file, line: lineOf(state) }, { cursor: true });
    }),
  ];
}

function lineOf(state: EditorState): number {
  return state.doc.lineAt(state.selection.main.head).number;
}

/** Changes only what differs, so that the cursor and the scrolling stay. After an undo the cursor goes to the change. */
function follow(view: EditorView, text: string) {
  const changes = diff(view.state.doc.toString(), text, { timeout: 100 });
  const last = changes.at(-1);
  if (!last) return;
  view.dispatch({
    changes: changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) })),
    annotations: following.of(true),
    ...(view.hasFocus && { selection: { anchor: last.toB }, scrollIntoView: true }),
  });
}

/** Edits one file. Give it the file as its key. */
export function Editor({ file }: { file: string }) {
  const draft = draftOf(file);
  const { data, error, revision } = useQuery("script.read", { file });
  const text = useStore(draft.text);
  const failed = useStore(draft.failed);
  const selection = useSelection();
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const ready = text !== undefined && (error === undefined || failed);

  useLayoutEffect(() => {
    if (data) draft.heard(data.text, revision);
  }, [draft, data, revision, text]);
  useLayoutEffect(() => {
    if (!ready || !parent.current) return undefined;
    const doc = draft.text.get() ?? "";
    const made = new EditorView({ parent: parent.current, state: EditorState.create({ doc, extensions: extensionsFor(draft, doc) }) });
    setView(made);
    // Lines wrap anew when the player opens beside them, which would take the cursor out of view.
    let width = made.dom.clientWidth;
    const observer = new ResizeObserver(() => {
      if (width !== made.dom.clientWidth) made.dispatch({ effects: EditorView.scrollIntoView(made.state.selection.main.head, { yMargin: 80 }) });
      width = made.dom.clientWidth;
    });
    observer.observe(made.dom);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [draft, ready]);
  useLayoutEffect(() => {
    if (!view) return;
    follow(view, draft.text.get() ?? "");
    if (data?.text === draft.text.get()) view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state.doc, data?.marks ?? [])));
  }, [view, draft, text, data]);
  useLayoutEffect(() => {
    if (!view || selection.file !== file || selection.line < 1 || selection.line === lineOf(view.state) || draft.unsaved) return;
    const line = view.state.doc.line(Math.min(selection.line, view.state.doc.lines));
    const anchor = line.from + line.text.length - line.text.trimStart().length;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }), annotations: following.of(true) });
  }, [view, draft, file, selection]);

  useShortcut("Mod+F", "Find and replace");
  useShortcut("Ctrl+Space", "Complete");
  useShortcut("F12", "Go to the definition");
  useShortcut("F8", "Go to the next problem");
  useShortcut("Mod+.", "List the problems with their fixes");
  useShortcut("Mod+/", "Comment or uncomment");
  useShortcut("Escape, Tab", "Leave the editor");

  if (error !== undefined && !ready) {
    return (
      <Empty icon={FileX} title="This file cannot be shown">
        {error}
      </Empty>
    );
  }
  return (
    <>
      {failed && (
        <div className="banner banner-danger" role="alert">
          <CircleAlert size={16} aria-hidden />
          <span className="spacer">What you typed here has not been saved.</span>
          <Button small onClick={draft.save}>
            Try again
          </Button>
        </div>
      )}
      <div ref={parent} className="script-editor nokey" />
    </>
  );
}
