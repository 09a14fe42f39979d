import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { useEffect, useRef } from "react";
import type { Conflict } from "../api";
import { conflicts, submit } from "../api/edit";
import { useStore } from "../store";
import { Button, Dialog } from "../ui";
import { languageOf } from "./languages";

function Versions({ conflict }: { conflict: Conflict }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!parent.current) return undefined;
    const side = (doc: string, label: string) => ({
      doc,
      extensions: [lineNumbers(), languageOf(conflict.file), EditorState.readOnly.of(true), EditorView.lineWrapping, EditorView.contentAttributes.of({ "aria-label": label })],
    });
    const view = new MergeView({ parent: parent.current, a: side(conflict.theirs, "In the file"), b: side(conflict.mine, "Yours"), collapseUnchanged: {}, gutter: false });
    return () => view.destroy();
  }, [conflict]);
  return (
    <>
      <div className="conflict-heads caption">
        <span>{conflict.gone ? "The file has gone" : "In the file"}</span>
        <span>Yours</span>
      </div>
      <div ref={parent} className="conflict-texts" />
    </>
  );
}

/** Asks what to keep, when a change has met a file that was changed elsewhere. */
export function Conflicts() {
  const conflict = useStore(conflicts)[0];
  if (!conflict) return null;
  const { file, gone, mine, both, partial, revision } = conflict;
  const settle = () => conflicts.set(conflicts.get().filter((other) => other !== conflict));
  const keep = async (text: string) => {
    const before = conflicts.get().length;
    // If the file has changed yet again, a newer conflict takes the place of this one.
    if ((await submit(gone ? "script.restore" : "script.write", { file, text }, revision)) || conflicts.get().length > before) settle();
  };
  const actions = partial ? (
    <Button kind="primary" type="submit">
      Close
    </Button>
  ) : (
    <>
      <Button onClick={settle}>{gone ? "Leave it deleted" : "Keep the file’s"}</Button>
      <Button onClick={() => keep(mine)}>Keep yours</Button>
      {both !== null && (
        <Button kind="primary" onClick={() => keep(both)}>
          Keep both
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={`${file} was changed elsewhere`} wide actions={actions} {...(partial && { onSubmit: settle, onClose: settle })}>
      <p className="dialog-message">
        The file changed while you were editing it, so your change has not been saved.{" "}
        {partial ? "It reaches other files too, and none was touched. Make it again on the story as it now is." : "Nothing is overwritten until you choose."}
      </p>
      <Versions conflict={conflict} />
    </Dialog>
  );
}
