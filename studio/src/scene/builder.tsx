// Conditions and values as sentences of controls.
import { ChevronDown, Ellipsis, Trash2, type LucideIcon } from "lucide-react";
import { useState } from "react";
import type { EditPart as Part } from "../api";
import { classes, MenuButton, Select, TextInput, type MenuItem } from "../ui";
import { LabelPicker, VariablePicker } from "./pickers";
import { ARITHMETIC, BLANK, COMPARISONS, CONSTANTS, optionsOf, valueOfType } from "./words";

interface Building {
  part: Part;
  onChange: (part: Part) => unknown;
  /** Takes the part out of the one that holds it. */
  onRemove?: () => unknown;
}

const ONE: Part = { kind: "number", text: "1" };
const not = (part: Part): Part => ({ kind: "not", parts: [part] });

function child(part: Part, index: number, onChange: Building["onChange"]): Building {
  return { part: part.parts?.[index] ?? BLANK, onChange: (next) => onChange({ ...part, parts: part.parts?.with(index, next) }) };
}

function without(part: Part, index: number): Part {
  const parts = part.parts?.filter((_, i) => i !== index) ?? [];
  return parts.length > 1 ? { ...part, parts } : (parts[0] ?? BLANK);
}

/** A part's menu, as a small icon unless it has words. */
function Options({ label, words, icon = ChevronDown, items, onRemove }: { label: string; words?: string; icon?: LucideIcon; items: MenuItem[]; onRemove?: () => unknown }) {
  const removal: MenuItem[] = onRemove ? ["separator", { label: "Remove", icon: Trash2, run: onRemove }] : [];
  return (
    <MenuButton small kind="quiet" icon={words ? undefined : icon} className={words ? "part-join" : "part-options"} label={label} items={[...items, ...removal]}>
      {words}
    </MenuButton>
  );
}

/** A number that takes effect as it is typed, whenever what has been typed is one. */
export function NumberChip({ label, value = "", onChange, placeholder }: { label: string; value?: string; onChange: (text: string) => unknown; placeholder?: string }) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      className="input chip chip-number"
      inputMode="decimal"
      aria-label={label}
      placeholder={placeholder}
      value={typed ?? value}
      onFocus={(event) => event.target.select()}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        const text = target.value.trim().replace(",", ".").replace(/^(-?)0*(?=\d)|^(-?)(?=\.)/, (_, sign?: string, bare?: string) => sign ?? `${bare}0`);
        if (/^-?\d+(\.\d+)?$/.test(text) || (text === "" && placeholder)) onChange(text);
      }}
    />
  );
}

/** A part that holds no others. */
export function Leaf({ part, onChange, label = "Value" }: Building & { label?: string }) {
  const value = part.text ?? "";
  const set = (text: string) => onChange({ ...part, text });
  switch (part.kind) {
    case "variable":
      return <VariablePicker className="chip" label={label} value={value} onChange={set} />;
    case "visited":
      return <LabelPicker className="chip" value={value} onChange={set} />;
    case "number":
      return <NumberChip label={label} value={value} onChange={set} />;
    case "constant":
      return <Select className="chip" label={label} value={value} options={optionsOf(CONSTANTS)} onChange={set} />;
    case "text":
      return <input className="input chip chip-text" aria-label={label} placeholder="empty text" value={value} onChange={(event) => set(event.target.value)} />;
    default:
      return <TextInput className="chip chip-code" label={`${label} as script`} placeholder="script" spellCheck={false} value={value} onCommit={set} />;
  }
}

function isCondition({ kind }: Part): boolean {
  return kind === "compare" || kind === "and" || kind === "or" || kind === "not" || kind === "visited";
}

function otherValues({ part, onChange }: Building): MenuItem[] {
  const instead = (label: string, next: Part): MenuItem => ({ label, checked: part.kind === next.kind, run: () => part.kind === next.kind || onChange(next) });
  return [
    instead("A number", ONE),
    instead("Text", valueOfType("text")),
    instead("True or false", valueOfType("flag")),
    instead("A variable", BLANK),
    instead("A condition", { kind: "compare", text: "==", parts: [BLANK, ONE] }),
    instead("Script", { kind: "raw", text: "" }),
    "separator",
    { label: "Calculate with this", run: () => onChange({ kind: "arithmetic", text: "+", parts: [part, ONE] }) },
  ];
}

/** A value: a leaf, a sum, or a condition that stands for true or false. */
export function ValueBuilder(props: Building & { label?: string }) {
  const { part, onChange, onRemove, label = "Value" } = props;
  const options = <Options label={`Options for ${label.toLowerCase()}`} items={otherValues(props)} onRemove={onRemove} />;
  if (part.kind !== "arithmetic" && !isCondition(part)) {
    return (
      <span className="together">
        <Leaf {...props} />
        {options}
      </span>
    );
  }
  const side = (index: number, name: string) => <ValueBuilder {...child(part, index, onChange)} label={name} onRemove={() => onChange(without(part, index))} />;
  return (
    <span className="parts parts-group">
      {isCondition(part) ? (
        <ConditionBuilder part={part} onChange={onChange} />
      ) : (
        <>
          {side(0, "First value")}
          <Select className="chip chip-word" label="Operation" value={part.text ?? "+"} options={optionsOf(ARITHMETIC)} onChange={(text) => onChange({ ...part, text })} />
          {side(1, "Second value")}
        </>
      )}
      {options}
    </span>
  );
}

