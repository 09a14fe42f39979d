import { CircleAlert, LocateFixed, RotateCcw, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call, messageOf, useRevision, type Played } from "../api";
import { revision as latest } from "../api/client";
import { saved } from "../api/edit";
import { useProgress } from "../api/job";
import { ProblemList } from "../shell/Problems";
import { playFrom, playing, select, type Selection } from "../shell/state";
import { Badge, Button, Empty, IconButton, Spinner, toast, Toolbar } from "../ui";
import "./play.css";
import { Variables } from "./Variables";

/** Where the story stands, as internal/web/site/page/trial.js reports it. */
interface Report {
  file: string;
  line: number;
  variables: [string, string][];
}

/** The frame runs the game's own code, so what it sends is checked. */
function read(message: unknown): Report | string | undefined {
  try {
    const { file, line, variables, refused } = JSON.parse(String(message)) as Record<string, unknown>;
    if (typeof refused === "string") return refused;
    if (typeof file !== "string" || typeof line !== "number" || !Array.isArray(variables)) return undefined;
    return { file, line, variables: (variables as unknown[][]).map(([name, value]) => [String(name), String(value)]) };
  } catch {
    return undefined;
  }
}

function close() {
  playing.set(undefined);
}

/** Plays the game from one place. Give it a new key to start again. */
export function Player({ from }: { from: Selection }) {
  const [started, setStarted] = useState<Played & { revision: number }>();
  const [error, setError] = useState<string>();
  const [report, setReport] = useState<Report>();
  const frame = useRef<HTMLIFrameElement>(null);
  const progress = useProgress("play.progress", !started && error === undefined);
  const changed = useRevision() > (started?.revision ?? Infinity);

  useEffect(() => {
    const stopping = new AbortController();
    saved()
      .then(() => call("play.start", from, stopping.signal))
      .then(
        (answer) => setStarted({ ...answer, revision: latest.get() }),
        (failure) => stopping.signal.aborted || setError(messageOf(failure)),
      );
    return () => stopping.abort();
  }, [from]);
  useEffect(() => {
    const hear = (event: MessageEvent) => {
      const heard = event.source === frame.current?.contentWindow ? read(event.data) : undefined;
      if (typeof heard === "string") toast(heard, { kind: "error" });
      else if (heard) setReport(heard);
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);

  const here = report?.file ? { file: report.file, line: report.line } : undefined;
  const assign = (name: string, value: string) => started && frame.current?.contentWindow?.postMessage(`${name} = ${value}`, new URL(started.url).origin);
  return (
    <section className="panel player" aria-label="Player">
      <Toolbar label="Player controls">
        <h2>Playing</h2>
        {started?.guessed && (
          <Badge tone="warning" title="No way through the story was found to this line, so the variables may hold values that no player has.">
            No route here
          </Badge>
        )}
        <span className="spacer" />
        {changed && (
          <Button small kind="primary" onClick={() => playFrom(here ?? from)}>
            Take in changes
          </Button>
        )}
        <IconButton icon={LocateFixed} label="Select the line being played" disabled={!here} onClick={() => here && select(here)} />
        <IconButton icon={RotateCcw} label="Start again" onClick={() => playFrom(from)} />
        <IconButton icon={X} label="Close the player" onClick={close} />
      </Toolbar>
      {error !== undefined ? (
        <Empty icon={CircleAlert} title="The game could not be started">
          {error}
        </Empty>
      ) : started?.problems.length ? (
        <div className="panel-body">
          <p className="banner banner-danger">The game can be played once these are mended.</p>
          <ProblemList problems={started.problems} />
        </div>
      ) : (
        <>
          <div className="player-screen" style={{ aspectRatio: started?.shape ?? 16 / 9 }}>
            {started ? (
              <iframe
                ref={frame}
                title="Game"
                src={started.url}
                sandbox="allow-scripts allow-same-origin allow-downloads allow-popups"
                allow="autoplay; fullscreen; gamepad"
                onLoad={(event) => event.currentTarget.focus()}
              />
            ) : (
              <>
                <Spinner label="Starting the game" />
                <p role="status">{progress.at(-1)}</p>
              </>
            )}
          </div>
          <Variables variables={here && report?.variables} onAssign={assign} />
        </>
      )}
    </section>
  );
}
