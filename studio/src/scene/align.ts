export type Pair = [number, number];

/** Past this many comparisons, the middles of two lists count as having nothing in common. */
const MOST_CELLS = 4_000_000;

/** The positions, in each list, of the longest run of entries that both have in order. */
export function common<T>(a: readonly T[], b: readonly T[]): Pair[] {
  const head: Pair[] = [];
  const tail: Pair[] = [];
  let [start, endA, endB] = [0, a.length, b.length];
  for (; start < endA && start < endB && a[start] === b[start]; start++) head.push([start, start]);
  while (start < endA && start < endB && a[endA - 1] === b[endB - 1]) tail.push([--endA, --endB]);
  const width = endB - start + 1;
  const cells = (endA - start + 1) * width;
  if (cells <= MOST_CELLS) {
    const lengths = new Uint16Array(cells);
    const at = (i: number, j: number) => lengths[(i - start) * width + j - start] ?? 0;
    for (let i = endA - 1; i >= start; i--) {
      for (let j = endB - 1; j >= start; j--) {
        lengths[(i - start) * width + j - start] = a[i] === b[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
      }
    }
    for (let i = start, j = start; i < endA && j < endB; ) {
      if (a[i] === b[j]) head.push([i++, j++]);
      else if (at(i + 1, j) >= at(i, j + 1)) i++;
      else j++;
    }
  }
  return head.concat(tail.reverse());
}

/** Pairs entries by the first likeness, then those in each gap by the next. */
export function align<T>(a: readonly T[], b: readonly T[], likenesses: readonly ((entry: T) => string)[]): Pair[] {
  const [likeness, ...looser] = likenesses;
  if (!likeness || !a.length || !b.length) return [];
  const pairs: Pair[] = [];
  let [fromA, fromB] = [0, 0];
  for (const [i, j] of [...common(a.map(likeness), b.map(likeness)), [a.length, b.length] as Pair]) {
    for (const [x, y] of align(a.slice(fromA, i), b.slice(fromB, j), looser)) pairs.push([fromA + x, fromB + y]);
    if (i < a.length) pairs.push([i, j]);
    [fromA, fromB] = [i + 1, j + 1];
  }
  return pairs;
}
