import { Search } from "lucide-react";
import { useRef, useState, type ChangeEvent, type ComponentProps, type FocusEvent, type KeyboardEvent, type ReactNode } from "react";
import { classes } from "./classes";

/** A caption over one control, which takes its name from it. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className="field">
      <label>
        <span className="field-label">{label}</span>
        {children}
      </label>
      {hint && <span className="field-hint">{hint}</span>}
    </div>
  );
}

interface Committing<T> {
  value: T;
  /** Called on Enter or on leaving, if the text has changed. Return the edit's promise, so that a refused text goes away. */
  onCommit: (value: T) => unknown;
  /** The name of a control that is in no Field. */
  label?: string;
}

/** Holds what is being typed until it is committed, and then until the new value arrives. */
function useDraft<E extends HTMLInputElement | HTMLTextAreaElement>(
  { value, onCommit, label }: Committing<string>,
  own: { onBlur?: (event: FocusEvent<E>) => void; onKeyDown?: (event: KeyboardEvent<E>) => void; onChange?: (event: ChangeEvent<E>) => void },
) {
  const [draft, setDraft] = useState<{ text: string; sent: boolean }>();
  const [shown, setShown] = useState(value);
  const dirty = useRef(false);
  if (shown !== value) {
    setShown(value);
    if (draft?.sent) setDraft(undefined);
  }
  const commit = (text: string) => {
    if (!dirty.current) return;
    dirty.current = false;
    const sent = { text, sent: true };
    setDraft(text === value ? undefined : sent);
    if (text === value) return;
    const settle = () => setDraft((now) => (now === sent ? undefined : now));
    // A change that leaves the value as it was brings no new one.
    void Promise.resolve(onCommit(text)).finally(() => setTimeout(settle, 800));
  };
  return {
    "aria-label": label,
    "data-dirty": draft?.sent === false ? "" : undefined,
    value: draft?.text ?? value,
    onChange: (event: ChangeEvent<E>) => {
      dirty.current = true;
      setDraft({ text: event.target.value, sent: false });
      own.onChange?.(event);
    },
    onBlur: (event: FocusEvent<E>) => {
      commit(event.target.value);
      own.onBlur?.(event);
    },
    onKeyDown: (event: KeyboardEvent<E>) => {
      if (event.nativeEvent.isComposing) return;
      own.onKeyDown?.(event);
      if (event.defaultPrevented) return;
      if (event.key === "Enter" && (event.currentTarget instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) {
        commit(event.currentTarget.value);
      } else if (event.key === "Escape" && dirty.current) {
        event.preventDefault();
        dirty.current = false;
        setDraft(undefined);
      }
    },
  };
}

export function TextInput({ value, onCommit, label, className, ...rest }: Committing<string> & Omit<ComponentProps<"input">, "value">) {
  return <input className={classes("input", className)} autoComplete="off" {...rest} {...useDraft({ value, onCommit, label }, rest)} />;
}

/** Grows with its text. Enter makes a new line, and Ctrl+Enter commits. */
export function TextArea({ value, onCommit, label, className, ...rest }: Committing<string> & Omit<ComponentProps<"textarea">, "value">) {
  const draft = useDraft({ value, onCommit, label }, rest);
  return <textarea className={classes("input", className)} rows={draft.value.split("\n").length} {...rest} {...draft} />;
}

export function NumberInput({ value, onCommit, ...rest }: Omit<Committing<number>, "value"> & { value: number | undefined } & Omit<ComponentProps<"input">, "value">) {
  const commit = (text: string) => (text.trim() !== "" && Number.isFinite(Number(text)) ? onCommit(Number(text)) : undefined);
  return <TextInput type="number" step="any" {...rest} value={value === undefined ? "" : String(value)} onCommit={commit} />;
}

export function Checkbox({ label, checked, onChange, disabled }: { label: string; checked: boolean; onChange: (checked: boolean) => unknown; disabled?: boolean }) {
  // It shows the click at once, though the file has yet to change.
  const [asked, setAsked] = useState<boolean>();
  if (asked === checked) setAsked(undefined);
  const change = (wanted: boolean) => {
    setAsked(wanted);
    void Promise.resolve(onChange(wanted)).finally(() => setTimeout(() => setAsked(undefined), 800));
  };
  return (
    <label className="checkbox">
      <input type="checkbox" checked={asked ?? checked} disabled={disabled} onChange={(event) => change(event.target.checked)} />
      {label}
    </label>
  );
}

export interface Option<T extends string = string> {
  value: T;
  label: string;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => unknown;
  label?: string;
}

/** A choice among a few. A value that is not among them is shown as it is. */
export function Select<T extends string>({ value, options, onChange, label, className, ...rest }: SelectProps<T>) {
  const all = options.some((option) => option.value === value) ? options : [{ value, label: value }, ...options];
  return (
    <select className={classes("input", className)} aria-label={label} value={value} onChange={(event) => onChange(event.target.value as T)} {...rest}>
      {all.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function SearchBox({ label, value, onChange, ...rest }: { label: string; value: string; onChange: (value: string) => void } & Omit<ComponentProps<"input">, "value" | "onChange">) {
  return (
    <span className="search">
      <Search size={14} aria-hidden />
      <input type="search" className="input" aria-label={label} placeholder={label} value={value} onChange={(event) => onChange(event.target.value)} {...rest} />
    </span>
  );
}
