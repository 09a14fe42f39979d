import { LoaderCircle, type LucideIcon } from "lucide-react";
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { classes } from "./classes";
import type { Option } from "./fields";

/** A titled region that fills its parent. Its body scrolls, and is padded unless `flush`. */
export function Panel({ title, actions, flush, className, children }: { title: string; actions?: ReactNode; flush?: boolean; className?: string; children: ReactNode }) {
  return (
    <section className={classes("panel", className)} aria-label={title}>
      <header className="toolbar">
        <h2 className="truncate">{title}</h2>
        <span className="spacer" />
        {actions}
      </header>
      <div className={classes("panel-body", !flush && "panel-padded")}>{children}</div>
    </section>
  );
}

/** A row of controls along the top of a view. An element of class "spacer" pushes the rest right. */
export function Toolbar({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="toolbar" role="group" aria-label={label}>
      {children}
    </div>
  );
}

interface SplitProps {
  /** Names the divider, and its size is remembered under this. */
  name: string;
  /** Where the pane of fixed size is. */
  side: "left" | "right" | "bottom";
  size: number;
  /** The pane of fixed size. With none, the children fill the space. */
  pane: ReactNode;
  children: ReactNode;
}

const sizes = new Map<string, number>();
const leastPane = 140;

/** Two panes with a divider that can be dragged. */
export function Split({ name, side, size: initial, pane, children }: SplitProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(sizes.get(name) ?? initial);
  const resize = (wanted: (box: DOMRect) => number) => {
    const box = ref.current?.getBoundingClientRect();
    if (!box) return;
    const next = Math.round(Math.max(leastPane, Math.min(wanted(box), (side === "bottom" ? box.height : box.width) - leastPane)));
    sizes.set(name, next);
    setSize(next);
  };
  const drag = (event: PointerEvent) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    resize((box) => ({ left: event.clientX - box.left, right: box.right - event.clientX, bottom: box.bottom - event.clientY })[side]);
  };
  const nudge = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -24, ArrowUp: -24, ArrowRight: 24, ArrowDown: 24 }[event.key];
    if (step) resize(() => size + (side === "left" ? step : -step));
  };
  const fixed = pane && (
    <div className="split-pane" style={{ flexBasis: size }}>
      {pane}
    </div>
  );
  const divider = pane && (
    <div
      role="separator"
      tabIndex={0}
      aria-label={`Resize ${name}`}
      aria-orientation={side === "bottom" ? "horizontal" : "vertical"}
      aria-valuenow={size}
      className="split-divider"
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
  return (
    <div ref={ref} className={`split split-${side}`}>
      {side === "left" && fixed}
      {side === "left" && divider}
      <div className="split-rest">{children}</div>
      {side !== "left" && divider}
      {side !== "left" && fixed}
    </div>
  );
}

/** A row of a few choices, of which one is on. */
export function Tabs<T extends string>({ label, value, options, onChange }: { label: string; value: T; options: readonly Option<T>[]; onChange: (value: T) => unknown }) {
  return (
    <div role="tablist" aria-label={label} className="tabs">
      {options.map((option) => (
        <button key={option.value} type="button" role="tab" aria-selected={option.value === value} onClick={() => onChange(option.value)}>
          {option.label}
        </button>
      ))}
    </div>
  );
}

/** What a view shows when it has nothing: why, and what to do. */
export function Empty({ icon: Icon, title, action, children }: { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon size={24} aria-hidden />
      </span>
      <h3>{title}</h3>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Spinner({ label = "Loading" }: { label?: string }) {
  return <LoaderCircle className="spinner" size={18} role="progressbar" aria-label={label} aria-hidden={false} />;
}

export function Badge({ tone = "plain", title, children }: { tone?: "plain" | "accent" | "good" | "warning" | "danger"; title?: string; children: ReactNode }) {
  return (
    <span className={`badge badge-${tone}`} title={title}>
      {children}
    </span>
  );
}
