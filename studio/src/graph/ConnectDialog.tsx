import type { XYPosition } from "@xyflow/react";
import { useState } from "react";
import type { Card, CardExit, EditLink, EditPart, EditWayKind } from "../api";
import type { Edit } from "../api/edit";
import { ConditionBuilder } from "../scene/builder";
import { isComplete } from "../scene/steps";
import { BLANK } from "../scene/words";
import { Button, Dialog, Field, Picker, Tabs, type Option, type PickerOption } from "../ui";
import type { Actions } from "./actions";
import { captionOf, endOf, titleOf } from "./words";

/** A way that is being made, or with `exit` changed. With `at`, it leads to a new scene there. */
export interface Connecting {
  from: Card;
  exit?: CardExit;
  kind?: EditWayKind;
  to?: string;
  at?: XYPosition;
}

const KINDS: (Option<EditWayKind> & { hint: string })[] = [
  { value: "jump", label: "Go to", hint: "The story goes on there when this scene is over." },
  { value: "choice", label: "Choice", hint: "The player is offered one more choice at the end of this scene." },
  { value: "branch", label: "Branch", hint: "The story goes there if a condition holds, and otherwise as it does now." },
  { value: "call", label: "Call", hint: "The story plays that scene, and then comes back." },
];

interface Props extends Connecting {
  scenes: readonly PickerOption[];
  edit: Edit;
  actions: Actions;
  onClose: () => void;
}

export function ConnectDialog({ from, exit, at, scenes, edit, actions, onClose, ...given }: Props) {
  // A scene that already leads somewhere is more likely to gain a choice than to lose its way.
  const onward = from.exits.find((other) => other.kind === "next" && other.leads === "label");
  const [kind, setKind] = useState(given.kind ?? ((onward ?? from.exits.some((other) => other.kind === "choice")) ? "choice" : "jump"));
  const [to, setTo] = useState({ name: given.to ?? "", isNew: at !== undefined });
  const [text, setText] = useState("");
  const [condition, setCondition] = useState<EditPart>(BLANK);
  const ready = to.name.trim() !== "" && (exit !== undefined || (kind === "choice" ? text.trim() !== "" : kind !== "branch" || isComplete(condition)));
  const submit = async () => {
    if (!ready) return;
    onClose();
    const link: EditLink = { from: from.name, kind, text: kind === "choice" ? text.trim() : undefined, condition: kind === "branch" ? condition : undefined };
    if (to.isNew) await actions.make({ title: to.name.trim(), chapter: actions.fileOf(from), link: exit ? undefined : link }, at, exit?.ref);
    else if (exit) await actions.reconnect(exit, to.name);
    else actions.told(await edit("story.connect", { link, to: to.name }));
  };
  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="primary" disabled={!ready}>
        Connect
      </Button>
    </>
  );
  return (
    <Dialog title={`From “${titleOf(from.name)}”`} onClose={onClose} onSubmit={submit} actions={buttons}>
      <div className="stack connect">
        {exit ? (
          exit.kind !== "next" && <p className="muted">{captionOf(exit)}</p>
        ) : (
          <>
            <Tabs label="Kind of way" value={kind} options={KINDS} onChange={setKind} />
            <p className="muted">
              {KINDS.find(({ value }) => value === kind)?.hint}
              {onward && kind === "jump" && ` It no longer goes to “${endOf(onward)}”.`}
            </p>
          </>
        )}
        {!exit && kind === "choice" && (
          <Field label="What the player picks">
            <input className="input" autoFocus value={text} placeholder="Take the ferry" onChange={(event) => setText(event.target.value)} />
          </Field>
        )}
        {!exit && kind === "branch" && (
          <div className="field">
            <span className="field-label">If</span>
            <ConditionBuilder part={condition} onChange={setCondition} />
          </div>
        )}
        <Field label={at ? "Name of the new scene" : "Scene"}>
          {at ? (
            <input className="input" value={to.name} placeholder="The old pier" onChange={(event) => setTo({ name: event.target.value, isNew: true })} />
          ) : (
            <Picker label="Scene" value={to.name} options={scenes} onChange={(name) => setTo({ name, isNew: false })} create={{ label: (typed) => `New scene “${typed}”`, run: (name) => setTo({ name, isNew: true }) }} />
          )}
        </Field>
      </div>
    </Dialog>
  );
}
