import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { heldBack } from "../api/edit";

/** A value as it was last drawn, for work that waits its turn. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  return latest;
}

interface Job {
  run: () => void;
  drop: () => void;
  /** It may add to the edit that is held back. */
  joins: boolean;
}

export type Turns = ReturnType<typeof useTurns>;

/**
 * Keeps what the author does while the picture is out of date, and does it in order, each
 * on the picture that the last has led to. If that has `failed` to come, they are dropped.
 */
export function useTurns(busy: boolean, editing: boolean, failed: boolean) {
  const jobs = useRef<Job[]>([]);
  const held = useRef<() => Promise<void>>(undefined);
  const running = useRef(false);
  const [left, setLeft] = useState({ count: 0 });
  // One job to a drawing, so that each finds the state that the last has set.
  useEffect(() => {
    const [next] = jobs.current;
    if (!next || (busy && !failed)) return;
    if (failed) {
      for (const job of jobs.current.splice(0)) job.drop();
    } else if (held.current && !next.joins) {
      void held.current();
    } else {
      jobs.current.shift();
      running.current = true;
      next.run();
      running.current = false;
    }
    setLeft({ count: jobs.current.length });
  }, [busy, failed, left]);

  const take = <T>(work: () => T, joins = false) =>
    new Promise<T | undefined>((resolve) => {
      if (running.current) return resolve(work());
      jobs.current.push({ run: () => resolve(work()), drop: () => resolve(undefined), joins });
      setLeft({ count: jobs.current.length });
    });
  return {
    waiting: left.count > 0,
    take,
    /** For work that needs no picture, and waits only for what was done before it. */
    after(work: () => void) {
      if (jobs.current.length > 0 || held.current || editing) void take(work);
      else work();
    },
    /** Names what makes the edit that waits for a pause, or with nothing says that there is none. */
    hold(finish?: () => Promise<void>) {
      if (held.current) heldBack.delete(held.current);
      if ((held.current = finish)) heldBack.add(finish);
    },
  };
}
