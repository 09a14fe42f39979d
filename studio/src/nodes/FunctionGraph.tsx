import { Handle, Position, ReactFlowProvider, useViewportStore, type Edge, type FinalConnectionState, type Node, type NodeProps } from "@xyflow/react";
import { Ampersand, Calculator, Code, Ellipsis, Equal, Footprints, Hash, Plus, Slash, Split, ToggleLeft, Trash2, Type, Unlink, Variable, type LucideIcon } from "lucide-react";
import { createContext, use, useEffect, useMemo, useState, type KeyboardEvent } from "react";
import type { EditPart as Part } from "../api";
import { useCamera } from "../graph/camera";
import { below, Canvas, pointOf } from "../graph/Canvas";
import { around } from "../graph/geometry";
import { Leaf } from "../scene/builder";
import { isComplete } from "../scene/steps";
import { ARITHMETIC, BLANK, COMPARISONS, optionsOf, partWords } from "../scene/words";
import { Badge, classes, IconButton, MenuButton, Select, Toolbar, useContextMenu, type MenuItem } from "../ui";
import { boxesOf, canWire, idOf, pathOf, put, remove, RESULT, SOCKET, through, unwire, wire, type Bench, type PartBox, type Path } from "./wiring";

const two = [BLANK, BLANK];

const PARTS: Record<Part["kind"], { name: string; icon: LucideIcon; fresh: Omit<Part, "kind"> }> = {
  variable: { name: "Variable", icon: Variable, fresh: { text: "" } },
  number: { name: "Number", icon: Hash, fresh: { text: "0" } },
  text: { name: "Text", icon: Type, fresh: { text: "" } },
  constant: { name: "True or false", icon: ToggleLeft, fresh: { text: "True" } },
  visited: { name: "Scene visited", icon: Footprints, fresh: { text: "" } },
  raw: { name: "Script", icon: Code, fresh: { text: "" } },
  compare: { name: "Compare", icon: Equal, fresh: { text: "==", parts: two } },
  and: { name: "And", icon: Ampersand, fresh: { parts: two } },
  or: { name: "Or", icon: Split, fresh: { parts: two } },
  not: { name: "Not", icon: Slash, fresh: { parts: [BLANK] } },
  arithmetic: { name: "Arithmetic", icon: Calculator, fresh: { text: "+", parts: two } },
};

function partItems(run: (part: Part) => void, operatorsOnly = false): MenuItem[] {
  const items = (operators: boolean) =>
    Object.entries(PARTS)
      .filter(([, { fresh }]) => operators === (fresh.parts !== undefined))
      .map(([kind, { name, icon, fresh }]) => ({ label: name, icon, run: () => run({ kind: kind as Part["kind"], ...fresh }) }));
  return operatorsOnly ? items(true) : [...items(false), "separator", ...items(true)];
}

type At = { clientX: number; clientY: number };

interface Tools {
  set: (path: Path, part: Part) => void;
  boxMenu: (at: At, path: Path) => void;
  socketMenu: (at: At, socket: Path) => void;
}

const Toolbox = createContext<Tools | undefined>(undefined);

type PartNode = Node<{ box: PartBox }, "part">;
type ResultNode = Node<{ title: string; fed: boolean }, "result">;

function Socket({ path, name, fed }: { path: Path; name: string; fed: boolean }) {
  const tools = use(Toolbox);
  return (
    <div className={classes("socket", !fed && "socket-empty")} style={{ height: SOCKET }}>
      <Handle id={idOf(path)} type="target" position={Position.Left} className="port" />
      <button type="button" className="truncate" aria-haspopup="menu" onClick={(event) => tools?.socketMenu(below(event.currentTarget), path)}>
        {name}
      </button>
    </div>
  );
}

