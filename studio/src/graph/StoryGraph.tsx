import { Panel, ReactFlowProvider, useReactFlow, useViewportStore, type FinalConnectionState, type XYPosition } from "@xyflow/react";
import { BookPlus, CircleAlert, LayoutDashboard, Plus, Route, Waypoints } from "lucide-react";
import { useCallback, useEffect, useMemo, useRef, useState, type KeyboardEvent, type MouseEvent } from "react";
import { useEdit, useQuery, type Board, type Card, type Checked, type Walked } from "../api";
import type { Edit } from "../api/edit";
import { select, useOverview, useSelection, useShortcut } from "../shell";
import { visit } from "../shell/Problems";
import { Button, classes, Empty, IconButton, Picker, Spinner, Toolbar, useContextMenu } from "../ui";
import { actionsOf } from "./actions";
import { useCamera } from "./camera";
import { ARROWS, below, Canvas, focusNode, pointOf } from "./Canvas";
import { CheckPanel } from "./CheckPanel";
import { ConnectDialog, type Connecting } from "./ConnectDialog";
import { DeleteDialog } from "./DeleteDialog";
import { toneOf, useElements, type Looks } from "./elements";
import { lastViewport, READABLE, TINY, useFollowing } from "./following";
import { around, freePlace, framesOf, INLET, linksOf, neighbour, overlap, padded, rectOf } from "./geometry";
import "./graph.css";
import { problemsByCard } from "./marks";
import { Chapters, Minimap, Overview } from "./Overview";
import { Cards, NEW_EXIT, SceneCard, type CardContext, type SceneNode } from "./SceneCard";
import { usePlaces } from "./places";
import { Wire, type WireEdge } from "./Wire";
import { useTitles } from "./words";

const nodeTypes = { scene: SceneCard };
const edgeTypes = { wire: Wire };
const GRID: [number, number] = [8, 8];

/** A board of more cards than this is a sketch below TINY. */
const MANY = 80;

export function StoryGraph() {
  const query = useQuery("graph.board", {});
  const edit = useEdit(query);
  if (query.data) {
    return (
      <ReactFlowProvider>
        <Graph board={query.data} edit={edit} />
      </ReactFlowProvider>
    );
  }
  return (
    <div className="fill graph-waiting">
      {query.error ? <Empty icon={CircleAlert} title="The story cannot be shown">{query.error}</Empty> : <Spinner label="Reading the story" />}
    </div>
  );
}

