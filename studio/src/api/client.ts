import { createStore, useStore } from "../store";
import type { Conflict, Failure, Resource, Routes } from "./types.gen";

export type Name = keyof Routes;
export type Request<N extends Name> = Routes[N]["request"];
export type Response<N extends Name> = Routes[N]["response"];

const revisionHeader = "Novella-Revision";

/** Counts the changes to the project's files. It is 0 until the server has spoken. */
export const revision = createStore(0);
export const connected = createStore(true);

export function useRevision(): number {
  return useStore(revision);
}

function reached(number: number) {
  revision.set(Math.max(number, revision.get()));
}

/** Follows the server's news of changes, for as long as the page is open. */
export function listen() {
  const events = new EventSource("events");
  events.onmessage = (event: MessageEvent<string>) => {
    connected.set(true);
    reached(Number(event.data));
  };
  events.onerror = () => connected.set(false);
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly conflict: Conflict | null = null,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // The server's errors are phrases, which may begin with the name of a file.
  return /^[a-z]+ /.test(message) ? message.charAt(0).toUpperCase() + message.slice(1) : message;
}

export interface Answer<N extends Name> {
  data: Response<N>;
  revision: number;
}

/** Sends a request. `seen` is the revision that a change was made on, or 0 for the latest. */
export async function send<N extends Name>(name: N, request: Request<N>, seen: number, signal?: AbortSignal): Promise<Answer<N>> {
  const headers = { "Content-Type": "application/json", [revisionHeader]: String(seen) };
  const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError("Studio cannot be reached. Is it still running?");
  });
  if (response.headers.get("Content-Type") !== "application/json") throw new ApiError(await response.text());
  const body: unknown = await response.json();
  const answered = Number(response.headers.get(revisionHeader));
  reached(answered);
  if (!response.ok) {
    const failure = body as Failure;
    throw new ApiError(failure.message, failure.conflict);
  }
  return { data: body as Response<N>, revision: answered };
}

/** Asks once, and throws an ApiError if that fails. A change belongs in `edit`. */
export async function call<N extends Name>(name: N, request: Request<N>, signal?: AbortSignal): Promise<Response<N>> {
  return (await send(name, request, 0, signal)).data;
}

/** The address of something that the server makes, such as a thumbnail. */
export function resourceUrl(name: Resource, params: Record<string, string | number>): string {
  return `resource/${name}?${new URLSearchParams(Object.entries(params).map(([key, value]) => [key, String(value)])).toString()}`;
}

/** The address of one of the game's files. */
export function fileUrl(path: string): string {
  return `file/${path.split("/").map(encodeURIComponent).join("/")}`;
}
