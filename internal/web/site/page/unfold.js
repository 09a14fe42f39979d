// Undoes site/fold.go, which explains the marks.

const markLiteral = 0xe0, markTable = 0xe1, markNext = 0xe2, markJump = 0xe3, markReturn = 0xe4, markOut = 0xe5;
const opEnd = 0x0b, firstFunction = 0x1000;

/**
 * @param {Uint8Array} folded
 * @param {number} size Of the result.
 */
export function unfold(folded, size) {
  const out = new Uint8Array(size);
  let from = 0, to = 0, func = firstFunction, block = 0;
  /** @type {number[]} */
  const counters = [];
  const read = () => {
    let n = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = folded[from++];
      n |= (byte & 0x7f) << shift;
    }
    return (n >>> 1) ^ -(n & 1);
  };
  /** Writes a LEB128, whose last byte is less than 0x40 if it is signed, or else than 0x80. */
  const write = (/** @type {number} */ n, /** @type {number} */ last) => {
    for (; n >= last; n = Math.floor(n / 0x80)) {
      out[to++] = n % 0x80 | 0x80;
    }
    out[to++] = n;
  };
  while (from < folded.length) {
    const byte = folded[from++];
    if (byte < markLiteral || byte > markOut) {
      out[to++] = byte;
    } else if (byte === markNext) {
      out[to++] = opEnd;
      block++;
    } else if (byte === markOut) {
      write(counters.length - block + read(), 0x80);
    } else if (byte === markJump || byte === markReturn) {
      write(counters[block + read()] + (byte === markReturn ? func * 0x10000 : 0), 0x40);
    } else if (byte === markTable) {
      func += read();
      counters.length = block = 0;
      for (let blocks = read(), counter = 0; counters.length < blocks; ) {
        counters.push(counter);
        for (const end = counter + read(); counter < end; counter++) {
          write(counters.length - 1, 0x80);
        }
      }
    } else {
      out[to++] = folded[from++];
    }
  }
  return out;
}
