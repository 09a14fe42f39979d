import { useEffect, useRef, useState, type DragEvent, type KeyboardEvent, type MouseEvent, type PointerEvent } from "react";
import { resourceUrl, type Box, type Figure, type SceneObject } from "../api";
import { useStore } from "../store";
import { classes } from "../ui";
import { useParts, type Shown } from "./frame";
import { boundsOf, cornersOf, isStanding, motion, placingOf, positionOf, snapped, turned, zoomed, type Placing, type Point, type Size } from "./geometry";
import { figureAt, guardOf, isFree, screenObjectAt } from "./figures";
import { titleOfObject } from "./menus";
import { carried, type Carried } from "./Shelf";
import { useLatest, type Turns } from "./turns";

interface CanvasProps {
  shown: Shown;
  /** The width at which it is shown. */
  width: number;
  chosen: Figure | undefined;
  chosenObject: SceneObject | undefined;
  /** An edit or another line is on its way, and the picture is out of date. */
  busy: boolean;
  turns: Turns;
  editable: boolean;
  onChoose: (what: Figure | SceneObject | undefined) => void;
  /** Gives false if nothing changed. */
  onPlace: (figure: Figure, to: Placing) => Promise<boolean>;
  onRemove: (figure: Figure) => void;
  onMenu: (event: MouseEvent, at: Point) => void;
  onDrop: (what: Carried, at: Placing | undefined) => void;
}

type Grip = "move" | "scale" | "turn";

/** What is kept of an event until its turn comes. */
type Keys = Pick<KeyboardEvent, "key" | "shiftKey">;
type Pointing = Pick<PointerEvent, "shiftKey" | "altKey"> & { point: Point };

const nudgeKeys = /^(Arrow(Left|Right|Up|Down)|[-+=,.<>])$/;
const otherKeys = /^(Escape|Delete|Backspace)$/;

/** In pixels of the screen. */
const [snapReach, leastDrag, handleSide, turnReach] = [12, 3, 10, 28];

