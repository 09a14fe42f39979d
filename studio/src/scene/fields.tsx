// The controls of each kind of item.
import type { CSSProperties, ReactNode } from "react";
import { edit, type EditPart } from "../api";
import { classes, Select, TextArea, TextInput } from "../ui";
import { ConditionBuilder, Leaf, NumberChip, ValueBuilder } from "./builder";
import { ExpressionPicker, expressionsOf, LabelPicker, looksOf, PicturePicker, PositionPicker, SoundPicker, SpeakerPicker, TransitionPicker, usePalette, VariablePicker } from "./pickers";
import type { Fields } from "./rows";
import { BLANK, CHANGES, optionsOf, valueOfType } from "./words";

export interface Filling {
  fields: Fields;
  /** `typing` says that more keys are likely to follow. */
  onChange: (changes: Partial<Fields>, typing?: boolean) => unknown;
}

/** A word and its control. One that is not filled in keeps out of sight until it is wanted. */
function Clause({ word, filled, children }: { word: string; filled: unknown; children: ReactNode }) {
  return (
    <span className={classes("together", !filled && "optional")}>
      {Boolean(filled) && <span className="word">{word}</span>}
      {children}
    </span>
  );
}

export function With({ fields, onChange }: Filling) {
  return (
    <Clause word="with" filled={fields.with}>
      <TransitionPicker className="chip" placeholder="with…" value={fields.with} onChange={(name) => onChange({ with: name })} />
    </Clause>
  );
}

function Seconds({ word, name, fields, onChange }: Filling & { word: string; name: "fadeIn" | "fadeOut" }) {
  return (
    <span className={classes("together", !fields[name] && "optional")}>
      <span className="word">{word}</span>
      <NumberChip label={`Seconds to ${word}`} placeholder="0" value={fields[name]} onChange={(text) => onChange({ [name]: text }, true)} />
      <span className="word">s</span>
    </span>
  );
}

function Code({ label, name, fields, onChange }: Filling & { label: string; name: "name" | "arguments" | "as" | "behind" | "layer" | "zorder" | "volume" }) {
  return <TextInput className="chip chip-code" label={label} placeholder={label} spellCheck={false} value={fields[name] ?? ""} onCommit={(text) => onChange({ [name]: text.trim() })} />;
}

/** The clauses that are shown only once a script has them. */
const RARE = { as: "as", behind: "behind", layer: "on layer", zorder: "at depth", volume: "at volume" } as const;

function Rare(props: Filling) {
  return Object.entries(RARE).map(([key, word]) => {
    const name = key as keyof typeof RARE;
    return (
      props.fields[name] && (
        <Clause key={name} word={word} filled>
          <Code {...props} label={word} name={name} />
        </Clause>
      )
    );
  });
}

export function Speaker({ fields, onChange }: Filling) {
  const palette = usePalette();
  const speaker = palette.speakers.find(({ id }) => id === fields.speaker);
  const expression = fields.attributes?.join(" ");
  return (
    <span className={classes("speaker", expression && "speaker-expressive")} style={{ "--speaker": speaker?.color || undefined } as CSSProperties}>
      <SpeakerPicker className="chip speaker-name" value={fields.speaker} onChange={(id) => onChange({ speaker: id, attributes: [] })} />
      {speaker && (expression || expressionsOf(speaker, palette).length > 0) && (
        <ExpressionPicker
          className={classes("chip speaker-expression", !expression && "optional")}
          tag={speaker.tag}
          among={expressionsOf(speaker, palette)}
          value={expression}
          onChange={(words) => onChange({ attributes: words.split(" ").filter(Boolean) })}
        />
      )}
    </span>
  );
}

export function ChoiceCondition({ fields, onChange }: Filling) {
  return (
    fields.condition && (
      <span className="parts">
        <span className="word">only if</span>
        <ConditionBuilder part={fields.condition} onChange={(condition) => onChange({ condition }, true)} onRemove={() => onChange({ condition: undefined })} />
      </span>
    )
  );
}