function PartCard({ data: { box } }: NodeProps<PartNode>) {
  const tools = use(Toolbox);
  const { path, part, sockets } = box;
  const { name, icon: Icon } = PARTS[part.kind];
  const operators = part.kind === "compare" ? COMPARISONS : part.kind === "arithmetic" && ARITHMETIC;
  const nameOf = (i: number) => (i === part.parts?.length ? "One more…" : operators ? (i === 0 ? "Left" : "Right") : sockets.length > 1 ? `Condition ${i + 1}` : "Condition");
  return (
    <div className={classes("step", part.parts ? "tone-orange" : "tone-teal", path[0] !== 0 && "step-loose")}>
      <header>
        <Icon size={14} aria-hidden />
        <span className="spacer">{name}</span>
        <IconButton small icon={Ellipsis} label={`Actions for ${name}`} onClick={(event) => tools?.boxMenu(below(event.currentTarget), path)} />
      </header>
      {(operators || !part.parts) && (
        <div className="part-field nodrag nopan">
          {operators ? <Select label="Operator" value={part.text ?? ""} options={optionsOf(operators)} onChange={(text) => tools?.set(path, { ...part, text })} /> : <Leaf part={part} onChange={(leaf) => tools?.set(path, leaf)} />}
        </div>
      )}
      {sockets.map((fed, i) => (
        <Socket key={i} path={[...path, i]} name={nameOf(i)} fed={fed} />
      ))}
      <Handle type="source" position={Position.Right} className="port" />
    </div>
  );
}

function ResultCard({ data: { title, fed } }: NodeProps<ResultNode>) {
  return (
    <div className="step step-result tone-accent">
      <header>Result</header>
      <Socket path={RESULT} name={title} fed={fed} />
    </div>
  );
}

const nodeTypes = { part: PartCard, result: ResultCard };

function nodeOf(box: PartBox): PartNode {
  const { path, part, sockets, x, y, width, height } = box;
  const port = (left: number, top: number) => ({ x: left - 6, y: top - 6, width: 12, height: 12 });
  const inlets = sockets.map((_, i) => ({ id: idOf([...path, i]), type: "target" as const, position: Position.Left, ...port(0, height - 4 - (sockets.length - i - 0.5) * SOCKET) }));
  return {
    id: idOf(path),
    type: "part",
    position: { x, y },
    width,
    height,
    handles: [{ type: "source", position: Position.Right, ...port(width, height / 2) }, ...inlets],
    ariaLabel: `${PARTS[part.kind].name}: ${partWords(part)}`,
    data: { box },
  };
}

interface Props {
  /** What the result is for, such as "Offered if". */
  title: string;
  part: Part;
  onChange: (part: Part) => void;
}

/** A condition or a value as wired boxes. What is not wired to the result is not in the script. */
export function FunctionGraph(props: Props) {
  return (
    <ReactFlowProvider>
      <Wiring {...props} />
    </ReactFlowProvider>
  );
}