function pointsOf(points: Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** Where a key takes an image, if it is one that does. */
function nudged(placing: Placing, { key, shiftKey }: Keys, stage: Size): Placing | undefined {
  const step = shiftKey ? 10 : 2;
  const [x, y] = { ArrowLeft: [-step, 0], ArrowRight: [step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] }[key] ?? [];
  const zoom = { "+": 0.05, "=": 0.05, "-": -0.05 }[key];
  const turn = { ",": -1, ".": 1, "<": -15, ">": 15 }[key];
  if (x !== undefined && y !== undefined) return { ...placing, x: placing.x + x, y: placing.y + y };
  if (zoom) return zoomed(placing, placing.zoom + zoom, stage);
  return turn ? turned(placing, placing.rotate + turn) : undefined;
}

/** Lines along whatever a placing has snapped to, and words for where it is. */
function Guides({ placing, stage, unit, grip }: { placing: Placing; stage: Size; unit: number; grip: Grip }) {
  const position = positionOf(placing, stage);
  const x = position ? position.at.x * stage.width : placing.x === stage.width / 2 ? placing.x : undefined;
  const words = {
    move: position?.label ?? `${Math.round(placing.x)}, ${Math.round(placing.y)}`,
    scale: `${Math.round(placing.zoom * 100)}%`,
    turn: `${placing.rotate}°`,
  }[grip];
  const width = words.length * 7.5 + 20;
  return (
    <g className="stage-guides">
      {grip === "move" && x !== undefined && <line x1={x} x2={x} y1={0} y2={stage.height} />}
      {grip === "move" && isStanding(placing, stage) && <line x1={0} x2={stage.width} y1={stage.height} y2={stage.height} />}
      <g transform={`translate(${placing.x} ${placing.y}) scale(${unit})`}>
        <rect x={-width / 2} y={-13} width={width} height={26} rx={13} />
        <text>{words}</text>
      </g>
    </g>
  );
}

function Handles({ box, placed, stage, unit }: { box: Box; placed: DOMMatrix; stage: Size; unit: number }) {
  // Those of a small image stand clear of it, so that it can still be taken hold of.
  const least = 4 * handleSide * unit;
  const [wider, taller] = [Math.hypot(placed.a, placed.b) * box.width, Math.hypot(placed.c, placed.d) * box.height].map((side) => Math.max(1, least / (side || least)));
  const matrix = placed.scale(wider, taller, 1, box.width / 2, box.height / 2);
  const corners = cornersOf(box, matrix);
  const at = (x: number, y: number) => matrix.transformPoint({ x: x * box.width, y: y * box.height });
  const [top, middle] = [at(0.5, 0), at(0.5, 0.5)];
  const share = (turnReach * unit) / (Math.hypot(top.x - middle.x, top.y - middle.y) || 1);
  // A handle of an image that overhangs the stage stays within reach.
  const near = ({ x, y }: Point, margin: number) => ({ x: Math.min(Math.max(x, -margin), stage.width + margin), y: Math.min(Math.max(y, -margin), stage.height + margin) });
  const knob = near({ x: top.x + (top.x - middle.x) * share, y: top.y + (top.y - middle.y) * share }, turnReach * unit * 0.7);
  const [stem, side] = [near(top, 0), handleSide * unit];
  return (
    <g className="stage-handles">
      <polygon points={pointsOf(corners)} data-grip={wider !== 1 || taller !== 1 ? "move" : undefined} />
      <line x1={stem.x} y1={stem.y} x2={knob.x} y2={knob.y} />
      <circle data-grip="turn" role="img" aria-label="Turn handle" cx={knob.x} cy={knob.y} r={side * 0.6} />
      {corners.map((corner, i) => {
        const { x, y } = near(corner, 0);
        const cursor = (x - middle.x) * (y - middle.y) > 0 ? "nwse-resize" : "nesw-resize";
        return <rect key={i} data-grip="scale" role="img" aria-label="Size handle" x={x - side / 2} y={y - side / 2} width={side} height={side} rx={side / 5} style={{ cursor }} />;
      })}
    </g>
  );
}

/** The engine's picture, with handles over it. Its coordinates are the stage's. */
export function Canvas({ shown, width, chosen, chosenObject, busy, turns, editable, onChoose, onPlace, onRemove, onMenu, onDrop }: CanvasProps) {
  const stage = shown.frame;
  const unit = stage.width / width;
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<{ grip: Grip; figure: Figure; from: Point; to?: Placing }>(undefined);
  const pending = useRef<{ timer: number; to: Placing; finish: () => Promise<void> }>(undefined);
  // While the button is down. Moves that wait for their turn count as one, the last.
  const pointer = useRef<{ waiting?: Pointing }>(undefined);
  // A draft stands until the picture that shows its edit takes the place of the one that it is on.
  const [latest, setDraft] = useState<{ on: Shown; tag: string; to: Placing; grip?: Grip }>();
  const [hovered, setHovered] = useState<string>();
  const [landing, setLanding] = useState<Placing>();
  const cargo = useStore(carried);
  const draft = latest?.on === shown && latest.tag === chosen?.script.tag ? latest : undefined;
  const movable = editable && chosen !== undefined && isFree(chosen);
  const parts = useParts(shown, movable ? chosen.script.tag : undefined);
  useEffect(() => () => void pending.current?.finish(), []);

  const pointOf = (event: MouseEvent): Point => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
  const commit = async (figure: Figure, to: Placing) => {
    setDraft({ on: shown, tag: figure.script.tag, to });
    if (!(await onPlace(figure, to))) setDraft(undefined);
  };
  const dropPending = () => {
    if (!pending.current) return;
    clearTimeout(pending.current.timer);
    turns.hold();
    pending.current = undefined;
  };

  const press = (from: Point, grip: Grip | undefined) => {
    const object = grip ? undefined : screenObjectAt(stage, from);
    const figure = object ? undefined : grip ? chosen : figureAt(stage, from, chosen);
    onChoose(object ?? figure);
    drag.current = figure && editable ? { grip: grip ?? "move", figure, from } : undefined;
  };
  const move = ({ point, ...event }: Pointing) => {
    if (!drag.current) return;
    const { grip, figure, from } = drag.current;
    if (!drag.current.to && Math.hypot(point.x - from.x, point.y - from.y) < leastDrag * unit) return;
    const was = placingOf(figure);
    let to: Placing;
    if (grip === "move") {
      const [dx, dy] = [point.x - from.x, point.y - from.y];
      const level = Math.abs(dx) > Math.abs(dy);
      to = { ...was, x: was.x + (event.shiftKey && !level ? 0 : dx), y: was.y + (event.shiftKey && level ? 0 : dy) };
      if (!event.altKey) to = snapped(to, stage, snapReach * unit);
    } else if (grip === "scale") {
      const foot = isStanding(was, stage) && from.y < was.y ? stage.height : was.y;
      const zoom = (was.zoom * Math.hypot(point.x - was.x, point.y - foot)) / Math.hypot(from.x - was.x, from.y - foot);
      to = zoomed(was, Math.abs(zoom - 1) < 0.03 && !event.altKey ? 1 : zoom, stage);
    } else {
      const degrees = was.rotate + ((Math.atan2(point.y - was.y, point.x - was.x) - Math.atan2(from.y - was.y, from.x - was.x)) * 180) / Math.PI;
      const step = event.shiftKey ? 15 : 90;
      const round = Math.round(degrees / step) * step;
      to = turned(was, event.shiftKey || (Math.abs(round - degrees) < 3 && !event.altKey) ? round : degrees);
    }
    drag.current.to = to;
    setDraft({ on: shown, tag: figure.script.tag, to, grip });
  };
  const release = () => {
    const { figure, to } = drag.current ?? {};
    drag.current = undefined;
    if (figure && to) void commit(figure, to);
  };
  const cancel = () => {
    dropPending();
    drag.current = undefined;
    setDraft(undefined);
  };
  const type = (event: Keys) => {
    const to = chosen && nudged(pending.current?.to ?? placingOf(chosen), event, stage);
    if (event.key === "Escape") {
      if (drag.current ?? pending.current) cancel();
      else onChoose(undefined);
    } else if (movable && !to) {
      onRemove(chosen);
    } else if (movable && to) {
      // Keys that come close together are one edit.
      dropPending();
      const finish = () => {
        dropPending();
        return commit(chosen, to);
      };
      pending.current = { to, finish, timer: window.setTimeout(() => void finish(), 400) };
      turns.hold(finish);
      setDraft({ on: shown, tag: chosen.script.tag, to });
    }
  };

  const inTurn = useLatest({ press, move, release, cancel, type });
  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0) return;
    const [from, grip] = [pointOf(event), (event.target as SVGElement).dataset.grip as Grip | undefined];
    pointer.current = {};
    event.currentTarget.setPointerCapture(event.pointerId);
    void turns.take(() => inTurn.current.press(from, grip));
  };
  const onPointerMove = (event: PointerEvent) => {
    const [down, point] = [pointer.current, pointOf(event)];
    if (!down) return setHovered(screenObjectAt(stage, point) ? undefined : figureAt(stage, point, chosen)?.script.tag);
    const queued = down.waiting !== undefined;
    down.waiting = { point, shiftKey: event.shiftKey, altKey: event.altKey };
    if (queued) return;
    void turns.take(() => {
      if (down.waiting) inTurn.current.move(down.waiting);
      down.waiting = undefined;
    });
  };
  const letGo = (how: "release" | "cancel") => {
    if (pointer.current) void turns.take(() => inTurn.current[how]());
    pointer.current = undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey } = event;
    const nudges = nudgeKeys.test(key);
    if (!(nudges || otherKeys.test(key)) || !(chosen ?? chosenObject ?? turns.waiting) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    void turns.take(() => inTurn.current.type({ key, shiftKey }), nudges || key === "Escape");
  };

  const landingAt = (event: DragEvent) => {
    const { x, y } = pointOf(event);
    return (size: Size | undefined) => size && snapped({ ...size, x, y, zoom: 1, rotate: 0, mirrored: false }, stage, event.altKey ? 0 : 3 * snapReach * unit);
  };
  const over = (event: DragEvent) => {
    if (!cargo || !editable) return;
    event.preventDefault();
    setLanding(landingAt(event)(cargo.size));
  };
  const drop = (event: DragEvent) => {
    if (!cargo) return;
    event.preventDefault();
    setLanding(undefined);
    void Promise.resolve(cargo.measured).then(landingAt(event)).then((at) => onDrop(cargo, at));
  };

  const moved = chosen && draft ? motion(placingOf(chosen), draft.to) : new DOMMatrix();
  const whole = { width: stage.width, height: stage.height, preserveAspectRatio: "none" };
  const hover = stage.figures.find((figure) => figure.script.tag === hovered && figure !== chosen);
  return (
    <svg
      ref={svg}
      role="application"
      aria-label="Stage"
      aria-busy={busy}
      tabIndex={-1}
      className={classes("stage-canvas", editable && hovered !== undefined && "stage-movable", cargo && "stage-awaiting")}
      viewBox={`0 0 ${stage.width} ${stage.height}`}
      width={width}
      height={stage.height / unit}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={() => letGo("release")}
      onPointerCancel={() => letGo("cancel")}
      onPointerLeave={() => setHovered(undefined)}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => onMenu(event, pointOf(event))}
      onDragOver={over}
      onDragLeave={() => setLanding(undefined)}
      onDrop={drop}
    >
      <svg width={stage.width} height={stage.height} className="stage-picture">
        <image {...whole} href={shown.src} />
        {parts && chosen && (
          <g visibility={draft ? "visible" : "hidden"}>
            <image {...whole} href={parts.behind} />
            <image {...boundsOf(cornersOf(chosen.box))} preserveAspectRatio="none" transform={moved.toString()} href={parts.moving} />
            <image {...whole} href={parts.ahead} />
          </g>
        )}
        {cargo && landing && (
          <image
            href={resourceUrl("stage.image", { name: cargo.asset.name, size: Math.ceil(Math.max(landing.width, landing.height) / unit) })}
            opacity={0.8}
            x={landing.x - landing.width / 2}
            y={landing.y - landing.height / 2}
            width={landing.width}
            height={landing.height}
          />
        )}
        {stage.figures.map(
          (figure) =>
            !guardOf(figure).hidden && (
              <polygon
                key={figure.script.tag}
                role="button"
                aria-label={figure.name}
                aria-pressed={figure === chosen}
                tabIndex={0}
                className={classes("stage-figure", figure === hover && "stage-hovered", figure === chosen && !movable && "stage-fixed")}
                points={pointsOf(cornersOf(figure.box))}
                onFocus={(event) => event.currentTarget.matches(":focus-visible") && onChoose(figure)}
              />
            ),
        )}
        {stage.screenObjects.map((object) => (
          <polygon
            key={object.key}
            role="button"
            aria-label={titleOfObject(object)}
            aria-pressed={object === chosenObject}
            className={classes("stage-figure", object === chosenObject && "stage-fixed")}
            points={pointsOf(cornersOf(object.box))}
          />
        ))}
      </svg>
      {stage.figures.length === 0 && !["say", "menu"].includes(stage.cue.kind) && !landing && (
        <text className="stage-bare" x={stage.width / 2} y={stage.height / 2} fontSize={14 * unit}>
          {editable ? "Drag a background here to begin" : "Nothing is on stage at this line"}
        </text>
      )}
      {movable && <Handles box={chosen.box} placed={moved.multiply(new DOMMatrix(chosen.box.matrix))} stage={stage} unit={unit} />}
      {draft?.grip && <Guides placing={draft.to} stage={stage} unit={unit} grip={draft.grip} />}
      {cargo && landing && <Guides placing={landing} stage={stage} unit={unit} grip="move" />}
    </svg>
  );
}
