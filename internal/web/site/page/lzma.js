// internal/web/lzma says why the runtime is not in gzip, and names the parts of the model.

/**
 * Decodes a raw LZMA stream with lc=3, lp=0 and pb=0.
 * @param {Uint8Array} packed
 * @param {number} size
 */
export function decode(packed, size) {
  const out = new Uint8Array(size);
  // Where each part of the model starts among the chances.
  const isCopy = 0, isRecent = 12, isLong = 24, isOlder = 36, slots = 72, footers = 328, align = 776;
  const newLength = 792, recentLength = 1066, literals = 1340;
  const chances = new Uint16Array(literals + 8 * 0x300).fill(1024);
  // The range and the code are kept in an array, where they stay 32-bit integers.
  const coder = Uint32Array.of(0xffffffff, new DataView(packed.buffer, packed.byteOffset).getUint32(1), 5);

  function widen() {
    if (coder[0] < 0x1000000) {
      coder[0] <<= 8;
      coder[1] = (coder[1] << 8) | packed[coder[2]++];
    }
  }

  /** @param {number} index */
  function bit(index) {
    const chance = chances[index];
    const bound = Math.imul(coder[0] >>> 11, chance) >>> 0;
    let result = 0;
    if (coder[1] < bound) {
      coder[0] = bound;
      chances[index] = chance + ((2048 - chance) >> 5);
    } else {
      coder[0] -= bound;
      coder[1] -= bound;
      chances[index] = chance - (chance >> 5);
      result = 1;
    }
    widen();
    return result;
  }

  /** @type {(start: number, count: number) => number} */
  function tree(start, count) {
    let node = 1;
    while (node < 1 << count) {
      node = (node << 1) | bit(start + node);
    }
    return node - (1 << count);
  }

  /** @type {(start: number, count: number) => number} */
  function reversedTree(start, count) {
    let value = 0;
    for (let bits = tree(start, count); count-- > 0; bits >>= 1) {
      value = (value << 1) | (bits & 1);
    }
    return value;
  }

  /** @param {number} start */
  function lengthFrom(start) {
    if (!bit(start)) {
      return 2 + tree(start + 2, 3);
    }
    return bit(start + 1) ? 18 + tree(start + 18, 8) : 10 + tree(start + 10, 3);
  }

  /** @param {number} length */
  function distanceFor(length) {
    const slot = tree(slots + 64 * Math.min(length - 2, 3), 6);
    let count = (slot >> 1) - 1, distance = 2 | (slot & 1);
    if (slot < 14) {
      return slot < 4 ? slot : (distance << count) | reversedTree(footers + 32 * slot, count);
    }
    for (; count > 4; count--) {
      coder[0] >>>= 1;
      distance <<= 1;
      if (coder[1] >= coder[0]) {
        coder[1] -= coder[0];
        distance++;
      }
      widen();
    }
    return (distance << 4) | reversedTree(align, 4);
  }

  /** @type {(before: number, expected: number) => number} With nothing to expect, that is negative. */
  function literal(before, expected) {
    const start = literals + 0x300 * (before >> 5);
    let node = 1;
    for (let i = 7, alike = expected >= 0; i >= 0; i--) {
      const likely = (expected >> i) & 1;
      const next = bit(start + node + (alike ? (1 + likely) << 8 : 0));
      alike &&= next === likely;
      node = (node << 1) | next;
    }
    return node;
  }

  const recent = new Int32Array(4);
  for (let at = 0, state = 0; at < size; ) {
    if (!bit(isCopy + state)) {
      out[at] = literal(at > 0 ? out[at - 1] : 0, state < 7 ? -1 : out[at - 1 - recent[0]]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length, distance, rank = 0;
    if (bit(isRecent + state)) {
      while (rank < 3 && bit(isOlder + 12 * rank + state)) {
        rank++;
      }
      length = rank > 0 || bit(isLong + state) ? lengthFrom(recentLength) : 1;
      distance = recent[rank];
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = lengthFrom(newLength);
      distance = distanceFor(length);
      rank = 3;
      state = state >= 7 ? 10 : 7;
    }
    for (; rank > 0; rank--) {
      recent[rank] = recent[rank - 1];
    }
    recent[0] = distance;
    for (const end = at + length; at < end; at++) {
      out[at] = out[at - 1 - distance];
    }
  }
  return out;
}