function Wiring({ title, part, onChange }: Props) {
  const [loose, setLoose] = useState<Bench>([]);
  const [picked, setPicked] = useState<string>();
  const [camera, { menu, open }] = [useCamera(), useContextMenu()];
  const bench = useMemo(() => [part, ...loose], [part, loose]);
  const boxes = useMemo(() => boxesOf(bench), [bench]);
  const change = ([result = BLANK, ...rest]: Bench) => {
    setLoose(rest);
    if (result !== part) onChange(result);
  };
  const reshape = (next: Bench) => {
    setPicked(undefined);
    change(next);
  };

  const last = boxes.find(({ path }) => idOf(path) === idOf(RESULT));
  const result = { x: 0, y: -44, width: 168, height: 60 };
  const nodes: (PartNode | ResultNode)[] = [
    ...boxes.map((box) => ({ ...nodeOf(box), selected: picked === idOf(box.path) })),
    {
      id: "result",
      type: "result",
      position: result,
      width: result.width,
      height: result.height,
      handles: [{ id: idOf(RESULT), type: "target", position: Position.Left, x: -6, y: 38, width: 12, height: 12 }],
      ariaLabel: "Result",
      data: { title, fed: last !== undefined },
    },
  ];
  const edges = boxes
    .filter((box) => box.path.length > 1 || box === last)
    .map(({ path }): Edge => ({ id: `wire ${idOf(path)}`, source: idOf(path), target: idOf(path.slice(0, -1)) || "result", targetHandle: idOf(path), selected: picked === `wire ${idOf(path)}` }));

  const { x, y, width, height } = around([result, ...boxes]);
  const room = useViewportStore((view) => view.width * view.height);
  useEffect(() => {
    if (room > 0) camera.fit({ x, y, width, height }, false);
  }, [camera, room, x, y, width, height]);

  const isLoose = (path: Path) => path.length === 1 && path[0] !== 0;
  const tools: Tools = {
    set: (path, next) => change(put(bench, path, next)),
    boxMenu: (at, path) =>
      open(at, [
        { label: "Pass through", icon: Plus, items: partItems((operator) => reshape(through(bench, path, operator)), true) },
        { label: "Disconnect", icon: Unlink, disabled: isLoose(path), run: () => reshape(unwire(bench, path)) },
        { label: "Delete", icon: Trash2, hint: "Delete", danger: true, run: () => reshape(remove(bench, path)) },
      ]),
    socketMenu: (at, socket) => {
      const spare = loose.flatMap((tree, i) => (canWire([i + 1], socket) ? [{ label: partWords(tree), icon: PARTS[tree.kind].icon, run: () => reshape(wire(bench, [i + 1], socket)) }] : []));
      open(at, [...spare, ...(spare.length > 0 ? ["separator" as const] : []), ...partItems((fresh) => reshape(wire([...bench, fresh], [bench.length], socket)))]);
    },
  };

  const dropWire = (event: MouseEvent | TouchEvent, { isValid, fromHandle }: FinalConnectionState) => {
    const at = pointOf(event);
    if (isValid || !fromHandle || !document.elementFromPoint(at.x, at.y)?.matches(".react-flow__pane")) return;
    if (fromHandle.type === "target") tools.socketMenu(at, pathOf(fromHandle.id ?? ""));
    else open(at, partItems((operator) => reshape(through(bench, pathOf(fromHandle.nodeId), operator)), true));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    const id = target.matches(".react-flow__node-part") ? target.dataset.id : picked;
    if (!id || target.matches("input, select, textarea") || (event.key !== "Delete" && event.key !== "Backspace")) return;
    event.preventDefault();
    reshape(id.startsWith("wire ") ? unwire(bench, pathOf(id.slice("wire ".length))) : remove(bench, pathOf(id)));
  };
  const addLoose = partItems((fresh) => change([...bench, fresh]));

  return (
    <section className="fill nodes" aria-label="Function graph">
      <Toolbar label="Function graph tools">
        <MenuButton small icon={Plus} items={addLoose}>Add a part</MenuButton>
        <span className="truncate">
          <span className="muted">{title}</span> {partWords(part)}
        </span>
        <span className="spacer" />
        {!isComplete(part) ? <Badge tone="warning">Not saved until every socket is filled</Badge> : loose.length > 0 && <Badge>Loose parts are not saved</Badge>}
      </Toolbar>
      <Toolbox value={tools}>
        <Canvas<PartNode | ResultNode, Edge>
          tabIndex={-1}
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          nodesDraggable={false}
          minZoom={0.2}
          connectionRadius={32}
          onFit={() => camera.fit({ x, y, width, height })}
          isValidConnection={({ source, targetHandle }) => canWire(pathOf(source), pathOf(targetHandle ?? ""))}
          onConnect={({ source, targetHandle }) => reshape(wire(bench, pathOf(source), pathOf(targetHandle ?? "")))}
          onConnectEnd={dropWire}
          onKeyDown={onKeyDown}
          onNodeClick={(_, node) => setPicked(node.type === "part" ? node.id : undefined)}
          onEdgeClick={(_, edge) => setPicked(edge.id)}
          onPaneClick={() => setPicked(undefined)}
          onNodeContextMenu={(event, node) => {
            event.preventDefault();
            if (node.type === "part") tools.boxMenu(event, pathOf(node.id));
          }}
          onEdgeContextMenu={(event, edge) => open(event, [{ label: "Disconnect", icon: Unlink, run: () => reshape(unwire(bench, pathOf(edge.source))) }])}
          onPaneContextMenu={(event) => open(event, addLoose)}
        />
      </Toolbox>
      {menu}
    </section>
  );
}
