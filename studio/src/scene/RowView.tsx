import { ArrowUpRight, CircleAlert, GripVertical, Ellipsis, Play, Plus, TriangleAlert } from "lucide-react";
import { createContext, memo, useContext, useSyncExternalStore, type MouseEvent } from "react";
import { titleOf } from "../graph/words";
import { select } from "../shell";
import type { Store } from "../store";
import { Button, classes, IconButton } from "../ui";
import { drag } from "./drag";
import { ChoiceCondition, ItemFields, Speaker, With, type Filling } from "./fields";
import { blankBranch, blankChoice, blankElse, blankLine, lookOf } from "./kinds";
import { usePalette } from "./pickers";
import { endOf, holdsLines, isElse, ROOT, update, type Row } from "./rows";
import type { Typist } from "./typist";

export interface Note {
  message: string;
  error: boolean;
  dismiss?: () => void;
}

/** What the rows of one editor share. It is the same object while the editor lasts. */
export interface Sheet {
  typist: Typist;
  marks: Store<{ selected?: number; notes: ReadonlyMap<number, Note[]> }>;
  enter: (key: number) => void;
  play: (key: number) => void;
  rowMenu: (key: number, event: MouseEvent) => void;
  addMenu: (field: HTMLElement) => void;
}

export const SheetContext = createContext<Sheet | undefined>(undefined);

function useSheet(): Sheet {
  const sheet = useContext(SheetContext);
  if (!sheet) throw new Error("A row needs its editor.");
  return sheet;
}

