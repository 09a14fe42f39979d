// The control that fits each key of the configuration and the theme.
import { Upload } from "lucide-react";
import { useState } from "react";
import type { EditPart, SettingField } from "../api";
import { chooseFiles, importFiles } from "../assets/importing";
import { LabelPicker, PicturePicker, SoundPicker, TransitionPicker, usePalette } from "../scene/pickers";
import { Checkbox, NumberInput, Picker, Select, TextArea, TextInput } from "../ui";
import { textPart } from "./create";
import { ColorInput, ScriptInput } from "./parts";

export interface Setting {
  field: SettingField;
  label: string;
  /** What the scripts set it to, if they do. */
  part: EditPart | undefined;
  /** With no part, it goes back to its default. */
  set: (part?: EditPart) => unknown;
}

const raw = (text: string): EditPart => ({ kind: "raw", text });

function Amount({ field: { control, min, max, now }, label, set }: Setting) {
  const [sliding, setSliding] = useState<{ from: string; to: number }>();
  const commit = (number: number) => {
    const within = Math.min(max, Math.max(min, number));
    return set({ kind: "number", text: String(control === "number" ? within : Math.round(within)) });
  };
  const value = sliding?.from === now ? sliding.to : Number(now);
  const release = () => value !== Number(now) && commit(value);
  return (
    <span className="row">
      {max === 1 && (
        <input type="range" aria-label={`${label} slider`} min={min} max={max} step={0.05} value={value} onChange={(event) => setSliding({ from: now, to: Number(event.target.value) })} onPointerUp={release} onKeyUp={release} />
      )}
      <NumberInput className="amount" label={label} min={min} max={max} value={Number(now)} onCommit={commit} />
      {control === "pixels" && <span className="muted">px</span>}
    </span>
  );
}

const SIDES = ["left", "top", "right", "bottom"];

function Padding({ field, label, set }: Setting) {
  const given = field.now.match(/-?[\d.]+/g)?.map(Number) ?? [];
  const sides = SIDES.map((_, i) => given[i % given.length] ?? 0);
  return (
    <span className="row sides">
      {SIDES.map((side, i) => (
        <NumberInput key={side} label={`${label}, ${side}`} title={side} value={sides[i]} onCommit={(number) => set(raw(`(${sides.with(i, Math.round(number)).join(", ")})`))} />
      ))}
    </span>
  );
}

const ONE_OUTLINE = /^\[\((\d+), ["'](#\w+)["'](?:, 0, 0)?\)\]$/;

function Outline({ label, part, set }: Setting) {
  const [, width = "0", color = "#000000"] = ONE_OUTLINE.exec(part?.text ?? "") ?? [];
  const commit = (pixels: number, hue: string) => set(pixels > 0 ? raw(`[(${Math.round(pixels)}, ${JSON.stringify(hue || color)}, 0, 0)]`) : undefined);
  return (
    <span className="row">
      <NumberInput className="amount" label={`${label}, width`} min={0} value={Number(width)} onCommit={(pixels) => commit(pixels, color)} />
      <ColorInput label={`${label}, colour`} value={color} onCommit={(hue) => commit(Number(width) || 1, hue)} />
    </span>
  );
}

function Font({ label, part, set }: Setting) {
  const fonts = (usePalette().files.font ?? []).map((file) => ({ value: file, label: file.split("/").at(-1) ?? file }));
  const choose = async (file: string) => {
    const path = file === "+" ? (await importFiles(await chooseFiles({ accept: ".ttf,.otf,.ttc" })))[0]?.path : file;
    if (path !== undefined) await set(path ? textPart(path) : undefined);
  };
  const options = [{ value: "", label: "Default" }, ...fonts, { value: "+", label: "Import…", picture: <Upload size={16} /> }];
  return <Picker label={label} value={part?.text ?? ""} options={options} onChange={choose} />;
}

function Scene({ field, label, part, set }: Setting) {
  // The engine looks for its usual name, which few games have.
  const found = usePalette().labels.includes(field.now);
  const empty = part ? "Default" : found ? undefined : "None";
  return <LabelPicker label={label} empty={empty} value={part?.text ?? (found ? field.now : "")} onChange={(name) => set(name ? textPart(name) : undefined)} />;
}

function Language({ label, part, set }: Setting) {
  const options = [{ value: "", label: "As it is written" }, ...usePalette().languages.map((name) => ({ value: name, label: name }))];
  return <Select label={label} value={part?.text ?? ""} options={options} onChange={(name) => set(name ? textPart(name) : undefined)} />;
}

/** Whether a control can show what a script has set without losing any of it. */
function fits({ control }: SettingField, { kind, text = "" }: EditPart): boolean {
  switch (control) {
    case "flag":
      return kind === "constant";
    case "whole":
    case "pixels":
    case "number":
      return kind === "number";
    case "transition":
      return kind === "variable" || text === "None";
    case "padding":
      return /^\([-\d, ]+\)$/.test(text);
    case "outlines":
      return ONE_OUTLINE.test(text);
    default:
      return kind === "text" && control !== "script";
  }
}

export function Control(setting: Setting) {
  const { field, label, part, set } = setting;
  const text = part?.text ?? "";
  const setText = (words: string) => set(words ? textPart(words) : undefined);
  switch (part && !fits(field, part) ? "script" : field.control) {
    case "flag":
      return <Checkbox label={label} checked={field.now === "True"} onChange={(on) => set({ kind: "constant", text: on ? "True" : "False" })} />;
    case "whole":
    case "pixels":
    case "number":
      return <Amount {...setting} />;
    case "color":
      return <ColorInput label={label} value={text} usual={field.now} onCommit={setText} />;
    case "text":
      return <TextInput label={label} value={text} placeholder={field.now} onCommit={setText} />;
    case "paragraph":
      return <TextArea label={label} value={text} onCommit={setText} />;
    case "font":
      return <Font {...setting} />;
    case "picture":
      return <PicturePicker of="files" label={label} empty="Default" value={text} onChange={setText} />;
    case "music":
      return <SoundPicker label={label} empty="No music" value={text} onChange={setText} />;
    case "label":
      return <Scene {...setting} />;
    case "language":
      return <Language {...setting} />;
    case "transition":
      return <TransitionPicker label={label} empty="Default" value={text} onChange={(name) => set(name ? { kind: "variable", text: name } : undefined)} />;
    case "padding":
      return <Padding {...setting} />;
    case "outlines":
      return <Outline {...setting} />;
    case "script":
      return <ScriptInput label={label} part={part ?? raw(field.now || "None")} onCommit={(next) => set(next.text?.trim() ? next : undefined)} />;
  }
}