/** A picture to show, and its attributes if they are chosen apart from it. */
function Figure({ fields, onChange }: Filling) {
  const [tag = "", ...words] = fields.image?.split(" ") ?? [];
  const looks = looksOf(tag, usePalette());
  return (
    <>
      <PicturePicker className="chip" value={looks.length > 0 ? tag : fields.image} onChange={(image) => onChange({ image })} />
      {looks.length > 0 && (
        <ExpressionPicker
          className={classes("chip", words.length === 0 && "optional")}
          placeholder="looking…"
          tag={tag}
          among={looks}
          value={words.join(" ")}
          onChange={(chosen) => onChange({ image: `${tag} ${chosen}`.trim() })}
        />
      )}
    </>
  );
}

function Answer({ fields, onChange }: Filling) {
  const { value = { kind: "text" } } = fields;
  return (
    <>
      <span className="together">
        <span className="word">into</span>
        <VariablePicker className="chip" usual="text" value={fields.variable} onChange={(variable) => onChange({ variable })} />
      </span>
      <span className={classes("together", !fields.value && "optional")}>
        <span className="word">starting as</span>
        <Leaf label="Usual answer" part={value} onChange={(next) => onChange({ value: next.text ? next : undefined }, true)} />
      </span>
    </>
  );
}

function Sound({ fields, onChange }: Filling) {
  const { sounds } = usePalette();
  const { kind, text } = fields.sound ?? {};
  const named = sounds.find(({ file, alias }) => (kind === "variable" ? alias === text : file === `audio/${text}`));
  const choose = (file: string) => {
    const alias = sounds.find((sound) => sound.file === file)?.alias;
    onChange({ sound: alias && kind === "variable" ? { kind, text: alias } : { kind: "text", text: file } });
  };
  return <SoundPicker className="chip" label={fields.channel === "music" ? "Music" : "Sound"} value={named?.file ?? text} onChange={choose} />;
}

function Channel({ fields, onChange }: Filling) {
  const options = usePalette().channels.map((name) => ({ value: name, label: name }));
  return <Select className="chip" label="Channel" value={fields.channel ?? "music"} options={options} onChange={(channel) => onChange({ channel })} />;
}

function Effect({ fields, onChange }: Filling) {
  const typeOf = (name?: string) => variables.find((variable) => variable.name === name)?.type;
  const { variables } = usePalette();
  const choose = (variable: string, type: string | undefined) =>
    onChange(fields.variable && type === typeOf(fields.variable) ? { variable } : { variable, operator: type === "number" ? "+=" : "=", value: valueOfType(type) });
  const changes = optionsOf(CHANGES).slice(0, typeOf(fields.variable) === "flag" ? 1 : undefined);
  return (
    <>
      <VariablePicker className="chip" value={fields.variable} onChange={choose} />
      {fields.variable && (
        <>
          <Select className="chip chip-word" label="Change" value={fields.operator ?? "="} options={changes} onChange={(operator) => onChange({ operator })} />
          <ValueBuilder part={fields.value ?? BLANK} onChange={(value) => onChange({ value }, true)} />
        </>
      )}
    </>
  );
}

function Target({ fields, onChange }: Filling) {
  const create = async (title: string) => {
    const made = await edit("story.createScene", { scene: { title } });
    if (made) onChange({ target: made.name });
  };
  return <LabelPicker className="chip" value={fields.target} create={create} onChange={(target) => onChange({ target })} />;
}

/** Script is saved when the writer leaves it, since it seldom reads while it is half typed. */
function Block({ label, text = "", onCommit }: { label: string; text?: string; onCommit: (text: string) => unknown }) {
  return <TextArea className="script-block" label={label} placeholder="Any script" spellCheck={false} value={text} onCommit={onCommit} />;
}

