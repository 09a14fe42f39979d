// The things of the game that an item can name, each chosen from a list.
import { Plus, Upload } from "lucide-react";
import { useEffect, useState } from "react";
import { call, useQuery, type WorkspacePalette, type WorkspacePicture, type WorkspaceSpeaker } from "../api";
import { chooseFiles, importFiles } from "../assets/importing";
import { isPlainColor, ListenButton, stopListening } from "../assets/parts";
import { addCharacter, NewVariable, type VariableType } from "../forms/create";
import { titleOf } from "../graph/words";
import { Face, ImageThumb } from "../stage/pictures";
import { classes, Picker, type PickerOption } from "../ui";
import { Position, POSITIONS, Transition, transitionFamily, TRANSITIONS } from "./previews";
import "./scene.css";

const NOTHING: WorkspacePalette = {
  speakers: [], pictures: [], sounds: [], variables: [], transitions: [], positions: [], channels: [], labels: [], languages: [], files: {},
};

export function usePalette(): WorkspacePalette {
  return useQuery("form.palette", {}).data ?? NOTHING;
}

export interface Choosing {
  value: string | undefined;
  onChange: (value: string) => unknown;
  label?: string;
  placeholder?: string;
  className?: string;
}

/** The value of an option that makes something new. No name in a script is like it. */
const NEW = "+";

const none = (label: string): PickerOption => ({ value: "", label });
const making = (label: string, Icon = Plus): PickerOption => ({ value: NEW, label, picture: <Icon size={16} /> });

export function nameOf(speaker: WorkspaceSpeaker): string {
  return speaker.name || speaker.id;
}

export function Swatch({ color }: { color: string }) {
  return <span className="swatch" style={{ background: color || undefined }} />;
}

export function Portrait({ speaker, size }: { speaker: WorkspaceSpeaker; size: number }) {
  const { pictures } = usePalette();
  const picture = speaker.tag && pictures.find(({ name }) => name.split(" ")[0] === speaker.tag);
  return picture ? <Face name={picture.name} size={size} /> : <Swatch color={speaker.color} />;
}

export function SpeakerPicker({ value = "", onChange, label = "Speaker", className }: Choosing) {
  const { speakers } = usePalette();
  const options: PickerOption[] = [
    none("Narrator"),
    ...speakers.map((speaker) => ({ value: speaker.id, label: nameOf(speaker), picture: <Portrait speaker={speaker} size={36} /> })),
    { value: "extend", label: "…goes on", detail: "Adds to the line before" },
    making("New character…"),
  ];
  const add = async (name?: string) => {
    const id = await addCharacter(speakers, name);
    if (id) onChange(id);
  };
  return (
    <Picker
      {...{ label, value, options, className }}
      onChange={(id) => (id === NEW ? add() : onChange(id))}
      create={{ label: (typed) => `New character “${typed}”`, run: add }}
    />
  );
}

/** The words after a character's tag in the names of their pictures. */
export function expressionsOf(speaker: WorkspaceSpeaker | undefined, palette: WorkspacePalette): string[] {
  if (!speaker?.tag) return [];
  const whole = palette.pictures.flatMap(({ name }) => (name.startsWith(`${speaker.tag} `) ? [name.slice(speaker.tag.length + 1)] : []));
  // A layered image has one name and many attributes.
  return whole.length ? whole : speaker.expressions;
}

/** The attributes that can be combined on an image, if it is layered or an object. */
export function looksOf(tag: string | undefined, { pictures }: WorkspacePalette): string[] {
  return pictures.find(({ name }) => name === tag)?.looks ?? [];
}

/** Chooses the words after a tag. Those of a layered image are added and taken away one at a time. */
export function ExpressionPicker({ tag, among, value = "", onChange, placeholder, className }: Choosing & { tag: string; among: string[] }) {
  const layered = looksOf(tag, usePalette()).length > 0;
  const kept = value.split(" ").filter(Boolean);
  const options = (!value || among.includes(value) ? among : [value, ...among]).map((words) => ({
    value: words,
    label: words,
    detail: layered && kept.length > 1 && kept.includes(words) ? "Take away" : undefined,
    picture: <Face name={`${tag} ${words}`} size={104} />,
  }));
  const choose = async (word: string) => {
    if (!layered || !word) return onChange(word);
    const words = kept.includes(word) ? kept.filter((other) => other !== word) : await call("form.look", { tag, kept, word }).catch(() => [word]);
    return onChange(words.join(" "));
  };
  return <Picker grid label="Expression" options={[none("As before"), ...options]} onChange={choose} {...{ value, placeholder, className }} />;
}

interface Pictures extends Choosing {
  /** Backgrounds come first, or figures; or it offers tags alone, or picture files. */
  of?: "backgrounds" | "figures" | "tags" | "files";
  /** The words for having none, if that is allowed. */
  empty?: string;
}

