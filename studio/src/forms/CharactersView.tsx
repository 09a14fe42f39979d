import { ImagePlus, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { edit, type EditDefinition, type EditPart, type WorkspaceSpeaker } from "../api";
import { chooseFiles, droppedFiles, importFiles, type Found } from "../assets/importing";
import { expressionsOf, nameOf, Portrait, SoundPicker, Swatch, usePalette } from "../scene/pickers";
import { partWords } from "../scene/words";
import { Face, ImageThumb, Preview } from "../stage/pictures";
import { Button, Checkbox, Empty, Field, IconButton, Panel, Picker, Select, Spinner, Split, TextInput } from "../ui";
import { addCharacter, NAME_COLORS, textPart } from "./create";
import { Card, ColorInput, rename, Roster, useDefinitions, useRedefining, Uses } from "./parts";

const titleOf = ({ name, value }: EditDefinition) => (value.kind === "text" && value.text) || name;

export function CharactersView() {
  const cast = useDefinitions("character");
  const { speakers } = usePalette();
  const [wanted, setWanted] = useState<string>();
  const add = async () => setWanted((await addCharacter(speakers)) ?? wanted);
  if (!cast) return <Spinner />;
  const entries = [
    ...cast.map((character) => ({ name: character.name, title: titleOf(character), character, speaker: speakers.find(({ id }) => id === idOf(character)) })),
    ...speakers.filter(({ id }) => !cast.some((character) => idOf(character) === id)).map((speaker) => ({ name: speaker.id, title: nameOf(speaker), character: undefined, speaker })),
  ].map((entry) => ({ ...entry, detail: entry.name, picture: entry.speaker ? <Portrait speaker={entry.speaker} size={32} /> : <Swatch color="" /> }));
  const chosen = entries.find(({ name }) => name === wanted) ?? entries[0];
  if (!chosen) {
    const action = (
      <Button kind="primary" icon={Plus} onClick={add}>
        New character
      </Button>
    );
    return (
      <Empty icon={Users} title="Nobody is in the story yet" action={action}>
        A character has a name, a colour, and a picture for each expression.
      </Empty>
    );
  }
  return (
    <Split name="character list" side="left" size={250} pane={<Roster title="Characters" entries={entries} chosen={chosen.name} onChoose={setWanted} adding="New character" onAdd={add} />}>
      {chosen.character ? <CharacterForm key={chosen.name} saved={chosen.character} onRenamed={setWanted} /> : chosen.speaker && <Guest speaker={chosen.speaker} />}
    </Split>
  );
}

const idOf = ({ name }: EditDefinition) => name.replace(/^character\./, "");

/** A character that no `define` line makes, so that there is nothing for a form to edit. */
function Guest({ speaker }: { speaker: WorkspaceSpeaker }) {
  const title = nameOf(speaker);
  return (
    <Panel flush title={title}>
      <div className="form-page">
        <div className="form-column">
          <Card title="Who they are">
            <p className="muted">{title} comes from an object or from Python, and is changed there. Scenes can give them lines like any other character.</p>
          </Card>
          <Uses name={speaker.id} unused={`In a scene, choose ${title} as a line's speaker.`} />
        </div>
        <div className="form-preview">
          <Preview kind="dialogue" who={speaker.id} figure={speaker.tag} width={640} alt={`A line that ${title} speaks`} />
        </div>
      </div>
    </Panel>
  );
}

const MODES = [
  { value: "", label: "In the dialogue window" },
  { value: "nvl", label: "On a full page" },
  { value: "centered", label: "In the middle of the stage" },
];

const WITH_CONTROLS = ["color", "who_color", "image", "side_image", "what_color", "what_italic", "quotes", "typing_sound", "kind"];
const TRUE: EditPart = { kind: "constant", text: "True" };

function CharacterForm({ saved, onRenamed }: { saved: EditDefinition; onRenamed: (name: string) => void }) {
  const [character, change] = useRedefining(saved);
  const palette = usePalette();
  const { name, value, options = [] } = character;
  const title = titleOf(character);
  const speaker = palette.speakers.find(({ id }) => id === idOf(character));
  const option = (key: string) => options.find((one) => one.name === key)?.value.text ?? "";
  const set = (key: string, part: EditPart | false) => {
    const others = options.filter((one) => one.name !== key);
    return change({ options: part && part.text ? [...others, { name: key, value: part }] : others });
  };
  const setText = (key: string) => (text: string) => set(key, textPart(text));
  const colorKey = option("who_color") ? "who_color" : "color";

  const bring = async (files: (File | Found)[]) => {
    const tag = speaker?.tag || (/\p{L}[\p{L}\p{N}]*/u.exec(title.toLowerCase())?.[0] ?? idOf(character));
    const imported = await importFiles(files, { folder: `images/${tag}` });
    if (imported.length > 0 && !speaker?.tag) await set("image", textPart(tag));
  };
  const tags = new Map(palette.pictures.filter(({ background, piece }) => !background && !piece).map(({ name: picture }) => [picture.split(" ")[0] ?? "", picture]));
  const tagOptions = [...tags].map(([tag, picture]) => ({ value: tag, label: tag, picture: <ImageThumb name={picture} size={96} /> }));
  const expressions = expressionsOf(speaker, palette);
  const pictures = palette.pictures.some((picture) => picture.name === speaker?.tag) ? ["", ...expressions] : expressions;
  const [looked, setLooked] = useState<string>();
  const look = pictures.find((words) => words === looked) ?? pictures[0];
  const others = options.filter((one) => !WITH_CONTROLS.includes(one.name));

  return (
    <Panel flush title={title} actions={<IconButton icon={Trash2} label="Delete character" onClick={() => edit("story.undefine", { name })} />}>
      <div className="form-page">
        <div className="form-column">
          <Card title="Who they are">
            <div className="form-grid">
              <Field label="Name" hint={value.kind === "text" ? "What the player reads." : value.text ? `Now worked out as ${value.text}.` : "Now taken from another character."}>
                <TextInput value={value.kind === "text" ? (value.text ?? "") : ""} onCommit={(text) => change({ value: textPart(text.trim()) })} />
              </Field>
              <Field label="Name in the script" hint="Changing it changes every line.">
                <TextInput value={name} spellCheck={false} onCommit={async (text) => onRenamed((await rename(name, text)) ?? name)} />
              </Field>
              <Field label="Colour of the name">
                <ColorInput label="Colour of the name" value={option(colorKey)} onCommit={setText(colorKey)} />
              </Field>
              <div className="swatches" role="group" aria-label="Suggested colours">
                {NAME_COLORS.map((color) => (
                  <button key={color} type="button" aria-label={color} aria-pressed={color === option(colorKey)} style={{ background: color }} onClick={() => setText(colorKey)(color)} />
                ))}
              </div>
            </div>
          </Card>
          <Card title="Expressions" actions={tagOptions.length > 0 && <Picker grid className="chip" label="Pictures" value={option("image")} options={[{ value: "", label: "Use the game's pictures…" }, ...tagOptions]} onChange={setText("image")} />}>
            <div
              className="expressions"
              onDragOver={(event) => event.preventDefault()}
              onDrop={async (event) => {
                event.preventDefault();
                await bring(await droppedFiles(event.dataTransfer));
              }}
            >
              {pictures.map((words) => (
                <button key={words} type="button" aria-pressed={words === look} onClick={() => setLooked(words)}>
                  <Face name={`${speaker?.tag} ${words}`.trim()} size={122} />
                  <span className="truncate">{words || "usual"}</span>
                </button>
              ))}
              <button type="button" onClick={async () => bring(await chooseFiles({ multiple: true, accept: "image/*" }))}>
                <ImagePlus size={22} aria-hidden />
                Import pictures
              </button>
            </div>
            <p className="field-hint">Drop pictures here. Each is named after its file, so smile.png becomes the expression “smile”.</p>
          </Card>
          <Card title="How they speak">
            <div className="form-grid">
              <Field label="Lines appear">
                <Select value={option("kind")} options={MODES} onChange={(text) => set("kind", { kind: "variable", text })} />
              </Field>
              <Field label="Colour of their lines">
                <ColorInput label="Colour of their lines" value={option("what_color")} onCommit={setText("what_color")} />
              </Field>
              <Field label="Sound as letters appear">
                <SoundPicker label="Sound as letters appear" empty="No sound" value={option("typing_sound")} onChange={setText("typing_sound")} />
              </Field>
              <div className="form-flags">
                <Checkbox label="In italics" checked={option("what_italic") === "True"} onChange={(on) => set("what_italic", on && TRUE)} />
                <Checkbox label="In quotation marks" checked={option("quotes") !== ""} onChange={(on) => set("quotes", on && textPart("“”"))} />
                <Checkbox label="Picture beside the text" checked={!["", "False", "None"].includes(option("side_image"))} onChange={(on) => set("side_image", on && TRUE)} />
              </div>
            </div>
            {others.length > 0 && <p className="field-hint">The script also sets {others.map((one) => `${one.name} to ${partWords(one.value)}`).join(", ")}.</p>}
          </Card>
          <Uses name={idOf(character)} unused={`In a scene, choose ${title} as a line's speaker, or begin the line with “${title}:”.`} />
        </div>
        <div className="form-preview">
          <Preview kind="dialogue" who={idOf(character)} figure={look === undefined ? "" : `${speaker?.tag} ${look}`} width={640} alt={`A line that ${title} speaks`} />
          <p className="field-hint">Drawn by the game's own engine.</p>
        </div>
      </div>
    </Panel>
  );
}
