import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { call, type TextMark, type TextPoint } from "../api";
import { select } from "../shell";
import type { Draft } from "./draft";

function offsetOf(doc: Text, at: TextPoint): number {
  const line = doc.line(Math.min(Math.max(at.line, 1), doc.lines));
  return Math.min(line.from + at.column, line.to);
}

function pointOf(doc: Text, offset: number): TextPoint {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from };
}

export function diagnosticsOf(doc: Text, marks: TextMark[]): Diagnostic[] {
  return marks.map(({ range, error, message, code, fixes }) => ({
    from: offsetOf(doc, range.from),
    to: offsetOf(doc, range.to),
    severity: error ? "error" : "warning",
    message,
    source: code,
    actions: fixes.map((fix) => ({
      name: fix.title,
      apply(view) {
        // A fix holds only for the text that it was made for.
        if (view.state.doc.eq(doc)) view.dispatch({ changes: { from: offsetOf(doc, fix.range.from), to: offsetOf(doc, fix.range.to), insert: fix.text } });
      },
    })),
  }));
}

/** Completion, descriptions and going to a definition. The server answers from the saved text. */
export function assist(draft: Draft): Extension {
  const ask = async <N extends "script.complete" | "script.describe">(name: N, doc: Text, offset: number) => {
    await draft.save();
    return call(name, { file: draft.file, at: pointOf(doc, offset) }).catch(() => undefined);
  };

  async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const line = state.doc.lineAt(pos);
    if (!explicit && !/([\p{L}\p{N}_.]|\b(jump|call|show|scene|hide|with|at) )$/u.test(line.text.slice(0, pos - line.from))) return null;
    const found = await ask("script.complete", state.doc, pos);
    return found?.options.length ? { from: line.from + found.column, options: found.options, validFor: /^[\p{L}\p{N}_]*$/u } : null;
  }

  const describe = hoverTooltip(async (view, pos) => {
    const found = await ask("script.describe", view.state.doc, pos);
    if (!found || (!found.code && found.notes.length === 0)) return null;
    const dom = Object.assign(document.createElement("div"), { className: "script-description" });
    if (found.code) dom.append(Object.assign(document.createElement("code"), { textContent: found.code }));
    dom.append(...found.notes.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    return { pos, above: true, create: () => ({ dom }) };
  });

  const goToDefinition = (view: EditorView, offset: number) => {
    void ask("script.describe", view.state.doc, offset).then((found) => found?.defined && select(found.defined));
    return true;
  };

  return [
    autocompletion({ override: [complete], icons: false }),
    describe,
    keymap.of([{ key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = view.posAtCoords(event);
        return (event.ctrlKey || event.metaKey) && offset !== null && goToDefinition(view, offset);
      },
    }),
  ];
}
