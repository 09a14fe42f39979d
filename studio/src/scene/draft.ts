import { useEffect } from "react";
import { revision, send } from "../api/client";
import { heldBack, saving } from "../api/edit";
import { useStore } from "../store";
import { toast } from "../ui";
import { Draft, type DraftState } from "./saver";

interface Open {
  draft: Draft;
  views: number;
}

/** A draft outlasts its views for as long as it holds something unsaved. */
const open = new Map<string, Open>();

function holdsText({ unsaved, refused }: DraftState) {
  return unsaved || refused.size > 0;
}

addEventListener("beforeunload", (event) => {
  for (const { draft } of open.values()) {
    if (!holdsText(draft.state.get())) continue;
    void draft.flush();
    event.preventDefault();
  }
});

function opened(name: string): Open {
  const known = open.get(name);
  if (known) return known;
  const draft = new Draft({
    read: () => send("form.scene", { name }, 0),
    save: (save) => send("form.saveScene", { name, ...save }, 0),
    warn: (reason) => toast(reason, { kind: "error" }),
  });
  let counted = false;
  draft.state.subscribe(() => {
    const { unsaved, missing } = draft.state.get();
    if (counted === (unsaved && !missing)) return;
    counted = !counted;
    saving.set(saving.get() + (counted ? 1 : -1));
    if (counted) heldBack.add(draft.flush);
    else heldBack.delete(draft.flush);
  });
  const made = { draft, views: 0 };
  open.set(name, made);
  return made;
}

/** A scene that can be changed at once, and that saves itself. */
export function useDraft(name: string): DraftState & { draft: Draft } {
  const entry = opened(name);
  useEffect(() => {
    const hear = () => void entry.draft.hear(revision.get());
    const unsubscribe = revision.subscribe(hear);
    entry.views++;
    hear();
    return () => {
      unsubscribe();
      entry.views--;
      void entry.draft.flush().then(() => {
        if (entry.views === 0 && open.get(name) === entry && !holdsText(entry.draft.state.get())) open.delete(name);
      });
    };
  }, [name, entry]);
  return { ...useStore(entry.draft.state), draft: entry.draft };
}
