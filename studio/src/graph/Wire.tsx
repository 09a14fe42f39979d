import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { wirePath, type Link } from "./geometry";

export type WireEdge = Edge<{ link: Link }, "wire">;

export const Wire = memo(function Wire({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<WireEdge>) {
  return (
    <>
      <BaseEdge path={wirePath({ x: sourceX, y: sourceY }, { x: targetX, y: targetY }, data?.link.index ?? 0)} />
      <path className="wire-tip" d={`M${targetX + 4},${targetY}l-10,-5v10z`} />
    </>
  );
});
