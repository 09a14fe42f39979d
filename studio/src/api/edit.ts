import { useCallback, useLayoutEffect, useRef } from "react";
import { createStore } from "../store";
import { toast } from "../ui";
import { ApiError, messageOf, revision, send, type Answer, type Name, type Request, type Response } from "./client";
import type { Conflict } from "./types.gen";

/** Makes a change. It gives undefined if that failed, which the author has then been shown. */
export type Edit = <N extends Name>(name: N, request: Request<N>) => Promise<Response<N> | undefined>;

/** How many changes have not yet been answered. */
export const saving = createStore(0);

/** The changes that met a file changed elsewhere, each with the revision of that file. */
export const conflicts = createStore<(Conflict & { revision: number })[]>([]);

let queue: Promise<unknown> = Promise.resolve();

/** Each of these saves some typing that is waiting for a pause. Other changes come after that. */
export const heldBack = new Set<() => Promise<void>>();

/** Sends a change once all that was typed before it has been saved. */
export async function enqueue<N extends Name>(name: N, request: Request<N>, seen: number): Promise<Answer<N> | undefined> {
  await Promise.all([...heldBack].map((save) => save()));
  return submit(name, request, seen);
}

/** Sends changes one at a time, in the order that they were made. */
export function submit<N extends Name>(name: N, request: Request<N>, seen: number): Promise<Answer<N> | undefined> {
  saving.set(saving.get() + 1);
  const done = queue.then(async () => {
    try {
      return await send(name, request, seen);
    } catch (error) {
      const conflict = error instanceof ApiError ? error.conflict : null;
      if (conflict) conflicts.set([...conflicts.get(), { ...conflict, revision: revision.get() }]);
      else toast(messageOf(error), { kind: "error" });
      return undefined;
    } finally {
      saving.set(saving.get() - 1);
    }
  });
  queue = done;
  return done;
}

/** Resolves when every change made so far has been answered. */
export async function saved(): Promise<void> {
  await Promise.all([...heldBack].map((save) => save()));
  await queue;
}

/** Changes the files as they now are, for a request that holds no line numbers. */
export const edit: Edit = async (name, request) => (await enqueue(name, request, 0))?.data;

/** Returns a stable function that changes the files as a query last showed them. */
export function useEdit(shown?: { revision: number }): Edit {
  const seen = useRef(0);
  useLayoutEffect(() => {
    seen.current = shown?.revision ?? 0;
  });
  return useCallback(async (name, request) => (await enqueue(name, request, seen.current))?.data, []);
}
