import { useState } from "react";
import { useQuery, type Card } from "../api";
import { messageOf } from "../api/client";
import type { Edit } from "../api/edit";
import { Button, Dialog, Field, Picker, type PickerOption } from "../ui";
import { titleOf } from "./words";

interface Props {
  card: Card;
  /** Whether any other scene leads to it. */
  entered: boolean;
  scenes: readonly PickerOption[];
  edit: Edit;
  onClose: () => void;
}

/** Says what deleting a scene does to the ways into it, and lets them lead elsewhere. */
export function DeleteDialog({ card: { name }, entered, scenes, edit, onClose }: Props) {
  const [instead, setInstead] = useState("");
  const { data, error } = useQuery("story.deleteScene", { name, instead, preview: true });
  const submit = () => {
    onClose();
    void edit("story.deleteScene", { name, instead, preview: false });
  };
  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="danger" disabled={error !== undefined}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete “${titleOf(name)}”?`} onClose={onClose} onSubmit={submit} actions={buttons}>
      {error === undefined && <p className="dialog-message">Its lines go with it. Undo brings them back.</p>}
      {entered && (
        <Field label="The ways into it lead to">
          <Picker label="The ways into it lead to" value={instead} options={[{ value: "", label: "The end" }, ...scenes.filter(({ value }) => value !== name)]} placeholder="The end" onChange={setInstead} />
        </Field>
      )}
      {error !== undefined ? (
        <p className="field-error" role="alert">{messageOf(error)}</p>
      ) : (
        <ul className="delete-notes">{data?.notes.map((note, i) => <li key={i}>{note}</li>)}</ul>
      )}
    </Dialog>
  );
}
