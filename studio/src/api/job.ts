import { useEffect, useState } from "react";
import { call } from "./client";

/** Returns what slow work has said so far, for as long as it is running. */
export function useProgress(name: "play.progress" | "build.progress", running: boolean): string[] {
  const [lines, setLines] = useState<string[]>([]);
  useEffect(() => {
    if (!running) return undefined;
    const stopping = new AbortController();
    const timer = setInterval(() => void call(name, {}, stopping.signal).then(setLines, () => undefined), 400);
    return () => {
      clearInterval(timer);
      stopping.abort();
      setLines([]);
    };
  }, [name, running]);
  return lines;
}
