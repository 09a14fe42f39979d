import { CircleCheck, FolderOpen } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call, messageOf, type BuildResult, type ExportTarget } from "../api";
import { saved } from "../api/edit";
import { useProgress } from "../api/job";
import { ProblemList } from "../shell/Problems";
import { createStore, useStore } from "../store";
import { Button, Checkbox, Dialog, Spinner, toast } from "../ui";

const choices: { target: ExportTarget; label: string; hint: string }[] = [
  { target: "web", label: "Web", hint: "Plays in a browser. Upload the zip to any site that hosts games." },
  { target: "windows", label: "Windows", hint: "A program that players download and open." },
  { target: "mac", label: "macOS", hint: "An app for Apple and Intel processors." },
  { target: "linux", label: "Linux", hint: "A program for 64-bit PCs." },
];

const ticked = createStore<ExportTarget[]>(["web"]);

function showFolder() {
  call("build.show", {}).catch((failure: unknown) => toast(messageOf(failure), { kind: "error" }));
}

export function BuildDialog({ onClose }: { onClose: () => void }) {
  const targets = useStore(ticked);
  const [running, setRunning] = useState(false);
  const [result, setResult] = useState<BuildResult>();
  const [error, setError] = useState<string>();
  const progress = useProgress("build.progress", running);
  const stopping = useRef<AbortController>(null);
  useEffect(() => () => stopping.current?.abort(), []);

  const build = async () => {
    stopping.current = new AbortController();
    setRunning(true);
    setError(undefined);
    await saved();
    await call("build.run", { targets }, stopping.current.signal).then(setResult, (failure) => setError(messageOf(failure)));
    setRunning(false);
  };
  const done = (
    <Button kind="primary" type="submit">
      Done
    </Button>
  );

  if (running) {
    return (
      <Dialog key="running" title="Building" actions={<Button onClick={onClose}>Stop</Button>}>
        <p className="row" role="status">
          <Spinner label="Building" /> {progress.at(-1)?.trim() ?? "Checking the story"}
        </p>
      </Dialog>
    );
  }
  if (result?.problems.length) {
    return (
      <Dialog key="problems" title="Mend these first" wide onClose={onClose} onSubmit={onClose} actions={done}>
        <ProblemList problems={result.problems} onVisit={onClose} />
      </Dialog>
    );
  }
  if (result) {
    const buttons = (
      <>
        <Button icon={FolderOpen} onClick={showFolder}>
          Show the folder
        </Button>
        {done}
      </>
    );
    return (
      <Dialog key="result" title="Your game is ready" onClose={onClose} onSubmit={onClose} actions={buttons}>
        <p className="row">
          <CircleCheck size={18} className="is-good" aria-hidden />
          <span>
            It is in <code className="build-folder">{result.folder}</code>
          </span>
        </p>
        <p className="muted">Each zip there is ready to upload or to send to players. The folder beside it holds the same files.</p>
        <details open={result.log.some((line) => line.includes("warning"))}>
          <summary>Details</summary>
          <pre className="build-log">{[...result.log, "", result.report].join("\n").trim()}</pre>
        </details>
      </Dialog>
    );
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button kind="primary" type="submit" disabled={targets.length === 0}>
        Build
      </Button>
    </>
  );
  return (
    <Dialog title="Build the game" onClose={onClose} onSubmit={build} actions={actions}>
      <fieldset className="build-targets" aria-label="Build for">
        {choices.map(({ target, label, hint }) => (
          <div key={target}>
            <Checkbox label={label} checked={targets.includes(target)} onChange={(on) => ticked.set(on ? [...targets, target] : targets.filter((other) => other !== target))} />
            <p>{hint}</p>
          </div>
        ))}
      </fieldset>
      {error !== undefined && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
