import { ChevronLeft, ChevronRight, Clapperboard, PackagePlus, Play } from "lucide-react";
import { useCallback, useState, type MouseEvent, type ReactNode, type RefCallback } from "react";
import type { Asset, Cue, Figure, SceneObject } from "../api";
import { DropZone } from "../assets/parts";
import { playFrom, select, useOverview, useSelection, useShortcut } from "../shell";
import { Badge, Button, Checkbox, Empty, IconButton, Spinner, Split, Toolbar, useContextMenu } from "../ui";
import { useActions, useWaiting } from "./actions";
import { Canvas } from "./Canvas";
import { Cues, goTo, sameCue } from "./Cues";
import { ActionDialog, EventDialog } from "./dialogs";
import { figureOf, isFree, screenObjectAt, subjectAt } from "./figures";
import { useFrame, type Shown } from "./frame";
import type { Placing, Point, Size } from "./geometry";
import { Layers } from "./Layers";
import { menuOf, objectItems, type Asking } from "./menus";
import { devicePixels } from "./pictures";
import { Shelf } from "./Shelf";
import { useLatest, useTurns, type Turns } from "./turns";
import "./stage.css";

/** Room round the picture for its handles. */
const margin = 32;

function useSize(): [Size | undefined, RefCallback<HTMLElement>] {
  const [size, setSize] = useState<Size>();
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, ref];
}

interface EditorProps {
  shown: Shown;
  busy: boolean;
  turns: Turns;
  follow: ReturnType<typeof useWaiting>[1];
  /** Holds the picture, and is as large as it may be. */
  frameIn: (picture: (width: number) => ReactNode) => ReactNode;
}

