import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { createStore, useStore } from "../store";
import { Button, IconButton } from "./Button";
import { classes } from "./classes";
import { Field } from "./fields";

interface DialogProps {
  title: string;
  /** Without it, the dialog can be left only by one of its actions. */
  onClose?: () => void;
  /** Called by Enter in a field, and by a Button with type="submit". */
  onSubmit?: () => unknown;
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>(".dialog-body :is(input, textarea, select)") ?? dialog?.querySelector<HTMLElement>("[type=submit]");
    // Otherwise no button has the focus, which a key meant for something else would press.
    (first ?? dialog)?.focus();
    if (first instanceof HTMLInputElement) first.select();
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      className={classes("dialog nokey", wide && "dialog-wide")}
      tabIndex={-1}
      aria-labelledby={id}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key !== "Escape" || event.defaultPrevented) return;
        event.preventDefault();
        onClose?.();
      }}
      onCancel={(event) => {
        // A file input's cancel event arrives here too.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose?.();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <header>
          <h2 id={id}>{title}</h2>
          {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
        </header>
        <div className="dialog-body">{children}</div>
        {actions && <footer>{actions}</footer>}
      </form>
    </dialog>,
    document.getElementById("root") ?? document.body,
  );
}

interface Question {
  title: string;
  message?: ReactNode;
  /** The words on the button that agrees, such as "Delete". */
  action: string;
  danger?: boolean;
}

interface Prompt extends Question {
  label: string;
  value?: string;
  placeholder?: string;
}

type Asked = (Question | Prompt) & { id: number; answer: (text: string | undefined) => void };

const questions = createStore<Asked[]>([]);
let count = 0;

function ask(question: Question | Prompt): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (text: string | undefined) => {
      questions.set(questions.get().slice(1));
      resolve(text);
    };
    questions.set([...questions.get(), { ...question, id: count++, answer }]);
  });
}

export async function confirm(question: Question): Promise<boolean> {
  return (await ask(question)) !== undefined;
}

/** Asks for a line of text that is not empty. It gives undefined on Cancel. */
export function prompt(question: Prompt): Promise<string | undefined> {
  return ask(question);
}

function Asking({ asked }: { asked: Asked }) {
  const field = "label" in asked ? asked : undefined;
  const [text, setText] = useState(field?.value ?? "");
  const cancel = () => asked.answer(undefined);
  const actions = (
    <>
      <Button onClick={cancel}>Cancel</Button>
      <Button type="submit" kind={asked.danger ? "danger" : "primary"} disabled={field && !text.trim()}>
        {asked.action}
      </Button>
    </>
  );
  return (
    <Dialog title={asked.title} onClose={cancel} onSubmit={() => asked.answer(text.trim())} actions={actions}>
      {asked.message && <div className="dialog-message">{asked.message}</div>}
      {field && (
        <Field label={field.label}>
          <input className="input" value={text} placeholder={field.placeholder} onChange={(event) => setText(event.target.value)} />
        </Field>
      )}
    </Dialog>
  );
}

/** Shows what `confirm` and `prompt` ask. The shell renders it once. */
export function Dialogs() {
  const asked = useStore(questions)[0];
  return asked && <Asking key={asked.id} asked={asked} />;
}
