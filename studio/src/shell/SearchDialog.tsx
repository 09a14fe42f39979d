import { useEffect, useId, useState, type KeyboardEvent } from "react";
import { call, useQuery, type FoundLine } from "../api";
import { counted, useTitles } from "../graph/words";
import { createStore, useStore } from "../store";
import { classes, Dialog, SearchBox } from "../ui";
import { select, showView, view } from "./state";

/** Kept, so that the next line found is a shortcut away. */
const sought = createStore("");

/** Finds words in every script, and goes to their line. */
export function SearchDialog({ onClose }: { onClose: () => void }) {
  const [id, words, nameOf] = [useId(), useStore(sought), useTitles()];
  const { data, error } = useQuery("project.search", { words });
  // The last answer stays while the next is fetched, so that the list does not flicker.
  const [shown, setShown] = useState(data);
  if (data && data !== shown) setShown(data);
  const { lines = [], count = 0 } = shown ?? {};
  const [active, setActive] = useState(0);
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);

  const visit = (found: FoundLine | undefined) => {
    if (!found) return;
    onClose();
    select(found.at);
    if (!found.at.label) showView("script");
    else if (!["nodes", "stage", "script"].includes(view.get())) showView("story");
  };
  // Enter may come before the answer, whose failure is shown below.
  const visitActive = async () => visit((data ?? (await call("project.search", { words }).catch(() => undefined)))?.lines[active]);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    setActive(Math.max(0, Math.min(active + step, lines.length - 1)));
  };
  const search = (typed: string) => {
    sought.set(typed);
    setActive(0);
  };
  const summary = words.trim() ? `${counted(count, "line")}${count > lines.length ? `, of which these are the first ${lines.length}` : ""}` : "Every script is searched.";
  return (
    <Dialog title="Search the story" wide onClose={onClose} onSubmit={visitActive}>
      <SearchBox label="Words, or a name" value={words} onChange={search} onKeyDown={onKeyDown} aria-controls={id} aria-activedescendant={`${id}-${active}`} />
      <div role="listbox" id={id} aria-label="Lines found" className="found">
        {lines.map((found, i) => (
          <div key={i} role="option" id={`${id}-${i}`} aria-selected={i === active} className={classes("list-item", i === active && "choice-active")} onPointerMove={() => setActive(i)} onClick={() => visit(found)}>
            <span className="truncate spacer">
              {found.before}
              <mark>{found.match}</mark>
              {found.after}
            </span>
            <span className="muted truncate">{found.at.label ? nameOf(found.at.label) : found.at.file}</span>
          </div>
        ))}
      </div>
      <p className="muted" role="status">{error ?? summary}</p>
    </Dialog>
  );
}