function Editor({ shown, busy, turns, follow, frameIn }: EditorProps) {
  const { frame } = shown;
  const selection = useSelection();
  const editable = !useOverview()?.foreign && !frame.stale;
  const [picked, setPicked] = useState<{ tag?: string; key?: string }>({});
  const [onward, setOnward] = useState(false);
  const [asking, setAsking] = useState<Asking>();
  const actions = useActions(shown, onward, follow, turns);
  const { menu, open } = useContextMenu();
  const chosen = editable ? figureOf(frame, picked.tag) : undefined;
  const chosenObject = editable ? frame.screenObjects.find((object) => object.key === picked.key) : undefined;
  const choose = (what: Figure | SceneObject | undefined) => turns.after(() => setPicked(what && "script" in what ? { tag: what.script.tag } : { key: what?.key }));

  // The list runs ahead of the picture, so that holding a key down steps quickly.
  const line = frame.cues.some((cue) => cue.file === selection.file && cue.line === selection.line) ? selection.line : frame.cue.line;
  const leads = frame.cues.find((cue) => cue.line === line)?.leads;
  const [before, after] = [frame.cues.findLast((cue) => cue.line < line), frame.cues.find((cue) => cue.line > line)];
  const latest = useLatest({
    frame,
    previous: before && (() => goTo(before)),
    next: after ? () => goTo(after) : leads ? () => select({ label: leads }) : undefined,
    stack: (step: 1 | -1) => chosen && isFree(chosen) && actions.stack(chosen, step)?.(),
  });
  const previous = () => turns.after(() => latest.current.previous?.());
  const next = () => turns.after(() => latest.current.next?.());
  useShortcut("PageUp", "Previous line", previous);
  useShortcut("PageDown", "Next line", next);
  useShortcut("]", "Bring the picture forward", () => turns.take(() => latest.current.stack(1)));
  useShortcut("[", "Send the picture backward", () => turns.take(() => latest.current.stack(-1)));
  useShortcut("Arrow keys", "Move the picture; with Shift, further");
  useShortcut("+", "Enlarge the picture; − shrinks it");
  useShortcut(".", "Turn the picture; a comma turns it back");

  const add = (asset: Asset, at?: Placing) => {
    if (asset.kind === "figure" || asset.kind === "object") turns.after(() => setPicked({ tag: asset.name.split(" ")[0] }));
    void actions.add(asset, at);
  };
  const chooseCue = (cue: Cue) => turns.after(() => goTo(sameCue(latest.current.frame, cue)));
  const menuOfObject = (object: SceneObject) => objectItems(undefined, object, actions, setAsking);
  const showMenu = (event: MouseEvent, at: Point) => {
    if (!editable) return;
    // The menu key has no pointer, and means what has the focus.
    const object = event.button !== 2 && (chosen ?? chosenObject) ? chosenObject : screenObjectAt(frame, at);
    if (object) {
      choose(object);
      return open(event, menuOfObject(object));
    }
    const subject = event.button !== 2 && chosen ? { figure: chosen, objects: [] } : subjectAt(frame, at);
    choose(subject?.figure);
    if (subject) open(event, menuOf(subject.figure, subject.objects, frame, actions, setAsking));
  };
  const Asker = asking?.about === "action" ? ActionDialog : EventDialog;
  const layers = editable && (
    <Layers
      frame={frame}
      chosen={chosen}
      chosenObject={chosenObject}
      onward={onward}
      actions={actions}
      menuOf={(figure) => menuOf(figure, [], frame, actions, setAsking)}
      menuOfObject={menuOfObject}
      onChoose={choose}
      onMenu={open}
    />
  );
  return (
    <Split name="the lines" side="left" size={250} pane={<Cues frame={frame} line={line} steps={{ ArrowUp: previous, ArrowDown: next }} onChoose={chooseCue} />}>
      <Split name="the layers" side="right" size={264} pane={layers}>
        <Split name="the library" side="bottom" size={196} pane={editable && <Shelf onAdd={add} onAddAs={(asset, kind) => void actions.add(asset, undefined, kind)} onButton={() => void actions.addButton()} />}>
          <Toolbar label="Stage editor">
            <IconButton icon={ChevronLeft} label="Previous line" disabled={!before} onClick={previous} />
            <IconButton icon={ChevronRight} label="Next line" disabled={!after && !leads} onClick={next} />
            <span className="muted truncate">Line {line}</span>
            {frame.stale ? (
              <Badge tone="danger" title="Mend the problems in the script to edit the stage again.">
                Before the error
              </Badge>
            ) : (
              frame.guessed && (
                <Badge tone="warning" title="Studio found no way to play to this line, so the picture may lack what earlier scenes would show.">
                  Best guess
                </Badge>
              )
            )}
            <span className="spacer" />
            {editable && (
              <span className="stage-scope" title="Leaves earlier lines as they are, and adds a line for each change.">
                <Checkbox label="From this line on" checked={onward} onChange={setOnward} />
              </span>
            )}
            {editable && (
              <Button icon={PackagePlus} onClick={() => void actions.savePrefab()}>
                Save as prefab
              </Button>
            )}
            <IconButton icon={Play} label="Play from this line" onClick={() => playFrom({ file: frame.cue.file, line })} />
          </Toolbar>
          {frameIn((width) => (
            <Canvas
              shown={shown}
              width={width}
              chosen={chosen}
              chosenObject={chosenObject}
              busy={busy || turns.waiting}
              turns={turns}
              editable={editable}
              onChoose={choose}
              onPlace={actions.put}
              onRemove={(figure) => void actions.remove(figure)}
              onMenu={showMenu}
              onDrop={({ asset }, at) => add(asset, at)}
            />
          ))}
          {menu}
          {asking && <Asker object={asking.object} onSet={(name, value) => actions.setAttribute(asking.object, name, value)} onClose={() => setAsking(undefined)} />}
        </Split>
      </Split>
    </Split>
  );
}

export function StageView() {
  const { file, line, label } = useSelection();
  const [room, ref] = useSize();
  const [waiting, follow] = useWaiting();
  const [aspect, setAspect] = useState(16 / 9);
  const width = room ? Math.max(Math.floor(Math.min(room.width - 2 * margin, (room.height - 2 * margin) * aspect)), 4 * margin) : 640;
  const request = line > 0 ? { file, line, label: "" } : { file: "", line: 0, label };
  const { shown, error, current } = useFrame(request, devicePixels(width / Math.min(aspect, 1)), waiting);
  const busy = !current || !room;
  const turns = useTurns(busy, waiting, busy && error !== undefined);
  if (!shown) {
    return error ? (
      <Empty icon={Clapperboard} title="There is no picture yet">
        {error}.
      </Empty>
    ) : (
      <div className="empty">
        <Spinner />
      </div>
    );
  }
  if (aspect !== shown.frame.width / shown.frame.height) setAspect(shown.frame.width / shown.frame.height);
  const frameIn = (picture: (width: number) => ReactNode) => (
    <div ref={ref} className="stage-room">
      {picture(width)}
    </div>
  );
  return (
    <DropZone>
      <Editor shown={shown} busy={busy} turns={turns} follow={follow} frameIn={frameIn} />
    </DropZone>
  );
}
