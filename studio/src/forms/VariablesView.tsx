import { Braces, Hash, Plus, ToggleLeft, Trash2, Type, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { edit, type EditDefinition, type EditPart } from "../api";
import { partWords } from "../scene/words";
import { Preview } from "../stage/pictures";
import { Button, Empty, Field, IconButton, NumberInput, Panel, Select, Spinner, Split, TextInput } from "../ui";
import { NewVariable, STARTS, textPart, TRUTHS, VARIABLE_TYPES, type VariableType } from "./create";
import { Card, rename, Roster, ScriptInput, useDefinitions, useRedefining, Uses } from "./parts";

type Sort = VariableType | "other";

const ICONS: Record<Sort, LucideIcon> = { flag: ToggleLeft, number: Hash, text: Type, other: Braces };

function typeOf({ kind, text }: EditPart): Sort {
  if (kind === "number" || kind === "text") return kind;
  return kind === "constant" && text !== "None" ? "flag" : "other";
}

export function VariablesView() {
  const variables = useDefinitions("variable");
  const [wanted, setWanted] = useState<string>();
  const [creating, setCreating] = useState(false);
  if (!variables) return <Spinner />;
  const chosen = variables.find(({ name }) => name === wanted) ?? variables[0];
  const entries = variables.map(({ name, value }) => {
    const Icon = ICONS[typeOf(value)];
    return { name, title: name, detail: partWords(value), picture: <Icon size={16} aria-hidden /> };
  });
  const add = () => setCreating(true);
  const action = (
    <Button kind="primary" icon={Plus} onClick={add}>
      New variable
    </Button>
  );
  return (
    <>
      {chosen ? (
        <Split name="variable list" side="left" size={250} pane={<Roster title="Variables" entries={entries} chosen={chosen.name} onChoose={setWanted} adding="New variable" onAdd={add} />}>
          <VariableForm key={chosen.name} saved={chosen} onRenamed={setWanted} />
        </Split>
      ) : (
        <Empty icon={Braces} title="The story remembers nothing yet" action={action}>
          A variable remembers something, such as a choice or a score, so that later scenes can depend on it.
        </Empty>
      )}
      {creating && <NewVariable title="" onCreated={setWanted} onClose={() => setCreating(false)} />}
    </>
  );
}

function VariableForm({ saved, onRenamed }: { saved: EditDefinition; onRenamed: (name: string) => void }) {
  const [{ name, value }, change] = useRedefining(saved);
  const type = typeOf(value);
  const { text = "" } = value;
  const start = (part: EditPart) => change({ value: part });
  const types = [...VARIABLE_TYPES, { value: "other" as const, label: "Anything, as script" }];
  const lasts = name.startsWith("persistent.") ? "It is kept from one playthrough to the next." : "Each new game begins with this.";
  return (
    <Panel flush title={name} actions={<IconButton icon={Trash2} label="Delete variable" onClick={() => edit("story.undefine", { name })} />}>
      <div className="form-page">
        <div className="form-column">
          <Card title="What it remembers">
            <Field label="Name" hint="Changing it changes every line that uses it.">
              <TextInput value={name} spellCheck={false} onCommit={async (title) => onRenamed((await rename(name, title)) ?? name)} />
            </Field>
            <div className="form-grid">
              <Field label="Type" hint={type === "other" ? "A list, for example." : STARTS[type].hint}>
                <Select<Sort> value={type} options={types} onChange={(next) => start(next === "other" ? { kind: "raw", text: "[]" } : STARTS[next].part)} />
              </Field>
              <Field label="Starts as" hint={lasts}>
                {type === "flag" && <Select value={text} options={TRUTHS} onChange={(truth) => start({ kind: "constant", text: truth })} />}
                {type === "number" && <NumberInput value={Number(text)} onCommit={(number) => start({ kind: "number", text: String(number) })} />}
                {type === "text" && <TextInput value={text} onCommit={(words) => start(textPart(words))} />}
                {type === "other" && <ScriptInput part={value} onCommit={start} />}
              </Field>
            </div>
          </Card>
          <Uses name={name} unused="In a scene, add a Variable action to change it, and a Branch to depend on it." />
        </div>
        <div className="form-preview">
          <Preview kind="dialogue" line={`When the story begins, [[${name}] in a line reads: {b}[${name}]{/b}`} width={640} alt={`A line that shows ${name}`} />
          <p className="field-hint">Drawn by the game's own engine.</p>
        </div>
      </div>
    </Panel>
  );
}
