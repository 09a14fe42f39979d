// What the story graph and the node view have in common.
import { Background, Panel, ReactFlow, useReactFlow, useViewportStore, type Edge, type Node, type ReactFlowProps, type XYPosition } from "@xyflow/react";
import "@xyflow/react/base.css";
import { Maximize, Minus, Plus } from "lucide-react";
import { classes, IconButton } from "../ui";
import { duration } from "./camera";
import "./canvas.css";

/** A pane that pans and zooms, and draws only what is in view. `onFit` shows the whole. */
export function Canvas<N extends Node, E extends Edge>({ onFit, className, children, ...rest }: ReactFlowProps<N, E> & { onFit: () => void }) {
  const flow = useReactFlow();
  return (
    <ReactFlow<N, E>
      className={classes("canvas", className)}
      onlyRenderVisibleElements
      zoomOnDoubleClick={false}
      connectOnClick={false}
      disableKeyboardA11y
      edgesFocusable={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      nodeDragThreshold={4}
      maxZoom={1.6}
      elevateEdgesOnSelect={false}
      {...rest}
    >
      <Dots />
      {children}
      <Panel position="bottom-left" className="floating zoom">
        <IconButton small icon={Minus} label="Zoom out" onClick={() => void flow.zoomTo(flow.getZoom() / 1.4, { duration: duration() })} />
        <ZoomLevel />
        <IconButton small icon={Plus} label="Zoom in" onClick={() => void flow.zoomTo(flow.getZoom() * 1.4, { duration: duration() })} />
        <IconButton small icon={Maximize} label="Show everything" onClick={onFit} />
      </Panel>
    </ReactFlow>
  );
}

function Dots() {
  return useViewportStore((view) => view.transform[2] >= 0.5) && <Background gap={24} size={1.5} />;
}

function ZoomLevel() {
  return <span className="zoom-level">{useViewportStore((view) => Math.round(view.transform[2] * 100))}%</span>;
}

/** Where on the screen a drag has ended. */
export function pointOf(event: MouseEvent | TouchEvent): XYPosition & { clientX: number; clientY: number } {
  const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
  return { x: clientX, y: clientY, clientX, clientY };
}

/** Where a menu opens that a key or a button has asked for. */
export function below(element: Element): { clientX: number; clientY: number } {
  const { left, bottom } = element.getBoundingClientRect();
  return { clientX: left, clientY: bottom };
}

let awaiting: MutationObserver | undefined;

/** Gives a node the focus. Until it has come into view and been drawn, its canvas takes the keys. */
export function focusNode(within: Element | null, id: string | undefined) {
  awaiting?.disconnect();
  const canvas = within?.querySelector<HTMLElement>(".canvas");
  canvas?.focus({ preventScroll: true });
  if (!canvas || id === undefined) return;
  const pass = () => {
    if (document.activeElement === canvas) canvas.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
    if (document.activeElement !== canvas) awaiting?.disconnect();
  };
  awaiting = new MutationObserver(pass);
  awaiting.observe(canvas, { childList: true, subtree: true });
  pass();
}

export const ARROWS: Partial<Record<string, XYPosition>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
