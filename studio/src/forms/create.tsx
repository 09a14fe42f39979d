// Making a character or a variable, from a form or in the middle of a scene.
import { useState } from "react";
import { edit, type EditPart, type WorkspaceSpeaker } from "../api";
import { Button, Dialog, Field, prompt, Select, Tabs } from "../ui";

export const textPart = (text: string): EditPart => ({ kind: "text", text });

/** Colours for names that read well on a dark window and differ from one another. */
export const NAME_COLORS = ["#f2c879", "#8fc7ff", "#f5a3b8", "#9fe0c8", "#c9b3ff", "#ffb38a", "#d6e58a", "#8fe3ea"];

/** Adds a character, asking for the name if it is not given, and returns their variable. */
export async function addCharacter(cast: readonly WorkspaceSpeaker[], given?: string): Promise<string | undefined> {
  const name = given ?? (await prompt({ title: "New character", label: "Name", placeholder: "As the player will read it", action: "Create" }));
  if (!name) return undefined;
  const color = NAME_COLORS.find((color) => !cast.some((speaker) => speaker.color === color)) ?? NAME_COLORS[cast.length % NAME_COLORS.length];
  const options = [{ name: "color", value: textPart(color ?? "") }];
  return (await edit("story.define", { definition: { kind: "character", name: "", value: textPart(name), options } }))?.name;
}

export const STARTS = {
  flag: { label: "True or false", hint: "Whether something has happened, such as finding a key.", part: { kind: "constant", text: "False" } },
  number: { label: "Number", hint: "Something that goes up and down, such as trust or money.", part: { kind: "number", text: "0" } },
  text: { label: "Text", hint: "Words, such as a name. A line shows it as [name].", part: textPart("") },
} satisfies Record<string, { label: string; hint: string; part: EditPart }>;

export type VariableType = keyof typeof STARTS;

export const VARIABLE_TYPES = Object.entries(STARTS).map(([value, { label }]) => ({ value: value as VariableType, label }));

export const TRUTHS = [
  { value: "False", label: "False" },
  { value: "True", label: "True" },
];

interface NewVariableProps {
  title: string;
  usual?: VariableType;
  onCreated: (name: string, type: VariableType) => unknown;
  onClose: () => void;
}

export function NewVariable({ title, usual = "flag", onCreated, onClose }: NewVariableProps) {
  const [name, setName] = useState(title);
  const [type, setType] = useState(usual);
  const [start, setStart] = useState<string>();
  const [busy, setBusy] = useState(false);
  const { part, hint } = STARTS[type];
  const text = start ?? part.text ?? "";
  const create = async () => {
    setBusy(true);
    const value = { ...part, text: type === "number" ? String(Number(text)) : text };
    const made = await edit("story.define", { definition: { kind: "variable", name, value } });
    setBusy(false);
    if (!made?.name) return;
    onClose();
    onCreated(made.name, type);
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="primary" disabled={busy || !name.trim()}>
        Create
      </Button>
    </>
  );
  const retype = (next: VariableType) => {
    setType(next);
    setStart(undefined);
  };
  return (
    <Dialog title="New variable" onClose={onClose} onSubmit={create} actions={actions}>
      <Field label="Name">
        <input className="input" value={name} placeholder="What it remembers" onChange={(event) => setName(event.target.value)} />
      </Field>
      <div className="field">
        <Tabs label="Type" value={type} options={VARIABLE_TYPES} onChange={retype} />
        <span className="field-hint">{hint}</span>
      </div>
      <Field label="Starts as">
        {type === "flag" ? (
          <Select value={text} options={TRUTHS} onChange={setStart} />
        ) : (
          <input className="input" type={type} step="any" value={text} onChange={(event) => setStart(event.target.value)} />
        )}
      </Field>
    </Dialog>
  );
}
