import { Check, CircleCheck, CircleX, TriangleAlert, X } from "lucide-react";
import { messageOf, useQuery, type Problem } from "../api";
import { connected } from "../api/client";
import { saving } from "../api/edit";
import { counted } from "../graph/words";
import { useStore } from "../store";
import { Empty, IconButton, Panel } from "../ui";
import { select, showView, useSelection, view } from "./state";

const mostListed = 500;

/** Goes to where a problem can be mended. */
export function visit({ file, line, error }: Problem) {
  if (!file) return;
  if (line === 0) return showView("assets");
  select({ file, line });
  // A line that cannot be read has no form.
  if (error || !["story", "nodes"].includes(view.get())) showView("script");
}

export function ProblemList({ problems, onVisit }: { problems: Problem[]; onVisit?: () => void }) {
  const sorted = problems.toSorted((a, b) => Number(b.error) - Number(a.error));
  const choose = (problem: Problem) => {
    onVisit?.();
    visit(problem);
  };
  return (
    <div className="problems">
      {sorted.slice(0, mostListed).map((problem, i) => (
        <button key={i} type="button" className="list-item" title={problem.code} onClick={() => choose(problem)}>
          {problem.error ? <CircleX size={15} className="is-error" aria-label="Error" /> : <TriangleAlert size={15} className="is-warning" aria-label="Warning" />}
          <span className="spacer">{messageOf(problem.message)}</span>
          <span className="muted">{problem.line > 0 ? `${problem.file}:${problem.line}` : problem.file}</span>
        </button>
      ))}
      {problems.length > mostListed && <p className="list-item muted">And {problems.length - mostListed} more.</p>}
    </div>
  );
}

export function Problems({ onClose }: { onClose: () => void }) {
  const problems = useQuery("project.problems", {}).data;
  return (
    <Panel title="Problems" flush actions={<IconButton icon={X} label="Close the problems" onClick={onClose} />}>
      {problems?.length === 0 ? <Empty icon={CircleCheck} title="Nothing is wrong" /> : <ProblemList problems={problems ?? []} />}
    </Panel>
  );
}

export function StatusBar({ open, onToggle }: { open: boolean; onToggle: () => void }) {
  const problems = useQuery("project.problems", {}).data;
  const errors = problems?.filter((problem) => problem.error).length ?? 0;
  const warnings = (problems?.length ?? 0) - errors;
  const { file, line } = useSelection();
  const busy = useStore(saving) > 0;
  const online = useStore(connected);
  return (
    <footer className="status-bar">
      <button type="button" className="row" aria-expanded={open} onClick={onToggle}>
        {problems?.length === 0 && (
          <>
            <CircleCheck size={14} className="is-good" aria-hidden /> No problems
          </>
        )}
        {errors > 0 && (
          <>
            <CircleX size={14} className="is-error" aria-hidden /> {counted(errors, "error")}{" "}
          </>
        )}
        {warnings > 0 && (
          <>
            <TriangleAlert size={14} className="is-warning" aria-hidden /> {counted(warnings, "warning")}
          </>
        )}
      </button>
      <span className="spacer" />
      {file && <span className="truncate">{`${file}, line ${line}`}</span>}
      <span className="row status-saved">
        {online && !busy && <Check size={14} aria-hidden />}
        {!online ? "Stopped" : busy ? "Saving…" : "Saved"}
      </span>
    </footer>
  );
}
