import { useEffect, useState } from "react";
import { resourceUrl, useQuery, type StageFrame, type StageRequest } from "../api";

/** A frame with its picture, so that the two change together. */
export interface Shown {
  frame: StageFrame;
  revision: number;
  /** Where the picture came from, and where it is now. */
  url: string;
  src: string;
}

async function fetchPicture(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(await response.text());
  const image = new Image();
  image.src = URL.createObjectURL(await response.blob());
  await image.decode();
  return image.src;
}

/** Frees a fetched picture once nothing shows it. */
function useRelease(src: string | undefined) {
  useEffect(() => (src === undefined ? undefined : () => void setTimeout(() => URL.revokeObjectURL(src), 1000)), [src]);
}

/** The stage at a line. It keeps the last one while the next is drawn, or while `held`. */
export function useFrame(request: StageRequest, size: number, held: boolean): { shown?: Shown; error?: string; current: boolean } {
  const { data: frame, revision, error } = useQuery("stage.at", request);
  const [shown, setShown] = useState<Shown>();
  const hidden = frame?.figures.filter((figure) => figure.guard.hidden).map((figure) => `&hide=${encodeURIComponent(figure.script.tag)}`);
  const url = frame && size > 0 ? resourceUrl("stage.line", { ...request, size, revision }) + (hidden?.join("") ?? "") : undefined;
  const loaded = shown?.url;
  useEffect(() => {
    if (!frame || url === undefined || url === loaded || held) return undefined;
    const stopping = new AbortController();
    fetchPicture(url, stopping.signal).then(
      (src) => stopping.signal.aborted || setShown({ frame, revision, url, src }),
      () => undefined, // The query says what is wrong.
    );
    return () => stopping.abort();
  }, [frame, revision, url, loaded, held]);
  useRelease(shown?.src);
  return { shown, error, current: url !== undefined && url === loaded && !held };
}

function usePicture(url: string | undefined): string | undefined {
  const [got, setGot] = useState<{ url: string; src: string }>();
  useEffect(() => {
    if (url === undefined) return undefined;
    const stopping = new AbortController();
    fetchPicture(url, stopping.signal).then(
      (src) => stopping.signal.aborted || setGot({ url, src }),
      () => undefined, // The outline still follows the pointer.
    );
    return () => stopping.abort();
  }, [url]);
  useRelease(got?.src);
  return got?.url === url ? got?.src : undefined;
}

/** The picture in three parts, so that the middle one can follow the pointer. */
export function useParts(shown: Shown, tag: string | undefined): { behind: string; moving: string; ahead: string } | undefined {
  const part = (number: number) => (tag === undefined ? undefined : `${shown.url}&tag=${encodeURIComponent(tag)}&part=${number}`);
  const [behind, moving, ahead] = [usePicture(part(0)), usePicture(part(1)), usePicture(part(2))];
  return behind && moving && ahead ? { behind, moving, ahead } : undefined;
}