function Graph({ board, edit }: { board: Board; edit: Edit }) {
  const { size, start } = board;
  const foreign = useOverview()?.foreign ?? false;
  const editable = !foreign && !board.stale;
  const { label } = useSelection();
  const [flow, camera, { menu, open: openMenu }] = [useReactFlow(), useCamera(), useContextMenu()];
  const root = useRef<HTMLDivElement>(null);
  const { cards, resting, drag, drop } = usePlaces(board, edit);
  const [group, setGroup] = useState<ReadonlySet<string>>(new Set());
  const [wire, setWire] = useState<string>();
  const [connecting, connect] = useState<Connecting>();
  const [removing, remove] = useState<Card>();
  const [checking, setChecking] = useState(false);
  const [checked, setChecked] = useState<Checked>();
  const [walked, setWalked] = useState<Walked>();

  const nameOf = useTitles();
  const current = cards.get(label);
  const linted = useQuery("project.problems", {}).data;
  const firstError = linted?.find((problem) => problem.error);
  const problems = useMemo(() => problemsByCard(board, [...(linted ?? []), ...(checked?.findings.map((found) => found.problem) ?? [])]), [board, linted, checked]);
  const picked = useMemo(() => (group.size > 1 ? group : new Set([label])), [group, label]);
  const route = useMemo(() => walked && { scenes: new Set(walked.scenes), exits: new Map(Object.entries(walked.exits)) }, [walked]);
  const looks = useMemo((): Looks => ({ size, start, nameOf, picked, problems, route }), [size, start, nameOf, picked, problems, route]);
  const tone = useCallback((card: Card) => toneOf(card, looks), [looks]);
  const links = useMemo(() => linksOf(resting), [resting]);
  const frames = useMemo(() => framesOf(board, cards.values()), [board, cards]);
  const bounds = useMemo(() => around(framesOf(board, board.cards)), [board]);
  const scenes = useMemo(() => board.cards.map(({ name, opening }) => ({ value: name, label: nameOf(name), detail: opening })), [board, nameOf]);
  const shape = useMemo(() => (checking ? JSON.stringify(board.cards, (key, value: unknown) => (key === "x" || key === "y" ? 0 : value)) : ""), [checking, board]);

  const placed = useFollowing(board, bounds, label, root);
  const far = useViewportStore((view) => view.transform[2] < READABLE);
  const sketched = useViewportStore((view) => view.transform[2] < TINY) && cards.size > MANY;
  const { nodes, edges } = useElements({ drawn: placed && !sketched, cards, links, looks, wire, editable });

  const actions = useMemo(() => actionsOf({ board, edit, editable, foreign, nameOf, connect, remove }), [board, edit, editable, foreign, nameOf]);
  const pictures = !far || cards.size <= MANY;
  const context = useMemo(
    (): CardContext => ({
      size,
      pictures,
      editable,
      nameOf,
      cardMenu: (at, card) => openMenu(at, actions.cardItems(card)),
      exitMenu: (at, card, exit) => openMenu(at, actions.exitItems(card, exit)),
      connect: (from) => editable && connect({ from }),
    }),
    [size, pictures, editable, nameOf, actions, openMenu],
  );

  const showRoute = useRef<(route: Walked) => void>(undefined);
  showRoute.current = (shown) => camera.fit(around(shown.scenes.flatMap((name) => cards.get(name) ?? []).map((card) => padded(rectOf(card, size), 24))), true, 300);
  useEffect(() => walked && showRoute.current?.(walked), [walked]);

  const pick = (card: Card) => {
    setGroup(new Set());
    setWire(undefined);
    if (card.name !== label) select({ label: card.name });
  };
  const placeAt = ({ x, y }: XYPosition) => freePlace({ x, y: y - INLET }, cards.values(), size);
  const chapterAt = (at: XYPosition) => board.chapters[frames.findIndex((frame) => overlap(padded(frame, 120), { ...at, width: 0, height: 0 }))] ?? (current && actions.fileOf(current));
  const create = (at?: XYPosition) => editable && actions.create({ chapter: at ? chapterAt(at) : current && actions.fileOf(current) }, at && placeAt(at));
  const arrange = () => edit("graph.arrange", {});

  /** A wire may be dropped anywhere on a card, or on the board to make a scene there. */
  const dropWire = (event: globalThis.MouseEvent | TouchEvent, { fromNode, fromHandle }: FinalConnectionState) => {
    const from = cards.get(fromNode?.id ?? "");
    const point = pointOf(event);
    if (!from || !document.elementFromPoint(point.x, point.y)?.closest(".react-flow__renderer")) return;
    const at = flow.screenToFlowPosition(point);
    const to = [...cards.values()].findLast((card) => overlap(padded(rectOf(card, size), 16), { ...at, width: 0, height: 0 }));
    const exit = fromHandle?.id === NEW_EXIT ? undefined : from.exits[Number(fromHandle?.id)];
    // A slip of the hand must not tie a scene to itself.
    if (to === from && at.x > from.x + size.width / 2) return;
    if (!exit) connect({ from, to: to?.name, at: to ? undefined : placeAt(at) });
    else if (!to) void actions.create({ chapter: actions.fileOf(from) }, placeAt(at), exit.ref);
    else if (to.name !== exit.to || exit.runsOn) void actions.reconnect(exit, to.name);
  };

  const paneMenu = (event: MouseEvent | globalThis.MouseEvent) => {
    const at = flow.screenToFlowPosition(pointOf(event as globalThis.MouseEvent));
    openMenu(event, [
      { label: "New scene here…", icon: Plus, disabled: !editable, run: () => create(at) },
      { label: "New chapter…", icon: BookPlus, disabled: !editable, run: actions.createChapter },
      { label: "Arrange scenes", icon: LayoutDashboard, disabled: foreign, run: arrange },
    ]);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const target = event.target as HTMLElement;
    const focused = cards.get(target.closest<HTMLElement>(".react-flow__node")?.dataset.id ?? "");
    const [card, arrow, link] = [focused ?? current ?? cards.get(start), ARROWS[event.key], links.find(({ id }) => id === wire)];
    if (!card || event.ctrlKey || event.metaKey || event.altKey || target.closest(".react-flow__panel")) return;
    if (arrow && event.shiftKey && !foreign) {
      drag([[card.name, { x: card.x + 24 * arrow.x, y: card.y + 24 * arrow.y }]]);
    } else if (arrow) {
      const next = neighbour(card, cards.values(), arrow) ?? card;
      pick(next);
      focusNode(root.current, next.name);
    } else if ((event.key === "Enter" || event.key === " ") && !target.matches("button")) {
      if (card === current) openMenu(below(target), actions.cardItems(card));
      pick(card);
    } else if (editable && (event.key === "Delete" || event.key === "Backspace")) {
      if (link) void actions.disconnect(link.exit);
      else remove(card);
      setWire(undefined);
    } else if (editable && event.key === "F2") void actions.rename(card);
    else if (editable && event.key.toLowerCase() === "c") connect({ from: card });
    else if (editable && event.key.toLowerCase() === "n") void create();
    else return;
    event.preventDefault();
  };
  useShortcut("Mod+F", "Find a scene", () => root.current?.querySelector<HTMLElement>(".graph-find")?.click());
  useShortcut("N", "On the graph: new scene");
  useShortcut("C", "On the graph: connect the scene");
  useShortcut("F2", "On the graph: rename the scene");
  useShortcut("Delete", "On the graph: delete the scene or the wire");
  useShortcut("Shift+Arrows", "On the graph: move the scene");

  return (
    <div ref={root} className="fill graph">
      <Toolbar label="Story graph tools">
        {!foreign && (
          <>
            <Button icon={Plus} disabled={!editable} onClick={() => void create()}>New scene</Button>
            <IconButton icon={BookPlus} label="New chapter" disabled={!editable} onClick={() => void actions.createChapter()} />
            <IconButton icon={LayoutDashboard} label="Arrange scenes" onClick={() => void arrange()} />
          </>
        )}
        <span className="spacer" />
        <Picker
          label="Find a scene"
          placeholder="Find a scene"
          className="graph-find"
          value=""
          options={scenes}
          onChange={(name) => {
            const card = cards.get(name);
            if (!card) return;
            pick(card);
            camera.reveal(rectOf(card, size), READABLE);
            focusNode(root.current, name);
          }}
        />
        <Button icon={Route} aria-label="Check routes" title="Play every route, and list the endings" aria-pressed={checking} onClick={() => setChecking(!checking)}>
          <span className="graph-roomy">Check routes</span>
        </Button>
      </Toolbar>
      <Cards value={context}>
        <Canvas<SceneNode, WireEdge>
          aria-label="Story graph"
          className={classes(far && "graph-far", !editable && "graph-fixed")}
          tabIndex={0}
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          defaultViewport={lastViewport.get()}
          minZoom={0.005}
          snapToGrid
          snapGrid={GRID}
          nodesDraggable={!foreign}
          nodesConnectable={editable}
          onFit={() => camera.fit(bounds)}
          onMoveEnd={(_, viewport) => lastViewport.set(viewport)}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => ARROWS[event.key] && drop()}
          onNodesChange={(changes) => {
            drag(changes.getByType("position").flatMap(({ id, position }) => (position ? [[id, position] as const] : [])));
            const now = new Set(picked);
            for (const { id, selected } of changes.getByType("select")) now[selected ? "add" : "delete"](id);
            if (changes.getByType("select").length > 0) setGroup(now);
          }}
          onNodeDragStart={(_, node, all) => all.length === 1 && pick(node.data.card)}
          onNodeDragStop={drop}
          onSelectionDragStop={drop}
          onNodeClick={(event, node) => event.ctrlKey || event.metaKey || pick(node.data.card)}
          onNodeDoubleClick={(_, { data: { card } }) => (far ? camera.reveal(rectOf(card, size), READABLE) : actions.open(card, foreign ? "script" : "nodes"))}
          onNodeContextMenu={(event, { data: { card } }) => {
            pick(card);
            openMenu(event, actions.cardItems(card));
          }}
          onEdgeClick={(_, edge) => setWire(edge.id)}
          onEdgeContextMenu={(event, { data }) => data && openMenu(event, actions.exitItems(data.link.from, data.link.exit))}
          onPaneClick={(event) => {
            setWire(undefined);
            if (sketched) camera.reveal({ ...flow.screenToFlowPosition(pointOf(event.nativeEvent)), width: 0, height: 0 }, TINY);
          }}
          onPaneContextMenu={paneMenu}
          onConnectEnd={dropWire}
          // Its presence lets a wire's end be dragged, and that too ends in onConnectEnd.
          onReconnect={() => undefined}
        >
          <Chapters files={board.chapters} frames={frames} />
          {sketched && <Overview cards={cards} size={size} toneOf={tone} links={links} />}
          {cards.size > 0 && <Minimap cards={resting} size={size} toneOf={tone} bounds={bounds} />}
          {board.stale && (
            <Panel position="top-left" className="floating graph-note" role="status">
              <CircleAlert size={15} aria-hidden />
              {cards.size > 0 ? "A script has an error. This is the story as it last could be read." : "A script has an error, so the story cannot be drawn."}
              {firstError && <Button small onClick={() => visit(firstError)}>Show it</Button>}
            </Panel>
          )}
          {cards.size === 0 && editable && (
            <Panel position="top-center" className="graph-empty">
              <Empty icon={Waypoints} title="No scenes yet" action={<Button kind="primary" onClick={() => void actions.make({ title: start })}>Create the first scene</Button>}>
                A story is scenes, and the ways between them.
              </Empty>
            </Panel>
          )}
          {checking && <CheckPanel shape={shape} checked={checked} walked={walked} onChecked={setChecked} onWalked={setWalked} onClose={() => setChecking(false)} />}
        </Canvas>
      </Cards>
      {menu}
      {removing && <DeleteDialog card={removing} entered={links.some(({ from, to }) => to.name === removing.name && from !== to)} scenes={scenes} edit={edit} onClose={() => remove(undefined)} />}
      {connecting && <ConnectDialog {...connecting} scenes={scenes} edit={edit} actions={actions} onClose={() => connect(undefined)} />}
    </div>
  );
}
