// A worker that inflates one piece of a program, as site/runtime.go compressed it.

import { decode } from "./lzma.js";
import { unfold } from "./unfold.js";

onmessage = ({ data: [packed, { inflated, unfolded }] }) => {
  const decoded = decode(packed, inflated);
  const plain = unfolded > 0 ? unfold(decoded, unfolded) : decoded;
  postMessage(plain, { transfer: [plain.buffer] });
};
