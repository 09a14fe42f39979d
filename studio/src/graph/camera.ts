import { getViewportForBounds, useReactFlow, useReactFlowStoreApi, type Rect } from "@xyflow/react";
import { useMemo } from "react";
import { centreOf, padded } from "./geometry";

/** How long the view takes to glide. */
export const duration = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 220);

/** Moves the view of a canvas. */
export function useCamera() {
  const flow = useReactFlow();
  const { optionsStore, viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    const fitting = (rect: Rect, covered = 0) => {
      const { width, height } = viewportStore.getState();
      return getViewportForBounds(rect, Math.max(width - covered, width / 2), height, optionsStore.getState().minZoom, 1, "40px");
    };
    return {
      /** The zoom at which all of a rectangle is in view. */
      zoomFor: (rect: Rect) => fitting(rect).zoom,
      /** Whether all of a rectangle is in view. */
      shows(rect: Rect) {
        const { width, height, transform: [x, y, zoom] } = viewportStore.getState();
        return x + rect.x * zoom >= 0 && y + rect.y * zoom >= 0 && x + (rect.x + rect.width) * zoom <= width && y + (rect.y + rect.height) * zoom <= height;
      },
      /** Shows all of a rectangle, clear of some pixels at the right that a panel covers. */
      fit: (rect: Rect, glide = true, covered = 0) => void flow.setViewport(fitting(rect, covered), { duration: glide ? duration() : 0, interpolate: "linear" }),
      /** Centres a rectangle as far as that shows no empty space beyond a whole. */
      open(rect: Rect, whole: Rect) {
        const [{ width, height }, zoom, margin] = [viewportStore.getState(), 0.7, 44];
        const shift = (middle: number, start: number, length: number, room: number) =>
          length * zoom + 2 * margin < room ? room / 2 - (start + length / 2) * zoom : Math.min(margin - start * zoom, Math.max(room / 2 - middle * zoom, room - margin - (start + length) * zoom));
        const { x, y } = centreOf(rect);
        void flow.setViewport({ x: shift(x, whole.x, whole.width, width), y: shift(y, whole.y, whole.height, height), zoom });
      },
      /** Brings a rectangle into view by the least move, zooming in if it could not be read. */
      reveal(rect: Rect, leastZoom: number) {
        const { width, height, transform } = viewportStore.getState();
        const zoom = transform[2] < leastZoom ? 0.85 : transform[2];
        const { x, y, width: w, height: h } = padded(rect, 24 / zoom);
        const shift = (now: number, start: number, length: number, room: number) => {
          const least = Math.max(-start * zoom, Math.min(now, room - (start + length) * zoom));
          return zoom !== transform[2] || Math.abs(least - now) > room / 2 ? Math.max(-start * zoom, room / 2 - (start + length / 2) * zoom) : least;
        };
        const to = { x: shift(transform[0], x, w, width), y: shift(transform[1], y, h, height), zoom };
        // A long flight would draw everything on the way.
        const near = zoom === transform[2] && Math.hypot(to.x - transform[0], to.y - transform[1]) < width;
        if (to.x !== transform[0] || to.y !== transform[1]) void flow.setViewport(to, { duration: near ? duration() : 0, interpolate: "linear" });
      },
    };
  }, [flow, optionsStore, viewportStore]);
}
