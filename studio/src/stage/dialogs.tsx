import { useState } from "react";
import { useQuery, type SceneObject } from "../api";
import { titleOf } from "../graph/words";
import { Button, Dialog, Field, Picker, Select } from "../ui";
import { titleOfObject } from "./menus";

interface Props {
  object: SceneObject;
  onSet: (attribute: string, value: string) => Promise<unknown>;
  onClose: () => void;
}

function Actions({ ready, onClose }: { ready: boolean; onClose: () => void }) {
  return (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="primary" disabled={!ready}>
        Save
      </Button>
    </>
  );
}

/** The actions that have a form. In each script, * stands for what is chosen from a list. */
const verbs = [
  { value: "", label: "Nothing" },
  { value: "Jump('*')", label: "Go to a scene", of: "Scene" },
  { value: "Call('*')", label: "Visit a scene and come back", of: "Scene" },
  { value: "ToggleVariable('*')", label: "Turn a variable on or off", of: "Variable" },
  { value: "SetVariable('*', True)", label: "Turn a variable on", of: "Variable" },
  { value: "IncrementVariable('*')", label: "Add one to a variable", of: "Variable" },
  { value: "Play('sound', '*')", label: "Play a sound", of: "Sound" },
  { value: "ShowMenu('*')", label: "Open a menu", of: "Menu" },
  { value: "Return()", label: "Go on with the story" },
  { value: "*", label: "Something else, as script" },
] as const;

type Verb = (typeof verbs)[number];

function formOf(action: string): { verb: Verb; argument: string } {
  for (const verb of verbs) {
    const [before = "", after] = verb.value.split("*");
    const argument = action.slice(before.length, action.length - (after?.length ?? 0));
    if (verb.value.replace("*", () => argument) === action && (verb.value === "*" || !argument.includes("'"))) return { verb, argument };
  }
  return { verb: verbs[0], argument: "" };
}

export function ActionDialog({ object, onSet, onClose }: Props) {
  const palette = useQuery("form.palette", {}).data;
  const [{ verb, argument }, setForm] = useState(() => formOf(object.attributes.action ?? ""));
  const choices = {
    Scene: palette?.labels,
    Variable: palette?.variables.map(({ name }) => name),
    Sound: palette?.sounds.map(({ file }) => file),
    Menu: ["save", "load", "preferences", "history"],
  };
  const action = verb.value.replace("*", () => ("of" in verb ? argument.replace(/['\\]/g, "\\$&") : argument.trim()));
  return (
    <Dialog
      title={`When ${titleOfObject(object)} is clicked`}
      onClose={onClose}
      onSubmit={async () => (await onSet("action", action)) && onClose()}
      actions={<Actions ready={argument !== "" || !verb.value.includes("*")} onClose={onClose} />}
    >
      <Field label="Action">
        <Select value={verb.value} options={verbs} onChange={(value) => setForm({ verb: verbs.find((each) => each.value === value) ?? verb, argument: value === "*" ? action.replace("''", "") : "" })} />
      </Field>
      {"of" in verb && (
        <Field label={verb.of}>
          <Picker label={verb.of} value={argument} options={(choices[verb.of] ?? []).map((value) => ({ value, label: verb.of === "Scene" ? titleOf(value) : value }))} onChange={(value) => setForm({ verb, argument: value })} />
        </Field>
      )}
      {verb.value === "*" && (
        <Field label="Script" hint="Any action that a screen's button can have.">
          <input className="input" value={argument} onChange={(event) => setForm({ verb, argument: event.target.value })} />
        </Field>
      )}
    </Dialog>
  );
}

export const events = [
  { value: "on-mouse-click", label: "It is clicked" },
  { value: "on-mouse-release", label: "The click is released" },
  { value: "on-mouse-enter", label: "The pointer comes over it" },
  { value: "on-mouse-move", label: "The pointer moves over it" },
  { value: "on-mouse-leave", label: "The pointer leaves it" },
  { value: "on-show", label: "It is shown" },
  { value: "on-hide", label: "It is hidden" },
  { value: "on-create", label: "It comes on stage" },
  { value: "on-destroy", label: "It leaves the stage" },
  { value: "on-update", label: "Time passes" },
];

export function EventDialog({ object, onSet, onClose }: Props) {
  const functions = useQuery("objects.functions", {}).data;
  const [event, setEvent] = useState("on-mouse-click");
  const [chosen, setChosen] = useState<string>();
  const name = chosen ?? object.attributes[event] ?? "";
  const none = functions?.length === 0 ? "The game has no functions yet. They are written in AngelScript, in files whose names end in .as." : undefined;
  return (
    <Dialog
      title={`Attach a function to ${titleOfObject(object)}`}
      onClose={onClose}
      onSubmit={async () => (await onSet(event, name)) && onClose()}
      actions={<Actions ready={name !== (object.attributes[event] ?? "")} onClose={onClose} />}
    >
      <Field label="When">
        <Select value={event} options={events} onChange={setEvent} />
      </Field>
      <Field label="Function" hint={none}>
        <Select value={name} options={[{ value: "", label: "None" }, ...(functions ?? []).map((value) => ({ value, label: value }))]} onChange={setChosen} />
      </Field>
    </Dialog>
  );
}
