import { Braces, CornerDownRight, GitFork, Image, ListTree, Music, type LucideIcon } from "lucide-react";
import { Fragment, useLayoutEffect, useRef, type KeyboardEvent } from "react";
import { useQuery, type Cue, type StageFrame } from "../api";
import { titleOf } from "../graph/words";
import { select } from "../shell";
import { Picker, Toolbar } from "../ui";

const icons: Record<string, LucideIcon | undefined> = { picture: Image, sound: Music, menu: ListTree, branch: GitFork, way: CornerDownRight, other: Braces };

export function goTo({ file, line }: Pick<Cue, "file" | "line">) {
  select({ file, line });
}

/** The same line in a later picture, where an edit may have moved it. */
export function sameCue({ cues }: StageFrame, cue: Cue): Cue {
  const alike = cues.filter(({ who, text }) => who === cue.who && text === cue.text);
  return alike.toSorted((a, b) => Math.abs(a.line - cue.line) - Math.abs(b.line - cue.line))[0] ?? cue;
}

interface Props {
  frame: StageFrame;
  line: number;
  steps: Record<string, (() => void) | undefined>;
  onChoose: (cue: Cue) => void;
}

/** The lines of the scene that is shown, to step through. */
export function Cues({ frame, line, steps, onChoose }: Props) {
  const labels = useQuery("form.palette", {}).data?.labels ?? [];
  const current = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    current.current?.scrollIntoView({ block: "nearest" });
    if (current.current?.parentElement?.contains(document.activeElement)) current.current.focus();
  }, [line, frame.label]);
  const columns = [...new Set(frame.cues.map(({ column }) => column))].toSorted((a, b) => a - b);
  const step = (event: KeyboardEvent) => {
    if (event.key in steps) event.preventDefault();
    steps[event.key]?.();
  };
  return (
    <section className="fill" aria-label="Lines">
      <Toolbar label="Scene">
        <Picker label="Scene" className="spacer" value={frame.label} options={labels.map((label) => ({ value: label, label: titleOf(label) }))} onChange={(label) => select({ label })} />
      </Toolbar>
      <div className="stage-cues" onKeyDown={step}>
        {frame.cues.map((cue) => {
          const Icon = icons[cue.kind];
          const on = cue.line === line;
          const marginLeft = 14 * Math.min(columns.indexOf(cue.column), 4);
          return (
            <Fragment key={cue.line}>
              {cue.under && (
                <h3 className="stage-arm truncate" style={{ marginLeft }} title={cue.under}>
                  {cue.under}
                </h3>
              )}
              <button
                ref={on ? current : undefined}
                type="button"
                className="list-item stage-cue"
                style={{ marginLeft, width: `calc(100% - ${marginLeft}px)` }}
                aria-current={on}
                tabIndex={on ? 0 : -1}
                onClick={() => onChoose(cue)}
              >
                {Icon && <Icon size={14} aria-hidden />}
                <span className={Icon && "stage-action"}>
                  {cue.who && <b>{cue.who} </b>}
                  {cue.leads ? cue.text.replace(cue.leads, titleOf) : cue.text}
                </span>
              </button>
            </Fragment>
          );
        })}
        {frame.cues.length === 0 && <p className="muted">This scene has no lines yet.</p>}
      </div>
    </section>
  );
}
