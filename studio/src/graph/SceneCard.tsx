import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { ArrowRight, CircleAlert, CircleHelp, CornerDownLeft, CornerDownRight, Ellipsis, Flag, GitBranch, MousePointerClick, Plus, Repeat2, TriangleAlert, Zap } from "lucide-react";
import { createContext, memo, use, type MouseEvent } from "react";
import { messageOf, type Card, type CardExit, type CardSize, type Problem } from "../api";
import { ScenePicture } from "../stage/pictures";
import { Badge, classes, IconButton } from "../ui";
import { below } from "./Canvas";
import { INLET, outletOf } from "./geometry";
import { captionOf, counted, endOf, type Namer } from "./words";

export type SceneNode = Node<{ card: Card; isStart: boolean; problems: readonly Problem[]; taken?: readonly number[] }, "scene">;

type At = { clientX: number; clientY: number };

/** What every card is told. */
export interface CardContext {
  size: CardSize;
  /** Each picture costs a run of the engine, so a crowd of small cards goes without. */
  pictures: boolean;
  editable: boolean;
  nameOf: Namer;
  cardMenu: (at: At, card: Card) => void;
  exitMenu: (at: At, card: Card, exit: CardExit) => void;
  connect: (card: Card) => void;
}

export const Cards = createContext<CardContext | undefined>(undefined);

/** The handle from which a wire makes one more exit. */
export const NEW_EXIT = "new";

export function handlesOf(card: Card, size: CardSize): Node["handles"] {
  const at = (x: number, y: number, side = 12) => ({ x: x - side / 2, y: y - side / 2, width: side, height: side });
  return [
    { type: "target", position: Position.Left, ...at(0, INLET) },
    { id: NEW_EXIT, type: "source", position: Position.Right, ...at(size.width, INLET, 20) },
    ...card.exits.map((_, i) => ({ id: String(i), type: "source" as const, position: Position.Right, ...at(size.width, outletOf(i, size)) })),
  ];
}

function iconOf({ kind, leads, runsOn }: CardExit) {
  if (kind !== "next") return { choice: MousePointerClick, branch: GitBranch, call: Repeat2, action: Zap }[kind];
  if (leads === "label") return runsOn ? CornerDownRight : ArrowRight;
  return leads === "ending" ? Flag : leads === "return" ? CornerDownLeft : CircleHelp;
}

function Findings({ problems }: { problems: readonly Problem[] }) {
  const error = problems.some((problem) => problem.error);
  const Icon = error ? CircleAlert : TriangleAlert;
  return (
    <Badge tone={error ? "danger" : "warning"} title={problems.slice(0, 8).map((problem) => messageOf(problem.message)).join("\n")}>
      <Icon size={12} role="img" aria-hidden={false} aria-label={counted(problems.length, "problem")} />
      {problems.length}
    </Badge>
  );
}

export const SceneCard = memo(function SceneCard({ data: { card, isStart, problems, taken } }: NodeProps<SceneNode>) {
  const context = use(Cards);
  if (!context) return null;
  const { size, editable, nameOf } = context;
  const title = nameOf(card.name);
  const alone = (run: (event: MouseEvent) => void) => (event: MouseEvent) => {
    event.stopPropagation();
    run(event);
  };
  return (
    <div className={classes("card", card.unreachable && "card-unreachable")}>
      <div className="card-head" style={{ height: size.head }}>
        <div className="card-picture">{context.pictures && <ScenePicture label={card.name} width={240} alt="" />}</div>
        <div className="card-badges">
          {isStart && <Badge tone="good">Start</Badge>}
          {card.unreachable && <Badge title="No route leads here">Unreachable</Badge>}
          <span className="spacer" />
          {problems.length > 0 && <Findings problems={problems} />}
        </div>
        <div className="card-title">
          <h3 className="truncate" title={`${title}, ${counted(card.words, "word")}`}>
            {title}
          </h3>
          <IconButton small icon={Ellipsis} className="nodrag card-more" label={`Actions for ${title}`} onClick={alone((event) => context.cardMenu(below(event.currentTarget), card))} />
        </div>
        <p className="card-opening truncate">{card.opening || "No lines yet"}</p>
      </div>
      <Handle type="target" position={Position.Left} className="port port-in" style={{ top: INLET }} isConnectableStart={false} />
      <Handle id={NEW_EXIT} type="source" position={Position.Right} className="port port-new" style={{ top: INLET }} isConnectableStart={editable} isConnectableEnd={false} title="Drag to a scene, or click, to add a way out" onClick={alone(() => context.connect(card))}>
        <Plus size={12} aria-hidden />
      </Handle>
      {card.exits.map((exit, i) => {
        const [Icon, caption, end] = [iconOf(exit), captionOf(exit), endOf(exit, nameOf)];
        const whole = [caption, exit.kind === "choice" && exit.condition && `if ${exit.condition}`].filter(Boolean).join(", ");
        const open = alone((event) => {
          event.preventDefault();
          context.exitMenu(below(event.currentTarget), card, exit);
        });
        return (
          <div key={i} className={classes(`exit way-${exit.kind} exit-${exit.leads}`, exit.unreachable && "exit-unreachable", taken?.includes(i) && "exit-taken")} style={{ height: size.row }}>
            <button type="button" aria-haspopup="menu" aria-label={whole ? `${whole}: ${end}` : end} title={whole ? `${whole} → ${end}` : end} onClick={open} onContextMenu={open}>
              <Icon size={13} aria-hidden />
              {caption && <span className="exit-caption truncate">{caption}</span>}
              <span className="exit-end truncate">{end}</span>
            </button>
            <Handle id={String(i)} type="source" position={Position.Right} className="port" isConnectableStart={editable && exit.ref !== undefined} isConnectableEnd={false} />
          </div>
        );
      })}
    </div>
  );
});
