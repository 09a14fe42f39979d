import type { PointerEvent as ReactPointerEvent } from "react";
import { slotsFor, type Slot } from "./rows";
import type { Typist } from "./typist";

const LEAST_DRAG = 4;
const SCROLL_MARGIN = 40;

/** The line on the page that a slot stands for. */
function lineOf(list: HTMLElement, { parent, index }: Slot): DOMRect | undefined {
  const block = list.querySelector(`[data-block="${parent}"]`);
  const rows = block?.querySelectorAll(":scope > [data-row]") ?? [];
  const box = block?.getBoundingClientRect();
  const y = rows[index]?.getBoundingClientRect().top ?? rows[index - 1]?.getBoundingClientRect().bottom ?? box?.top;
  return box && new DOMRect(box.left, y, box.width, 0);
}

/** Follows a press on a row's handle, and moves the row to where the pointer is let go. */
export function drag(typist: Typist, key: number, press: ReactPointerEvent<HTMLElement>) {
  const { list } = typist;
  if (!list || press.button !== 0) return;
  const handle = press.currentTarget;
  const row = handle.closest("[data-row]");
  const marker = Object.assign(document.createElement("div"), { className: "drop-marker" });
  const done = new AbortController();
  const { signal } = done;
  let pointer: { x: number; y: number } | undefined;
  let target: Slot | undefined;

  const aim = () => {
    if (!pointer) return;
    let least = Infinity;
    for (const slot of slotsFor(typist.draft.root, key)) {
      const line = lineOf(list, slot);
      // Where blocks end together, how far left the pointer is says which is meant.
      const distance = line ? Math.abs(line.y - pointer.y) + Math.abs(line.x - pointer.x) / 20 : Infinity;
      if (!line || distance >= least) continue;
      [least, target] = [distance, slot];
      Object.assign(marker.style, { left: `${line.x}px`, top: `${line.y}px`, width: `${line.width}px` });
    }
  };
  const scrolling = setInterval(() => {
    const { top, bottom } = list.getBoundingClientRect();
    if (pointer) list.scrollBy(0, (Math.max(0, pointer.y - bottom + SCROLL_MARGIN) - Math.max(0, top + SCROLL_MARGIN - pointer.y)) / 2);
  }, 30);
  const finish = (slot?: Slot) => {
    done.abort();
    clearInterval(scrolling);
    marker.remove();
    row?.classList.remove("dragged");
    if (slot) typist.moveTo(key, slot);
  };

  list.addEventListener("scroll", aim, { signal });
  addEventListener("pointermove", (event) => {
    if (!pointer && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < LEAST_DRAG) return;
    if (!pointer) document.body.append(marker);
    pointer = { x: event.clientX, y: event.clientY };
    row?.classList.add("dragged");
    aim();
  }, { signal });
  addEventListener("pointerup", () => finish(target), { signal });
  addEventListener("pointercancel", () => finish(), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && finish(), { signal });
}
