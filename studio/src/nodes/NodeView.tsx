import { ReactFlowProvider, useReactFlow, useViewportStore, type FinalConnectionState, type XYPosition } from "@xyflow/react";
import { ArrowDown, ArrowUp, Copy, CornerDownRight, GitFork, MousePointer2, Play, Plus, Trash2, Workflow } from "lucide-react";
import { useCallback, useEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { useQuery } from "../api";
import { messageOf } from "../api/client";
import { useCamera } from "../graph/camera";
import { ARROWS, below, Canvas, focusNode, pointOf } from "../graph/Canvas";
import { READABLE } from "../graph/following";
import { around, centreOf, neighbour, overlap, padded } from "../graph/geometry";
import { titleOf } from "../graph/words";
import { useDraft } from "../scene/draft";
import { ItemFields } from "../scene/fields";
import { ADDABLE, blankBranch, blankChoice, blankElse, lookOf } from "../scene/kinds";
import { LabelPicker, usePalette } from "../scene/pickers";
import { copyOf, endOf, find, insert, isElse, move, remove, ROOT, slotsFor, update, type Fields, type Row, type Slot } from "../scene/rows";
import { BLANK, CHANGES } from "../scene/words";
import { playFrom, select, useSelection, useShortcut } from "../shell";
import { picks } from "../shell/state";
import { ScenePicture } from "../stage/pictures";
import { useStore } from "../store";
import { Button, Empty, IconButton, MenuButton, Panel, Spinner, Split, toast, Toolbar, useContextMenu, type MenuItem } from "../ui";
import { chainOf, type Box } from "./chain";
import { FunctionGraph } from "./FunctionGraph";
import "./nodes.css";
import { AddAt, handlesOf, Step, StepWire, summaryOf, type StepEdge, type StepNode } from "./Step";

const nodeTypes = { step: Step };
const edgeTypes = { wire: StepWire };

export function NodeView() {
  const { label } = useSelection();
  return label ? (
    <ReactFlowProvider key={label}>
      <Chain name={label} />
    </ReactFlowProvider>
  ) : (
    <NoScene />
  );
}

const ScenePicker = ({ name }: { name: string }) => <LabelPicker value={name} onChange={(label) => select({ label })} />;

function NoScene() {
  return (
    <Empty icon={Workflow} title="Choose a scene" action={<ScenePicker name="" />}>
      A scene opens here as a chain of nodes, with its conditions as wired parts.
    </Empty>
  );
}

/** The expression that an item has or may have, as the function graph shows it. */
function expressionOf(fields: Fields): { field: "value" | "condition"; title: string } | undefined {
  if (fields.kind === "set") return { field: "value", title: `${fields.variable || "The variable"} ${CHANGES[fields.operator ?? "="] ?? fields.operator ?? ""}` };
  if (fields.condition) return { field: "condition", title: fields.kind === "choice" ? "Offered if" : "Taken if" };
  return undefined;
}

const isRow = (box: Box) => box.role === "step" || box.role === "arm";
const same = (a: Slot, b: Slot | undefined) => a.parent === b?.parent && a.index === b.index;

function Chain({ name }: { name: string }) {
  const { draft, root, lines, refused, loaded, missing } = useDraft(name);
  const [selection, pick] = [useSelection(), useStore(picks)];
  const { speakers } = usePalette();
  const problems = useQuery("project.problems", {}).data;
  const [flow, camera, { menu, open }] = [useReactFlow(), useCamera(), useContextMenu()];
  const pane = useRef<HTMLDivElement>(null);
  const { boxes, wires } = useMemo(() => chainOf(root), [root]);
  const [dragged, setDragged] = useState<{ id: string; position: XYPosition; aim: Slot | undefined }>();

  // A row is chosen by its key, which lasts while lines shift, and is kept in step with the selected line.
  const [chosen, setChosen] = useState<{ key?: number }>({});
  const current = boxes.find((box) => isRow(box) && box.row.key === chosen.key);
  const ref = current && lines.get(current.row.key)?.ref;
  const [heard, setHeard] = useState<number>();
  if (loaded && heard !== pick) {
    setHeard(pick);
    const there = boxes.findLast((box) => isRow(box) && lines.get(box.row.key)?.ref.line === selection.line);
    if (there && ref?.line !== selection.line) setChosen({ key: there.row.key });
  }
  const [file, line] = [ref?.file, ref?.line];
  useEffect(() => {
    if (file) select({ file, line, label: name });
  }, [file, line, name]);

  const nodes = useMemo(
    () =>
      boxes.map((box): StepNode => {
        const { id, role, row, x, y, width, height } = box;
        const { speaker } = row.fields;
        const at = lines.get(row.key)?.ref;
        const title = row.fields.kind === "say" ? (speakers.find((known) => known.id === speaker)?.name || speaker || "Narrator") : lookOf(row.fields).name;
        const text = { start: titleOf(name), otherwise: "Otherwise", join: "The ways meet", end: "On to whatever follows" }[role as string] ?? summaryOf(row.fields);
        // An if begins on the line of its first branch, which is where a finding belongs.
        const found = row.fields.kind === "if" ? undefined : problems?.find((problem) => problem.file === at?.file && problem.line === at.line);
        const fault = isRow(box) ? (refused.get(row.key) ?? found?.message) : undefined;
        const ariaLabel = role === "step" ? `${title}: ${text}` : text;
        return { id, type: "step", position: { x, y }, width, height, handles: handlesOf(box), selected: box === current, draggable: role === "step", focusable: isRow(box), ariaRole: "group", ariaLabel, data: { box, title, text, fault } };
      }),
    [boxes, current, lines, name, problems, refused, speakers],
  );
  const aim = dragged?.aim;
  const edges = useMemo(() => {
    const names = new Map(nodes.map(({ id, ariaLabel }) => [id, ariaLabel]));
    return wires.map((wire): StepEdge => {
      const data = { wire, aimed: aim !== undefined && same(aim, wire.slot), after: names.get(wire.from.id) ?? "" };
      return { id: `${wire.from.id}>${wire.to.id}`, type: "wire", source: wire.from.id, target: wire.to.id, selectable: false, data };
    });
  }, [nodes, wires, aim]);

  const [width, height] = [useViewportStore((view) => view.width), useViewportStore((view) => view.height)];
  const [x, y] = [current?.x, current?.y];
  const placed = useRef(false);
  useEffect(() => {
    if (width === 0 || !loaded) return;
    if (!placed.current) void flow.setViewport({ x: width / 2, y: 28, zoom: 1 });
    placed.current = true;
    if (x !== undefined && y !== undefined) camera.reveal({ x, y, width: 248, height: 90 }, READABLE);
  }, [flow, camera, loaded, width, height, x, y]);

  const add = useCallback(
    (slot: Slot, row: Row) => {
      flushSync(() => {
        draft.change((now) => insert(now, slot, [row]));
        setChosen({ key: (row.body[0] ?? row).key });
      });
      pane.current?.querySelector<HTMLElement>(".node-fields :is(textarea, input)")?.focus();
    },
    [draft],
  );
  const chapter = lines.get(ROOT)?.ref.file ?? "";
  const addItems = useCallback((slot: Slot): MenuItem[] => ADDABLE.filter(({ fits }) => fits(chapter)).map(({ name: label, icon, make }) => ({ label, icon, run: () => add(slot, make()) })), [add, chapter]);
  const addAt = useCallback((at: { clientX: number; clientY: number }, slot: Slot) => open(at, addItems(slot)), [open, addItems]);

  if (missing) return <NoScene />;
  if (!loaded) return <Spinner label="Reading the scene" />;

  const choose = (box: Box | undefined) => {
    setChosen({ key: box?.row.key });
    focusNode(pane.current, box?.id);
  };
  /** Where a node goes that is added to a box: after it, unless the story leaves there. */
  const slotAfter = (box: Box): Slot => {
    const at = find(root, box.row.key);
    const join = boxes.find((other) => other.role === "join" && other.row === box.row);
    return box.next ?? join?.next ?? (at && slotsFor(root, box.row.key).length > 0 && box.role === "step" ? { parent: at.parent, index: at.index } : endOf(root));
  };
  const shifted = ({ row }: Box, by: number) => {
    const slots = slotsFor(root, row.key);
    return slots[slots.findIndex((slot) => same(slot, find(root, row.key))) + by];
  };
  const moveTo = ({ row }: Box, slot: Slot | undefined) => slot && draft.change((now) => move(now, row.key, slot));
  const discard = (box: Box) => {
    draft.change((now) => remove(now, box.row.key));
    choose(wires.find((wire) => wire.to === box && isRow(wire.from))?.from);
  };
  /** What may be added to the menu or the if that a box is, or is an arm of. */
  const armItems = (box: Box) => {
    const fork = box.role === "arm" ? find(root, find(root, box.row.key)?.parent ?? 0)?.row : box.row;
    if (!fork) return [];
    const arm = (label: string, make: () => Row, index = fork.body.filter((row) => !isElse(row)).length) => ({ label, icon: Plus, run: () => add({ parent: fork.key, index }, make()) });
    const guard = { label: "Offer only if…", icon: GitFork, run: () => draft.change((now) => update(now, box.row.key, { condition: BLANK })) };
    if (fork.fields.kind === "menu") return [...(box.role === "arm" && !box.row.fields.condition ? [guard] : []), arm("Add a choice", blankChoice)];
    return fork.fields.kind === "if" ? [arm("Add a condition", blankBranch), ...(fork.body.some(isElse) ? [] : [arm("Add an otherwise", blankElse)])] : [];
  };
  const itemsOf = (box: Box): MenuItem[] => {
    const [at, place] = [find(root, box.row.key), lines.get(box.row.key)?.ref];
    const [earlier, later] = [shifted(box, -1), shifted(box, 1)];
    return [
      { label: "Add a node", icon: Plus, hint: "N", items: addItems(slotAfter(box)) },
      ...armItems(box),
      "separator",
      { label: "Play from here", icon: Play, disabled: !place, run: () => playFrom({ file: place?.file, line: place?.line }) },
      { label: "Move earlier", icon: ArrowUp, disabled: !earlier, run: () => moveTo(box, earlier) },
      { label: "Move later", icon: ArrowDown, disabled: !later, run: () => moveTo(box, later) },
      { label: "Duplicate", icon: Copy, disabled: isElse(box.row), run: () => at && add({ parent: at.parent, index: at.index + 1 }, copyOf(box.row)) },
      { label: "Delete", icon: Trash2, hint: "Delete", danger: true, run: () => discard(box) },
    ];
  };

  /** A wire to a node makes that node come next. One to nowhere asks what should. */
  const dropWire = (event: MouseEvent | TouchEvent, { fromNode }: FinalConnectionState) => {
    const [from, point] = [boxes.find(({ id }) => id === fromNode?.id), pointOf(event)];
    const to = boxes.find((box) => overlap(padded(box, 10), { ...flow.screenToFlowPosition(point), width: 0, height: 0 }));
    if (!from?.next || to === from) return;
    if (!to) addAt(point, from.next);
    else if (to.role === "step" && slotsFor(root, to.row.key).some((slot) => same(slot, from.next))) moveTo(to, from.next);
    else toast("That node cannot come next here.");
  };
  const aimOf = ({ row, width: w, height: h }: Box, position: XYPosition) => {
    const [centre, slots] = [centreOf({ ...position, width: w, height: h }), slotsFor(root, row.key)];
    const near = wires.find(({ from }) => Math.abs(centreOf(from).x - centre.x) < 130 && Math.abs(from.y + from.height + 20 - centre.y) < 50 && slots.some((slot) => same(slot, from.next)));
    return near?.slot;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    const box = boxes.find(({ id }) => id === target.dataset.id) ?? current;
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || target.matches("button")) return;
    if (arrow && event.altKey && box) moveTo(box, shifted(box, arrow.x + arrow.y));
    else if (arrow) choose(box ? (neighbour(box, boxes.filter(isRow), arrow) ?? box) : boxes.find(isRow));
    else if (event.key.toLowerCase() === "n") addAt(below(target.dataset.id ? target : (pane.current?.querySelector(".toolbar") ?? target)), box ? slotAfter(box) : endOf(root));
    else if (box && (event.key === "Delete" || event.key === "Backspace")) discard(box);
    else if (box && event.key === "Enter") {
      if (box === current) pane.current?.querySelector<HTMLElement>(".node-fields :is(textarea, input, select, button)")?.focus();
      else choose(box);
    } else return;
    event.preventDefault();
  };

  const finishLine = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || !(event.target instanceof HTMLTextAreaElement) || current?.row.fields.kind === "script") return;
    event.preventDefault();
    choose(current);
  };
  const expression = current && expressionOf(current.row.fields);
  const edit = (fields: Partial<Fields>) => current && draft.change((now) => update(now, current.row.key, fields));
  const wiring = expression && <FunctionGraph key={current.id} title={expression.title} part={current.row.fields[expression.field] ?? BLANK} onChange={(part) => edit({ [expression.field]: part })} />;
  const fault = nodes.find((node) => node.selected)?.data.fault;
  const target = current?.row.fields.target;
  const inspector = current ? (
    <Panel title={lookOf(current.row.fields).name} actions={<IconButton icon={Trash2} label="Delete node" onClick={() => discard(current)} />}>
      <div className="stack" key={current.id}>
        <div className="node-fields" onKeyDown={finishLine}>
          <ItemFields fields={current.row.fields} onChange={edit} />
        </div>
        {fault !== undefined && <p className="node-fault">{messageOf(fault)}</p>}
        <div className="node-actions">
          {armItems(current).map(({ label, icon, run }) => (
            <Button key={label} small icon={icon} onClick={run}>{label}</Button>
          ))}
          {target && <Button small icon={CornerDownRight} onClick={() => select({ label: target })}>Open “{titleOf(target)}”</Button>}
          {ref && <Button small icon={Play} onClick={() => playFrom({ file, line })}>Play from here</Button>}
        </div>
        {ref && !expression && <ScenePicture file={file} line={line} width={360} alt="The stage at this node" className="node-picture" />}
      </div>
    </Panel>
  ) : (
    <Panel title="Node">
      <Empty icon={MousePointer2} title="Select a node">
        Press + on a wire to add a node there. Drag a node onto another wire to move it.
      </Empty>
    </Panel>
  );

  return (
    <div ref={pane} className="fill nodes">
      <Split name="function graph" side="bottom" size={340} pane={wiring}>
        <Split name="node inspector" side="right" size={380} pane={inspector}>
          <div className="fill nodes">
            <Toolbar label="Node tools">
              <ScenePicker name={name} />
              <MenuButton icon={Plus} items={addItems(current ? slotAfter(current) : endOf(root))}>Add a node</MenuButton>
              <Keys />
            </Toolbar>
            <AddAt value={addAt}>
              <Canvas<StepNode, StepEdge>
                aria-label="Nodes"
                tabIndex={0}
                nodes={dragged ? nodes.map((node) => (node.id === dragged.id ? { ...node, position: dragged.position, className: "step-dragged" } : node)) : nodes}
                edges={edges}
                nodeTypes={nodeTypes}
                edgeTypes={edgeTypes}
                minZoom={0.1}
                panOnScroll
                selectionKeyCode={null}
                multiSelectionKeyCode={null}
                selectNodesOnDrag={false}
                onFit={() => camera.fit(around(boxes))}
                onKeyDown={onKeyDown}
                onNodeClick={(event, { data: { box } }) => (isRow(box) ? setChosen({ key: box.row.key }) : box.role === "otherwise" && open(event, armItems(box)))}
                onNodeDoubleClick={(_, { data: { box } }) => isRow(box) && box.row.fields.target && select({ label: box.row.fields.target })}
                onNodeContextMenu={(event, { data: { box } }) => isRow(box) && open(event, itemsOf(box))}
                onPaneClick={() => setChosen({})}
                onNodeDrag={(_, { id, position, data }) => setDragged({ id, position, aim: aimOf(data.box, position) })}
                onNodeDragStop={(_, { position, data }) => {
                  moveTo(data.box, aimOf(data.box, position));
                  setDragged(undefined);
                }}
                onConnectEnd={dropWire}
              />
            </AddAt>
          </div>
        </Split>
      </Split>
      {menu}
    </div>
  );
}

function Keys() {
  useShortcut("N", "Among the nodes: add a node");
  useShortcut("Enter", "Among the nodes: edit the node");
  useShortcut("Alt+Arrows", "Among the nodes: move the node");
  useShortcut("Delete", "Among the nodes: delete the node");
  return null;
}
