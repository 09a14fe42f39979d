import { useEffect, useState } from "react";

/** A browser has few connections, and thumbnails must leave some for edits. */
const mostAtOnce = 2;
const waiting: (() => Promise<void>)[] = [];
let running = 0;

async function takeTurns() {
  if (running >= mostAtOnce) return;
  running++;
  for (let next = waiting.shift(); next; next = waiting.shift()) await next();
  running--;
}

async function load(url: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) return undefined;
    const image = new Image();
    image.src = URL.createObjectURL(await response.blob());
    await image.decode();
    if (!signal.aborted) return image.src;
    URL.revokeObjectURL(image.src);
  } catch {
    // It is no longer wanted, or the shell is saying that the server has gone.
  }
  return undefined;
}

/** The latest picture to have come, and the address that it came from. With no `url`, that one is kept. */
export function usePicture(url: string | undefined, when: "at once" | "in turn" = "at once"): { url?: string; src?: string } {
  const [got, setGot] = useState<{ url?: string; src?: string }>({});
  useEffect(() => {
    if (url === undefined || url === got.url) return undefined;
    const stopping = new AbortController();
    const job = async () => {
      const src = await load(url, stopping.signal);
      if (src !== undefined) setGot({ url, src });
    };
    if (when === "at once") {
      void job();
    } else {
      waiting.push(job);
      void takeTurns();
    }
    return () => stopping.abort();
  }, [url, got.url, when]);
  useEffect(() => {
    const { src } = got;
    return src === undefined ? undefined : () => void setTimeout(() => URL.revokeObjectURL(src), 1000);
  }, [got]);
  return got;
}
