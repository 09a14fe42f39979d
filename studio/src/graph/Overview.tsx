// The whole board as a few paths, which cost the same however many scenes there are.
import { Panel, useReactFlow, useViewportStore, ViewportPortal, type Rect } from "@xyflow/react";
import { memo, useMemo, type PointerEvent } from "react";
import type { Card, CardSize } from "../api";
import { endsOf, padded, rectOf, type Link } from "./geometry";
import { chapterTitle } from "./words";

export type Tone = "plain" | "faint" | "warning" | "danger" | "route" | "selected";

interface SketchProps {
  cards: ReadonlyMap<string, Card>;
  size: CardSize;
  toneOf: (card: Card) => Tone;
}

const Sketch = memo(function Sketch({ cards, size, toneOf }: SketchProps) {
  const paths = new Map<Tone, string>();
  for (const card of cards.values()) {
    const [{ x, y, width, height }, tone] = [rectOf(card, size), toneOf(card)];
    paths.set(tone, `${paths.get(tone) ?? ""}M${x},${y}h${width}v${height}h${-width}z`);
  }
  return [...paths].map(([tone, path]) => <path key={tone} className={`sketch-${tone}`} d={path} />);
});

/** Stands in for the cards when they are too many and too small to draw. */
export function Overview({ links, ...sketch }: SketchProps & { links: readonly Link[] }) {
  const wires = useMemo(() => links.map((link) => endsOf(link, sketch.size)).map(([from, to]) => (to.x > from.x ? `M${from.x},${from.y}L${to.x},${to.y}` : "")).join(""), [links, sketch.size]);
  return (
    <ViewportPortal>
      <svg className="overview" role="img" aria-label="The whole story">
        <path className="sketch-wires" d={wires} />
        <Sketch {...sketch} />
      </svg>
    </ViewportPortal>
  );
}

export function Chapters({ files, frames }: { files: readonly string[]; frames: readonly Rect[] }) {
  // In steps, so that a zoom seldom lays the titles out again.
  const scale = useViewportStore((view) => Math.min(Math.max(1, 1.25 ** Math.round(Math.log(0.9 / view.transform[2]) / Math.log(1.25))), 6));
  return (
    <ViewportPortal>
      {frames.map(({ x, y, width, height }, i) => (
        <div key={files[i]} className="chapter" style={{ left: x, top: y, width, height }}>
          <h2 className="truncate" style={{ fontSize: 14 * scale }}>{chapterTitle(files[i] ?? "", files)}</h2>
        </div>
      ))}
    </ViewportPortal>
  );
}

function Window() {
  const { transform, width, height } = useViewportStore();
  const [x, y, zoom] = transform;
  return <rect className="minimap-window" x={-x / zoom} y={-y / zoom} width={width / zoom} height={height / zoom} />;
}

export function Minimap({ bounds, ...sketch }: SketchProps & { bounds: Rect }) {
  const flow = useReactFlow();
  const box = padded(bounds, Math.max(bounds.width, bounds.height) / 20);
  const look = (event: PointerEvent<SVGSVGElement>) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM()?.inverse());
    void flow.setCenter(x, y, { zoom: flow.getZoom() });
  };
  const press = (event: PointerEvent<SVGSVGElement>) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    look(event);
  };
  const viewBox = [box.x, box.y, box.width, box.height].join(" ");
  return (
    <Panel position="bottom-right" className="floating minimap">
      <svg viewBox={viewBox} aria-hidden>
        <Sketch {...sketch} />
      </svg>
      <svg viewBox={viewBox} role="img" aria-label="Minimap" onPointerDown={press} onPointerMove={look}>
        <Window />
      </svg>
    </Panel>
  );
}
