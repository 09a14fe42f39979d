import { useEffect, useState } from "react";
import { messageOf, revision, send, type Name, type Request, type Response } from "./client";

export interface Query<T> {
  /** The latest answer to this request. It stays while a newer one is fetched. */
  data: T | undefined;
  error: string | undefined;
  /** The revision that `data` shows. */
  revision: number;
}

const waiting = { data: undefined, error: undefined, revision: 0 };

type Listener = (query: Query<unknown>) => void;

/** One request, shared by all the components that make it. */
class Feed {
  latest: Query<unknown> = waiting;
  readonly listeners = new Set<Listener>();
  private readonly stopping = new AbortController();
  private readonly unsubscribe = revision.subscribe(() => void this.fetch());
  private fetching = false;
  private json = "";

  constructor(
    private readonly name: Name,
    private readonly request: Request<Name>,
  ) {}

  async fetch() {
    const asked = revision.get();
    if (this.fetching || this.stopping.signal.aborted || (asked > 0 && asked <= this.latest.revision)) return;
    this.fetching = true;
    try {
      const answer = await send(this.name, this.request, 0, this.stopping.signal);
      // An answer that is the same keeps its identity, so that nothing is drawn again.
      const json = JSON.stringify(answer.data);
      this.latest = { data: json === this.json ? this.latest.data : answer.data, error: undefined, revision: answer.revision };
      this.json = json;
    } catch (error) {
      this.latest = { ...this.latest, error: messageOf(error) };
    }
    this.fetching = false;
    for (const listener of this.listeners) listener(this.latest);
    if (revision.get() > asked) void this.fetch();
  }

  stop() {
    this.unsubscribe();
    this.stopping.abort();
  }
}

const feeds = new Map<string, Feed>();

/** Asks, and asks again whenever the project changes. A null request asks nothing. */
export function useQuery<N extends Name>(name: N, request: Request<N> | null): Query<Response<N>> {
  const body = JSON.stringify(request);
  const key = `${name} ${body}`;
  const [heard, setHeard] = useState<{ key: string; query: Query<unknown> }>();
  useEffect(() => {
    if (body === "null") return undefined;
    const feed = feeds.get(key) ?? new Feed(name, JSON.parse(body) as Request<N>);
    const listener: Listener = (query) => setHeard({ key, query });
    feeds.set(key, feed);
    feed.listeners.add(listener);
    listener(feed.latest);
    void feed.fetch();
    return () => {
      feed.listeners.delete(listener);
      if (feed.listeners.size > 0) return;
      feed.stop();
      feeds.delete(key);
    };
  }, [name, body, key]);
  return (heard?.key === key ? heard.query : (feeds.get(key)?.latest ?? waiting)) as Query<Response<N>>;
}
