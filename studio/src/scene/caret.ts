// Where the caret is on the page. A textarea will not say, so this measures the hidden
// copy of its text that also gives it its height.

function rectAt(field: HTMLTextAreaElement, offset: number): DOMRect | undefined {
  const text = field.previousElementSibling?.firstChild;
  if (!(text instanceof Text)) return undefined;
  const range = new Range();
  range.setStart(text, Math.min(offset, text.length - 1));
  range.setEnd(text, Math.min(offset + 1, text.length));
  return [...range.getClientRects()].at(-1);
}

/** The caret's distance from the left of the page, if it is on the top row or the bottom one. */
export function caretAtEdge(field: HTMLTextAreaElement, edge: "top" | "bottom"): number | undefined {
  const [caret, limit] = [rectAt(field, field.selectionStart), rectAt(field, edge === "top" ? 0 : field.value.length)];
  return caret && limit && Math.abs(caret.top - limit.top) >= caret.height / 2 ? undefined : (caret?.left ?? 0);
}

/** The offset on the top row or the bottom one that is nearest to a distance from the left. */
export function offsetNear(field: HTMLTextAreaElement, edge: "top" | "bottom", x: number): number {
  const [from, step] = edge === "top" ? [0, 1] : [field.value.length, -1];
  const top = rectAt(field, from)?.top;
  let best = { offset: from, distance: Infinity };
  for (let offset = from; offset >= 0 && offset <= field.value.length; offset += step) {
    const rect = rectAt(field, offset);
    if (!rect || top === undefined || Math.abs(rect.top - top) >= rect.height / 2) break;
    if (Math.abs(rect.left - x) < best.distance) best = { offset, distance: Math.abs(rect.left - x) };
  }
  return best.offset;
}
