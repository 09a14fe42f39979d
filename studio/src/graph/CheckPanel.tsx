import { Panel } from "@xyflow/react";
import { CircleAlert, CircleCheck, Flag, TriangleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call, type Answers, type Checked, type Walked } from "../api";
import { messageOf } from "../api/client";
import { select } from "../shell";
import { Button, IconButton, Spinner, toast } from "../ui";
import { counted, useTitles } from "./words";

interface Props {
  /** Differs whenever the story's shape does. */
  shape: string;
  checked: Checked | undefined;
  walked: Walked | undefined;
  onChecked: (checked: Checked | undefined) => void;
  onWalked: (walked: Walked | undefined) => void;
  onClose: () => void;
}

const [BRIEF, LONG] = [10, 120];

/** Plays every route for as long as it is open, and then lights up the one that is picked. */
export function CheckPanel({ shape, checked, walked, onChecked, onWalked, onClose }: Props) {
  const [run, setRun] = useState({ seconds: BRIEF, shape });
  const [error, setError] = useState<string>();
  const [picked, setPicked] = useState<Answers>();
  const nameOf = useTitles();
  const changed = run.shape !== shape;
  if (changed && picked) setPicked(undefined);
  useEffect(() => {
    const stop = new AbortController();
    call("graph.check", { seconds: run.seconds }, stop.signal).then(onChecked, (failure: unknown) => stop.signal.aborted || setError(messageOf(failure)));
    return () => {
      stop.abort();
      onChecked(undefined);
    };
  }, [run, onChecked]);
  useEffect(() => {
    if (!picked) return undefined;
    const stop = new AbortController();
    call("graph.route", picked, stop.signal).then(onWalked, (failure: unknown) => stop.signal.aborted || toast(messageOf(failure), { kind: "error" }));
    return () => {
      stop.abort();
      onWalked(undefined);
    };
  }, [picked, onWalked]);
  const again = (seconds: number) => {
    setError(undefined);
    setPicked(undefined);
    setRun({ seconds, shape });
  };
  const steps = (answers: Answers | null) =>
    answers === picked &&
    walked &&
    (walked.choices.length === 0 ? (
      <p className="check-steps">There is nothing to choose on the way.</p>
    ) : (
      <ol className="check-steps" aria-label="Choices on the way">
        {walked.choices.map((choice, i) => (
          <li key={i}>{choice.trim() || "…"}</li>
        ))}
      </ol>
    ));
  return (
    <Panel position="top-right" className="floating check nowheel" role="region" aria-label="Routes">
      <header>
        <h2>Routes</h2>
        <IconButton small icon={X} label="Close routes" onClick={onClose} />
      </header>
      {error !== undefined && <p className="check-error" role="alert">{error}</p>}
      {error === undefined && !checked && (
        <div className="row">
          <Spinner label="Playing every route" />
          <span className="spacer">Playing every route…</span>
          <Button small onClick={onClose}>Cancel</Button>
        </div>
      )}
      {checked && (
        <div className="check-results">
          <p className="check-summary" role="status">
            {checked.doubts.length === 0 ? <CircleCheck size={15} className="check-good" aria-hidden /> : <TriangleAlert size={15} className="check-warning" aria-hidden />}
            <span>
              {checked.doubts.length === 0 ? "Every route was played." : `Some routes were not played: ${checked.doubts[0] ?? ""}.`} {checked.reached.toLocaleString()} of {counted(checked.lines, "line")} reached.
            </span>
          </p>
          <h3 className="caption">{counted(checked.endings.length, "ending")}</h3>
          {checked.endings.map(({ scene, answers }) => (
            <div key={scene}>
              <button type="button" className="check-item" aria-pressed={answers === picked} disabled={changed} onClick={() => setPicked(answers === picked ? undefined : answers)}>
                <Flag size={14} aria-hidden />
                {nameOf(scene)}
              </button>
              {steps(answers)}
            </div>
          ))}
          {checked.findings.length > 0 && <h3 className="caption">Found in play</h3>}
          {checked.findings.map(({ problem, answers }, i) => {
            const show = () => {
              setPicked(answers ?? undefined);
              if (problem.line > 0) select({ file: problem.file, line: problem.line });
            };
            return (
              <div key={i}>
                <button type="button" className="check-item" aria-pressed={answers === picked} disabled={changed} onClick={show}>
                  {problem.error ? <CircleAlert size={14} className="check-error" aria-hidden /> : <TriangleAlert size={14} className="check-warning" aria-hidden />}
                  {messageOf(problem.message)}
                </button>
                {steps(answers)}
              </div>
            );
          })}
        </div>
      )}
      {(checked ?? error) !== undefined && (
        <footer>
          <span className="muted spacer">{changed && "The story has changed."}</span>
          {checked?.timedOut && !changed && <Button small onClick={() => again(LONG)}>Search longer</Button>}
          <Button small kind={changed ? "primary" : "plain"} onClick={() => again(BRIEF)}>Check again</Button>
        </footer>
      )}
    </Panel>
  );
}
