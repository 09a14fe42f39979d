// The boxes and wires of a scene's chain.
import { BaseEdge, EdgeLabelRenderer, getSmoothStepPath, Handle, Position, type Edge, type EdgeProps, type Node, type NodeProps } from "@xyflow/react";
import { CircleAlert, Play, Plus } from "lucide-react";
import { createContext, memo, use } from "react";
import { below } from "../graph/Canvas";
import { titleOf } from "../graph/words";
import { lookOf } from "../scene/kinds";
import type { Fields, Slot } from "../scene/rows";
import { BLANK, CHANGES, partWords } from "../scene/words";
import { ImageThumb } from "../stage/pictures";
import { classes } from "../ui";
import type { Box, Wire } from "./chain";

export type StepNode = Node<{ box: Box; title: string; text: string; fault: string | undefined }, "step">;
export type StepEdge = Edge<{ wire: Wire; aimed: boolean; after: string }, "wire">;

/** Opens the menu of what may be added at a slot. */
export const AddAt = createContext<(at: { clientX: number; clientY: number }, slot: Slot) => void>(() => undefined);

/** What an item does, in a few words. */
export function summaryOf(fields: Fields): string {
  const joined = (...words: (string | false | undefined)[]) => words.filter(Boolean).join(" ");
  const { condition } = fields;
  switch (fields.kind) {
    case "scene":
    case "show":
    case "hide":
    case "with":
      return joined(fields.image, fields.at && `at ${fields.at}`, fields.with && (fields.kind === "with" || fields.image) && `with ${fields.with}`);
    case "play":
    case "voice":
      return fields.sound?.text ?? "";
    case "stop":
      return fields.channel ?? "";
    case "pause":
      return fields.seconds ? `${fields.seconds} seconds` : "Until a click";
    case "set":
      return fields.variable ? joined(fields.variable, CHANGES[fields.operator ?? "="] ?? fields.operator, partWords(fields.value ?? BLANK)) : "";
    case "if":
      return "Takes the first way that holds";
    case "branch":
      return condition ? `If ${partWords(condition)}` : "Otherwise";
    case "menu":
      return "The player picks one";
    case "choice":
      return joined(fields.text, condition && `(if ${partWords(condition)})`);
    case "jump":
    case "call":
      return titleOf(fields.target ?? "");
    case "return":
      return "Ends the story, or goes back to the caller";
    case "cutscene":
      return "Plays by itself";
    default:
      return fields.text ?? fields.name ?? "";
  }
}

export function handlesOf({ width, height }: Box): Node["handles"] {
  const port = (y: number) => ({ x: width / 2 - 6, y: y - 6, width: 12, height: 12 });
  return [
    { type: "target", position: Position.Top, ...port(0) },
    { type: "source", position: Position.Bottom, ...port(height) },
  ];
}

export const Step = memo(function Step({ data: { box, title, text, fault } }: NodeProps<StepNode>) {
  const { role, row, next } = box;
  const { icon, tone } = lookOf(row.fields);
  const Icon = role === "start" ? Play : icon;
  const { kind, image } = row.fields;
  const words = <span className={classes("step-text", !text && "muted")}>{text || "Not filled in yet"}</span>;
  const warning = fault !== undefined && <CircleAlert size={14} className="step-fault" role="img" aria-hidden={false} aria-label={fault} />;
  return (
    <div className={`step step-${role} step-of-${kind} tone-${tone}`} title={fault}>
      <Handle type="target" position={Position.Top} className="port port-quiet" isConnectableStart={false} />
      {role === "step" && (
        <>
          <header>
            <Icon size={14} aria-hidden />
            <span className="truncate spacer">{title}</span>
            {warning}
          </header>
          <div className="step-body">
            {words}
            {image && (kind === "scene" || kind === "show") && <ImageThumb name={image} size={96} alt="" className="step-picture" />}
          </div>
        </>
      )}
      {role !== "step" && role !== "join" && (
        <>
          {(role === "start" || role === "arm") && <Icon size={14} aria-hidden />}
          {words}
          {warning}
        </>
      )}
      <Handle type="source" position={Position.Bottom} className={classes("port", (!next || role === "join") && "port-quiet")} isConnectableStart={next !== undefined} isConnectableEnd={false} />
    </div>
  );
});

export const StepWire = memo(function StepWire({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<StepEdge>) {
  const addAt = use(AddAt);
  const slot = data?.wire.slot;
  const joins = data?.wire.to.role === "join";
  // Arms part just below their fork, and meet just above their join.
  const [path] = getSmoothStepPath({ sourceX, sourceY: sourceY - 6, targetX, targetY: targetY + 6, borderRadius: 12, offset: 0, centerY: joins ? targetY - 10 : undefined });
  return (
    <>
      <BaseEdge path={path} interactionWidth={0} />
      {slot && (
        <EdgeLabelRenderer>
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Add a node after ${data.after}`}
            aria-haspopup="menu"
            className={classes("step-add nodrag nopan", data.aimed && "step-aimed")}
            style={{ translate: `${sourceX - 9}px ${sourceY + 6}px` }}
            onClick={(event) => addAt(below(event.currentTarget), slot)}
          >
            <Plus size={12} aria-hidden />
          </button>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
