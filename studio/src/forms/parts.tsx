// What the forms have in common.
import { Plus } from "lucide-react";
import { useLayoutEffect, useState, type ReactNode } from "react";
import { edit, useQuery, type EditDefinition, type EditDefinitionKind, type EditPart } from "../api";
import { enqueue } from "../api/edit";
import { titleOf } from "../graph/words";
import { select, showView } from "../shell";
import { Badge, Button, IconButton, Panel, SearchBox, TextInput, toast } from "../ui";
import "./forms.css";

/** The definitions of a kind that hold: of two with one name, the later. */
export function useDefinitions(kind: EditDefinitionKind): EditDefinition[] | undefined {
  const all = useQuery("story.definitions", {}).data;
  return all && [...new Map(all.filter((one) => one.kind === kind).map((one) => [one.name, one])).values()];
}

/** A definition with the changes that are on their way to its file, so that each builds on the last. */
export function useRedefining(saved: EditDefinition): [EditDefinition, (changes: Partial<EditDefinition>) => Promise<unknown>] {
  const { revision } = useQuery("story.definitions", {});
  const [ahead, setAhead] = useState<{ definition: EditDefinition; until: number }>();
  const definition = ahead && revision < ahead.until ? ahead.definition : saved;
  const change = async (changes: Partial<EditDefinition>) => {
    const sent = { definition: { ...definition, ...changes }, until: Infinity };
    setAhead(sent);
    const answer = await enqueue("story.redefine", { definition: sent.definition }, 0);
    setAhead((now) => (now === sent ? { ...sent, until: answer?.revision ?? 0 } : now));
  };
  return [definition, change];
}

/** Renames a definition everywhere, and returns the name that it was given. */
export async function rename(name: string, title: string): Promise<string | undefined> {
  const made = await edit("story.renameDefinition", { name, title });
  for (const note of made?.notes ?? []) toast(note);
  return made?.name;
}

interface Entry {
  name: string;
  title: string;
  detail?: string;
  picture: ReactNode;
}

export function Roster({ title, entries, chosen, onChoose, adding, onAdd }: { title: string; entries: Entry[]; chosen: string; onChoose: (name: string) => void; adding: string; onAdd: () => unknown }) {
  const [search, setSearch] = useState("");
  const found = entries.filter((entry) => `${entry.title} ${entry.name}`.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <Panel flush title={title} actions={<IconButton icon={Plus} label={adding} onClick={onAdd} />}>
      <div className="roster">
        {entries.length > 8 && <SearchBox label={`Search ${title.toLowerCase()}`} value={search} onChange={setSearch} />}
        {found.map((entry) => (
          <button key={entry.name} type="button" className="list-item" aria-label={entry.title} aria-current={entry.name === chosen} onClick={() => onChoose(entry.name)}>
            <span className="roster-picture">{entry.picture}</span>
            <span className="truncate">{entry.title}</span>
            <span className="roster-detail truncate">{entry.detail}</span>
          </button>
        ))}
      </div>
    </Panel>
  );
}

export function Card({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="form-card" aria-label={title}>
      <header className="row">
        <h3>{title}</h3>
        <span className="spacer" />
        {actions}
      </header>
      {children}
    </section>
  );
}

/** A colour as #rrggbb, which is all that the browser's picker takes, and any opacity after it. */
function split(color: string): [string, string] {
  const digits = /^#?([\da-f]{3,8})$/i.exec(color)?.[1] ?? "888";
  const long = digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits;
  return [`#${long.slice(0, 6).padEnd(6, "0")}`, long.slice(6)];
}

export function ColorInput({ label, value, usual = "", onCommit }: { label: string; value: string; usual?: string; onCommit: (color: string) => unknown }) {
  const [rgb, opacity] = split(value || usual);
  const [picker, setPicker] = useState<HTMLInputElement | null>(null);
  // React's onChange comes with every move of the pointer; the element's own comes once.
  useLayoutEffect(() => {
    const listener = () => void onCommit(`${picker?.value}${opacity}`);
    picker?.addEventListener("change", listener);
    return () => picker?.removeEventListener("change", listener);
  }, [picker, onCommit, opacity]);
  useLayoutEffect(() => {
    if (picker) picker.value = rgb;
  }, [picker, rgb]);
  return (
    <span className="color-input">
      <TextInput label={label} value={value} placeholder={usual || "As the theme has it"} spellCheck={false} onCommit={(text) => onCommit(text.trim().replace(/^(?=[\da-f]{3,8}$)/i, "#"))} />
      <input ref={setPicker} type="color" aria-label={`Pick ${label.toLowerCase()}`} />
    </span>
  );
}

/** A value that has no control of its own, as script. */
export function ScriptInput({ label, part, onCommit }: { label?: string; part: EditPart; onCommit: (part: EditPart) => unknown }) {
  const script = useQuery("story.print", { part }).data;
  return <TextInput className="script-input" label={label} spellCheck={false} value={script ?? ""} onCommit={(text) => onCommit({ kind: "raw", text })} />;
}

/** The lines of the story that name a variable or a character. */
export function Uses({ name, unused }: { name: string; unused: string }) {
  const uses = useQuery("form.uses", { name }).data;
  if (!uses) return null;
  return (
    <Card title={uses.count ? `Used in ${uses.count} ${uses.count === 1 ? "line" : "lines"}` : "Not used yet"}>
      {uses.count === 0 && <p className="muted">{unused}</p>}
      <div className="uses">
        {uses.first.map(({ file, line, scene, sets, text }) => (
          <Button
            key={`${file}:${line}`}
            kind="quiet"
            onClick={() => {
              select({ file, line, label: scene });
              showView(scene ? "story" : "script");
            }}
          >
            <span className="truncate">{scene ? titleOf(scene) : file}</span>
            <code className="truncate">{text}</code>
            {sets && <Badge tone="accent">changes it</Badge>}
          </Button>
        ))}
      </div>
      {uses.count > uses.first.length && <p className="muted">…and {uses.count - uses.first.length} more.</p>}
    </Card>
  );
}
