import { useLayoutEffect, useRef, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { classes } from "./classes";

interface PopoverProps {
  /** It opens below an element, or at a point. */
  anchor: HTMLElement | { x: number; y: number };
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

const margin = 8;
const stop = (event: { stopPropagation: () => void }) => event.stopPropagation();

/** Floats over everything, within the window, until Escape or a press elsewhere. */
export function Popover({ anchor, onClose, className, children }: PopoverProps) {
  const ref = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement).current;
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return undefined;
    box.showPopover();
    const place = () => {
      const at = anchor instanceof HTMLElement ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y, 0, 0);
      const below = at.bottom + 4 + box.offsetHeight <= innerHeight - margin;
      box.style.left = `${Math.max(margin, Math.min(at.left, innerWidth - box.offsetWidth - margin))}px`;
      box.style.top = `${below ? at.bottom + 4 : Math.max(margin, at.top - 4 - box.offsetHeight)}px`;
    };
    place();
    if (!box.contains(document.activeElement)) box.querySelector<HTMLElement>("input, textarea, select, button:enabled")?.focus();
    const observer = new ResizeObserver(place);
    observer.observe(box);
    return () => {
      observer.disconnect();
      if (box.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [anchor, opener]);
  useLayoutEffect(() => {
    const pressed = (event: PointerEvent) => {
      const target = event.target as Element;
      const layer = target.closest(".popover, dialog");
      // What was opened from this one comes later in the page.
      const within = layer && (layer === ref.current || ref.current?.compareDocumentPosition(layer) === Node.DOCUMENT_POSITION_FOLLOWING);
      if (!within && !(anchor instanceof HTMLElement && anchor.contains(target))) onClose();
    };
    document.body.addEventListener("pointerdown", pressed, true);
    return () => document.body.removeEventListener("pointerdown", pressed, true);
  }, [anchor, onClose]);
  return createPortal(
    <div
      ref={ref}
      popover="manual"
      className={classes("popover nodrag nopan nowheel nokey", className)}
      onPointerDown={stop}
      onClick={stop}
      onDoubleClick={stop}
      onContextMenu={stop}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key !== "Escape" || event.defaultPrevented) return;
        event.preventDefault();
        onClose();
      }}
    >
      {children}
    </div>,
    // All but a modal dialog is inert while that is open.
    [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("root") ?? document.body,
  );
}
