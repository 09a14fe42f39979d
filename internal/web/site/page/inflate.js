// A worker that inflates one piece of the runtime, as site/runtime.go compressed it.

import { decode } from "./lzma.js";

onmessage = ({ data: [packed, size] }) => {
  const plain = summed(decode(packed, size));
  postMessage(plain, { transfer: [plain.buffer] });
};

/**
 * Undoes `differenced`.
 * @param {Uint8Array<ArrayBuffer>} data
 */
function summed(data) {
  const i32Const = 0x41, i64Const = 0x42, end = 0x0b, i64Store = 0x37, more = 0x80, gaps = 0x80808080;
  const view = new DataView(data.buffer), last = [0, 0];
  for (let i = 0; i + 6 < data.length; i++) {
    const isPlace = data[i] === i32Const && data[i + 4] < more && data[i + 5] === end;
    const isReturn = data[i] === i64Const && data[i + 4] >= more && data[i + 5] < more && data[i + 6] === i64Store;
    if ((isPlace || isReturn) && data[i + 1] & data[i + 2] & data[i + 3] & more) {
      const word = view.getUint32(i + 1, true), kind = data[i] - i32Const;
      last[kind] = ((word | gaps) + last[kind]) & ~gaps;
      view.setUint32(i + 1, last[kind] | (word & gaps), true);
      i += 5;
    }
  }
  return data;
}