export function PicturePicker({ of = "figures", value = "", onChange, label = "Picture", empty, className }: Pictures) {
  const { pictures, files } = usePalette();
  const rank = ({ name, background, piece }: WorkspacePicture) => (piece ? 4 : background === (of === "backgrounds") ? 0 : 2) + Number(isPlainColor(name));
  const sorted = pictures.toSorted((a, b) => rank(a) - rank(b));
  const all = new Map<string, PickerOption>();
  for (const { name, background, piece } of of === "files" ? (files.picture ?? []).map((name) => ({ name, background: undefined, piece: false })) : sorted) {
    const chosen = of === "tags" ? (name.split(" ")[0] ?? "") : name;
    const group = background === undefined ? undefined : piece ? "Pieces of other pictures" : background ? "Backgrounds" : "Figures";
    if (!all.has(chosen)) all.set(chosen, { value: chosen, label: chosen.split("/").at(-1) ?? "", group, picture: <ImageThumb name={name} size={128} /> });
  }
  // It comes first, since a long list is cut short.
  const importing = { ...making("Import…", Upload), group: all.values().next().value?.group };
  const bring = async () => {
    const [first] = await importFiles(await chooseFiles({ accept: "image/*" }), { folder: of === "figures" ? "images" : "images/bg" });
    if (first) onChange(of === "files" ? first.path : first.image);
  };
  const options = [...(empty ? [none(empty)] : []), ...all.values()].toSpliced(empty ? 1 : 0, 0, ...(of === "tags" ? [] : [importing]));
  return <Picker grid placeholder={empty ?? "Choose a picture"} {...{ label, value, options, className }} onChange={(name) => (name === NEW ? bring() : onChange(name))} />;
}

/** Chooses a sound file. Each can be heard before it is chosen. */
export function SoundPicker({ value = "", onChange, label = "Sound", empty, className }: Choosing & { empty?: string }) {
  const { sounds } = usePalette();
  useEffect(() => stopListening, []);
  const listen = (file: string) => <ListenButton asset={{ name: file, file }} />;
  const options = sounds.map(({ file }): PickerOption => {
    const [, folder, name = file] = /^(?:(.*)\/)?([^/]*)\.\w+$/.exec(file) ?? [];
    return { value: file, label: name, detail: folder === "audio" ? undefined : folder, action: listen(file) };
  });
  const choose = async (file: string) => {
    stopListening();
    const path = file === NEW ? (await importFiles(await chooseFiles({ accept: "audio/*" })))[0]?.path : file;
    if (path !== undefined) onChange(path);
  };
  return (
    <span className="together">
      <Picker placeholder={empty ?? "Choose a sound"} options={[...(empty ? [none(empty)] : []), ...options, making("Import…", Upload)]} onChange={choose} {...{ label, value, className }} />
      {sounds.some(({ file }) => file === value) && listen(value)}
    </span>
  );
}

/** Puts the names that a list has first, in its order. */
function usualFirst(names: string[], usual: string[]): string[] {
  return [...usual.filter((name) => names.includes(name)), ...names.filter((name) => !usual.includes(name))];
}

export function TransitionPicker({ value = "", onChange, label = "Transition", empty = "No transition", placeholder, className }: Choosing & { empty?: string }) {
  const options = usualFirst(usePalette().transitions, ["dissolve", "fade", "flash", "move", "vpunch", "hpunch"]).map((name) => ({
    value: name,
    label: name,
    detail: TRANSITIONS[transitionFamily(name)],
    picture: <Transition name={name} />,
  }));
  return <Picker options={[none(empty), ...options]} className={classes("picker-bare", className)} {...{ label, value, placeholder, onChange }} />;
}

export function PositionPicker({ value = "", onChange, placeholder, className }: Choosing) {
  const names = usualFirst(usePalette().positions, Object.keys(POSITIONS)).filter((name) => name !== "default" && name !== "reset");
  const options = names.map((name) => ({ value: name, label: name, picture: <Position name={name} /> }));
  return <Picker label="Position" options={[none("Usual place"), ...options]} {...{ value, placeholder, onChange, className }} />;
}

export function LabelPicker({ value = "", onChange, label = "Scene", create, empty, className }: Choosing & { create?: (title: string) => unknown; empty?: string }) {
  const options = [...(empty ? [none(empty)] : []), ...usePalette().labels.map((name) => ({ value: name, label: titleOf(name) }))];
  const offer = create && { label: (typed: string) => `New scene “${typed}”`, run: create };
  return <Picker placeholder={empty ?? "Choose a scene"} create={offer} {...{ label, value, options, onChange, className }} />;
}

const TYPES: Record<string, string> = { flag: "True or false", number: "Number", text: "Text", other: "Other" };

interface Variables extends Omit<Choosing, "onChange"> {
  /** It is given the variable's type too, which the palette may not have yet. */
  onChange: (name: string, type: string | undefined) => unknown;
  more?: PickerOption[];
  /** The type that a new variable is offered as. */
  usual?: VariableType;
}

export function VariablePicker({ value = "", onChange, label = "Variable", more = [], usual, className }: Variables) {
  const { variables } = usePalette();
  const [creating, setCreating] = useState<string>();
  const options = [...variables.map(({ name, type }) => ({ value: name, label: name, detail: TYPES[type] })), making("New variable…"), ...more];
  return (
    <>
      <Picker
        placeholder="Choose a variable"
        {...{ label, value, options, className }}
        onChange={(name) => (name === NEW ? setCreating("") : onChange(name, variables.find((variable) => variable.name === name)?.type))}
        create={{ label: (typed) => `New variable “${typed}”`, run: setCreating }}
      />
      {creating !== undefined && <NewVariable title={creating} usual={usual} onCreated={onChange} onClose={() => setCreating(undefined)} />}
    </>
  );
}