function controls(props: Filling): ReactNode {
  const { fields, onChange } = props;
  const words = (label: string) => <TextArea className="words" label={label} value={fields.text ?? ""} onCommit={(text) => onChange({ text })} />;
  const part = (name: "condition" | "value") => (next: EditPart) => onChange({ [name]: next }, true);
  const picture = (image: string) => onChange({ image });
  switch (fields.kind) {
    case "say":
      return [<Speaker key="who" {...props} />, <With key="with" {...props} />, <span key="what" className="whole">{words("Line")}</span>];
    case "choice":
      return (
        <>
          <span className="whole">{words("Choice")}</span>
          <ChoiceCondition {...props} />
        </>
      );
    case "comment":
      return <span className="whole">{words("Note")}</span>;
    case "scene":
    case "show":
      return (
        <>
          {fields.kind === "show" ? (
            <Figure {...props} />
          ) : (
            <PicturePicker className="chip" of="backgrounds" label="Background" value={fields.image} onChange={picture} />
          )}
          {fields.at && (
            <Clause word="at" filled>
              <PositionPicker className="chip" value={fields.at} onChange={(at) => onChange({ at })} />
            </Clause>
          )}
          <Rare {...props} />
          <With {...props} />
          {!fields.at && fields.kind === "show" && <PositionPicker className="chip optional" placeholder="at…" value="" onChange={(at) => onChange({ at })} />}
          {fields.block && <Block label="Animation" text={fields.block} onCommit={(block) => onChange({ block })} />}
        </>
      );
    case "hide":
      return (
        <>
          <PicturePicker className="chip" of="tags" value={fields.image} onChange={picture} />
          <Rare {...props} />
          <With {...props} />
        </>
      );
    case "with":
      return <TransitionPicker className="chip" empty="Choose a transition" value={fields.with} onChange={(name) => name && onChange({ with: name })} />;
    case "play":
      return (
        <>
          <Sound {...props} />
          {fields.channel !== "music" && fields.channel !== "sound" && <Channel {...props} />}
          <Rare {...props} />
          {fields.loop && <span className="word">{fields.loop === "loop" ? "over and over" : "once"}</span>}
          {fields.fadeOut && <Seconds {...props} word="fade out" name="fadeOut" />}
          <Seconds {...props} word="fade in" name="fadeIn" />
        </>
      );
    case "voice":
      return <Sound {...props} />;
    case "stop":
      return (
        <>
          <Channel {...props} />
          <Seconds {...props} word="fade out" name="fadeOut" />
        </>
      );
    case "pause":
      return (
        <>
          <NumberChip label="Seconds" placeholder="–" value={fields.seconds} onChange={(seconds) => onChange({ seconds }, true)} />
          <span className="word">{fields.seconds ? "seconds" : "until the player clicks"}</span>
        </>
      );
    case "set":
      return <Effect {...props} />;
    case "input":
      return (
        <>
          <span className="whole">
            <TextArea className="words" label="Question" placeholder="What the player is asked" value={fields.text ?? ""} onCommit={(text) => onChange({ text })} />
          </span>
          <Answer {...props} />
        </>
      );
    case "branch":
      return fields.condition && <ConditionBuilder part={fields.condition} onChange={part("condition")} />;
    case "jump":
      return <Target {...props} />;
    case "call":
      return (
        <>
          <Target {...props} />
          <span className="word">and come back</span>
          <Clause word="given" filled={fields.arguments}>
            <Code {...props} label="Values" name="arguments" />
          </Clause>
        </>
      );
    case "return":
      return fields.value ? (
        <Clause word="Go back to the caller with" filled>
          <ValueBuilder part={fields.value} onChange={part("value")} />
        </Clause>
      ) : (
        <span className="word">The story ends, or goes back to its caller</span>
      );
    case "run":
      return [<Code key="name" {...props} label="Command" name="name" />, <Code key="arguments" {...props} label="Values" name="arguments" />];
    case "script":
      return <Block label="Script" text={fields.text} onCommit={(text) => onChange({ text })} />;
    case "cutscene":
      return <span className="word">Plays by itself, and one click skips it</span>;
    case "menu":
    case "label":
      return fields.name && <code className="word">{fields.name}</code>;
    default:
      return null;
  }
}

/** The controls of one item, which wrap to fit. */
export function ItemFields(props: Filling) {
  return <div className="parts item-fields">{controls(props)}</div>;
}
