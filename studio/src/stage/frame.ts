import { useState } from "react";
import { resourceUrl, useQuery, useRevision, type StageFrame, type StageRequest } from "../api";
import { usePicture } from "./loading";

/** A frame with its picture, so that the two change together. */
export interface Shown {
  frame: StageFrame;
  revision: number;
  /** Where the picture came from, and where it is now. */
  url: string;
  src: string;
}

/** The stage at a line. It keeps the last one while the next is drawn, or while `held`. */
export function useFrame(request: StageRequest, size: number, held: boolean): { shown?: Shown; error?: string; current: boolean } {
  const { data: frame, revision, error } = useQuery("stage.at", request);
  const latest = useRevision();
  const [shown, setShown] = useState<Shown>();
  const hidden = frame?.figures.filter((figure) => figure.guard.hidden).map((figure) => `&hide=${encodeURIComponent(figure.script.tag)}`);
  const url = frame && size > 0 ? resourceUrl("stage.line", { ...request, size, revision }) + (hidden?.join("") ?? "") : undefined;
  const { url: loaded, src } = usePicture(held ? undefined : url);
  const ready = frame && url !== undefined && url === loaded && src !== undefined && !held;
  if (ready && shown?.url !== url) setShown({ frame, revision, url, src });
  return { shown, error, current: Boolean(ready) && revision >= latest };
}

/** The picture in three parts, so that the middle one can follow the pointer. */
export function useParts(shown: Shown, tag: string | undefined): { behind: string; moving: string; ahead: string } | undefined {
  const part = (number: number) => (tag === undefined ? undefined : `${shown.url}&tag=${encodeURIComponent(tag)}&part=${number}`);
  const [behind, moving, ahead] = [usePicture(part(0)), usePicture(part(1)), usePicture(part(2))].map(({ url, src }, i) => url === part(i) && src);
  return behind && moving && ahead ? { behind, moving, ahead } : undefined;
}