/** Tints the text tags and the variables of a line, from behind its text. */
function Marks({ text }: { text: string }) {
  const { variables } = usePalette();
  const pieces = text.split(/((?<!\{)\{\/?[a-z]+(?:=[^{}]*)?\}|(?<!\[)\[[^[\]]+\])/);
  const mark = (piece: string, i: number) => {
    if (piece.startsWith("{")) return <mark key={i}>{piece}</mark>;
    return variables.some(({ name }) => piece === `[${name}]`) ? <mark key={i} className="prose-variable">{piece}</mark> : piece;
  };
  return (
    <div aria-hidden className="prose-marks">
      {pieces.map((piece, i) => (i % 2 ? mark(piece, i) : piece))}
    </div>
  );
}

function Words({ row, label, placeholder }: { row: Row; label: string; placeholder: string }) {
  const { typist, addMenu } = useSheet();
  const text = row.fields.text ?? "";
  return (
    <div className="prose">
      {row.fields.kind !== "comment" && /[[{]/.test(text) && <Marks text={text} />}
      <div aria-hidden>{`${text}\u200b`}</div>
      <textarea
        rows={1}
        dir="auto"
        aria-label={label}
        placeholder={placeholder}
        data-stop={row.key}
        value={text}
        onChange={(event) => typist.type(row.key, event.target)}
        onPaste={(event) => typist.paste(row.key, event)}
        onKeyDown={(event) => {
          if (event.key !== "/" || text || row.fields.kind !== "say") return typist.press(row.key, event);
          event.preventDefault();
          addMenu(event.currentTarget);
        }}
      />
    </div>
  );
}

function Content({ row, first, inMenu }: { row: Row; first: boolean; inMenu: boolean }) {
  const { typist } = useSheet();
  const { fields } = row;
  const filling: Filling = { fields, onChange: (changes, typing) => typist.draft.change((root) => update(root, row.key, changes), typing) };
  const { name, icon: Icon } = lookOf(fields);
  switch (fields.kind) {
    case "say":
      return (
        <>
          <Speaker {...filling} />
          <div className="line-main">
            <Words row={row} label="Line" placeholder={inMenu ? "Said while the player chooses" : "Write a line, or type / for an action"} />
            {fields.with !== undefined && <With {...filling} />}
          </div>
        </>
      );
    case "choice":
    case "comment":
      return (
        <>
          <Icon size={15} className="line-bullet" aria-hidden />
          <div className="line-main">
            <Words row={row} label={name} placeholder={fields.kind === "choice" ? "What the player can choose" : "A note that players never see"} />
            <ChoiceCondition {...filling} />
          </div>
        </>
      );
    case "branch":
      return (
        <>
          <span className="line-if">{isElse(row) ? "Otherwise" : first ? "If" : "Or else if"}</span>
          <ItemFields {...filling} />
        </>
      );
    default:
      return (
        <>
          <span className="line-kind">
            <Icon size={15} aria-hidden />
            {name}
          </span>
          <ItemFields {...filling} />
          {fields.target && <IconButton small icon={ArrowUpRight} label={`Open ${titleOf(fields.target)}`} onClick={() => select({ label: fields.target })} />}
        </>
      );
  }
}

/** The buttons at the foot of a block, which add to it. */
function Foot({ row }: { row: Row }) {
  const { typist } = useSheet();
  const button = (label: string, make: () => Row, index = row.body.length) => (
    <Button small kind="quiet" icon={Plus} onClick={() => typist.add(make(), { parent: row.key, index })}>
      {label}
    </Button>
  );
  const hasElse = row.body.some(isElse);
  const { kind } = row.fields;
  if (holdsLines(kind) && row.body.length > 0 && row.key !== ROOT) return null;
  return (
    <div className="block-foot">
      {holdsLines(kind) && button(row.key === ROOT ? "Add a line" : "What happens then", blankLine, endOf(row).index)}
      {kind === "menu" && button("Add a choice", blankChoice)}
      {kind === "menu" && !row.body.some((arm) => arm.fields.kind === "say") && button("Add a question", blankLine, 0)}
      {kind === "if" && button("Add a condition", blankBranch, row.body.length - (hasElse ? 1 : 0))}
      {kind === "if" && !hasElse && button("Add otherwise", blankElse)}
    </div>
  );
}

export function Block({ row }: { row: Row }) {
  const { kind } = row.fields;
  return (
    <div className={`block block-${row.key === ROOT ? "scene" : kind}`} data-block={row.key}>
      {row.body.map((child, i) => (
        <RowView key={child.key} row={child} first={i === 0 && kind === "if"} inMenu={kind === "menu"} />
      ))}
      <Foot row={row} />
    </div>
  );
}

const RowView = memo(function RowView({ row, first, inMenu }: { row: Row; first: boolean; inMenu: boolean }) {
  const sheet = useSheet();
  const { key, fields } = row;
  const selected = useSyncExternalStore(sheet.marks.subscribe, () => sheet.marks.get().selected === key);
  const notes = useSyncExternalStore(sheet.marks.subscribe, () => sheet.marks.get().notes.get(key));
  const { name, tone } = lookOf(fields);
  const more = fields.more?.replace(/^if_changed$/, "unless it is playing already").replace(/^length (\d+)$/, "up to $1 letters");
  const typed = fields.kind === "say" || fields.kind === "choice" || fields.kind === "comment";
  const label = isElse(row) ? "Otherwise" : typed && fields.text ? `${name}: ${fields.text}` : name;
  // Popovers and dialogs are within a row for React, but not on the page.
  const own = (event: { currentTarget: Element; target: EventTarget }) => event.currentTarget.contains(event.target as Node);
  return (
    <div role="group" aria-label={label} className={`item tone-${tone}`} data-row={key}>
      <div
        className={classes("line", `line-${fields.kind === "if" ? "fork" : fields.kind}`, selected && "line-selected")}
        tabIndex={typed ? undefined : -1}
        data-stop={typed ? undefined : key}
        onKeyDown={typed ? undefined : (event) => sheet.typist.press(key, event)}
        onFocus={(event) => own(event) && sheet.enter(key)}
        onContextMenu={(event) => own(event) && !(event.target instanceof HTMLTextAreaElement) && sheet.rowMenu(key, event)}
      >
        <span className="line-grip" title="Drag to move" onPointerDown={(event) => drag(sheet.typist, key, event)}>
          <GripVertical size={14} aria-hidden />
        </span>
        <Content row={row} first={first} inMenu={inMenu} />
        <span className="line-tools">
          <IconButton small icon={Play} tabIndex={-1} label="Play from here" onClick={() => sheet.play(key)} />
          <IconButton small icon={Ellipsis} label="Line actions" aria-haspopup="menu" onClick={(event) => sheet.rowMenu(key, event)} />
        </span>
      </div>
      {(more ?? fields.comment) && <code className={classes("line-extra", more !== fields.more && "line-plain")}>{[more, fields.comment && `# ${fields.comment}`].filter(Boolean).join("  ")}</code>}
      {notes?.map(({ message, error, dismiss }, i) => (
        <p key={i} role="note" className={classes("line-note", error && "line-error")}>
          {error ? <CircleAlert size={14} aria-hidden /> : <TriangleAlert size={14} aria-hidden />}
          <span>{message}</span>
          {dismiss && (
            <Button small kind="quiet" onClick={dismiss}>
              Dismiss
            </Button>
          )}
        </p>
      ))}
      {(holdsLines(fields.kind) || fields.kind === "menu" || fields.kind === "if") && <Block row={row} />}
    </div>
  );
});