const [VISITED, SCRIPT] = ["(visited)", "(script)"];
const OTHER_SUBJECTS = [
  { value: VISITED, label: "A scene was visited", group: "Or ask whether" },
  { value: SCRIPT, label: "Some script is true", group: "Or ask whether" },
];

/** The usual question about a variable of a type. */
function testOf(name: string, type: string | undefined): Part {
  if (name === VISITED || name === SCRIPT) return { kind: name === VISITED ? "visited" : "raw", text: "" };
  const variable: Part = { kind: "variable", text: name };
  if (type !== "number" && type !== "text") return variable;
  return { kind: "compare", text: type === "number" ? ">=" : "==", parts: [variable, valueOfType(type)] };
}

/** One question: what it is about, how, and perhaps with what. */
function Test({ part, onChange }: Building) {
  const compared = part.kind === "compare";
  const subject = compared || part.kind === "not" ? (part.parts?.[0] ?? BLANK) : part;
  const relation = compared ? (part.text ?? "==") : part.kind === "not" ? "false" : "true";
  const setSubject = (next: Part) => onChange(subject === part ? next : { ...part, parts: part.parts?.with(0, next) });
  const relate = (text: string) => {
    if (text === "true" || text === "false") onChange(text === "true" ? subject : not(subject));
    else onChange({ kind: "compare", text, parts: [subject, (compared && part.parts?.[1]) || ONE] });
  };
  const choose = (name: string, type: string | undefined) => {
    const usual = testOf(name, type);
    const fits = subject.text && (compared ? usual.parts?.[1]?.kind === part.parts?.[1]?.kind : usual.kind === "variable");
    return fits ? setSubject({ kind: "variable", text: name }) : onChange(usual);
  };
  const relations = subject.kind === "visited" ? { true: "was visited", false: "was not visited" } : { true: "is true", false: "is false", ...COMPARISONS };
  return (
    <>
      {subject.kind === "variable" ? (
        <VariablePicker className="chip" label="About" value={subject.text} more={OTHER_SUBJECTS} onChange={choose} />
      ) : subject.kind === "visited" || subject.kind === "raw" ? (
        <Leaf label="Condition" part={subject} onChange={setSubject} />
      ) : (
        <ValueBuilder label="About" part={subject} onChange={setSubject} />
      )}
      {(subject.kind !== "variable" || subject.text) && <Select className="chip chip-word" label="Comparison" value={relation} options={optionsOf(relations)} onChange={relate} />}
      {compared && <ValueBuilder {...child(part, 1, onChange)} label="Compared with" />}
    </>
  );
}

const isGroup = (part: Part | undefined) => part?.kind === "and" || part?.kind === "or";

/** A condition: tests joined by and, or and not. */
export function ConditionBuilder({ part, onChange, onRemove, onJoin }: Building & { onJoin?: (kind: "and" | "or") => boolean }) {
  const negated = part.kind === "not" ? part.parts?.[0] : undefined;
  const join = (kind: "and" | "or") => {
    if (part.kind === kind) onChange({ kind, parts: [...(part.parts ?? []), BLANK] });
    else if (!onJoin?.(kind)) onChange({ kind, parts: [part, BLANK] });
  };
  const subject = part.kind === "compare" ? child(part, 0, onChange) : undefined;
  const items: MenuItem[] = [
    { label: "And…", run: () => join("and") },
    { label: "Or…", run: () => join("or") },
    { label: "The opposite", run: () => onChange(negated ?? not(part)) },
    ...(subject ? [{ label: "Calculate first", run: () => subject.onChange({ kind: "arithmetic", text: "+", parts: [subject.part, ONE] }) }] : []),
    { label: "Start again", run: () => onChange(BLANK) },
  ];
  const options = <Options label={isGroup(part) ? "Options for these conditions" : "Options for condition"} words={onJoin ? undefined : part.kind === "or" ? "or…" : "and…"} icon={Ellipsis} items={items} onRemove={onRemove} />;

  if (negated && isCondition(negated) && negated.kind !== "visited") {
    return (
      <>
        <span className="word">not</span>
        <span className="parts parts-group">
          <ConditionBuilder {...child(part, 0, onChange)} />
        </span>
        {options}
      </>
    );
  }
  if (!isGroup(part)) {
    return (
      <span className="parts">
        <Test part={part} onChange={onChange} />
        {options}
      </span>
    );
  }
  const parts = part.parts ?? [];
  // A test that is joined by the group's own word goes into the group.
  const joinAfter = (index: number) => (kind: "and" | "or") => {
    if (kind === part.kind) onChange({ kind, parts: parts.toSpliced(index + 1, 0, BLANK) });
    return kind === part.kind;
  };
  return (
    <>
      {parts.map((inner, i) => (
        <span key={i} className="parts">
          {i > 0 && <Select className="chip chip-join" label="Joined by" value={part.kind} options={JOINS} onChange={(kind) => onChange({ ...part, kind })} />}
          <span className={classes("parts", isGroup(inner) && "parts-group")}>
            <ConditionBuilder {...child(part, i, onChange)} onRemove={() => onChange(without(part, i))} onJoin={joinAfter(i)} />
          </span>
        </span>
      ))}
      {options}
    </>
  );
}

const JOINS: { value: Part["kind"]; label: string }[] = [
  { value: "and", label: "and" },
  { value: "or", label: "or" },
];
