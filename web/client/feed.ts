import { EventSourceParserStream } from "eventsource-parser/stream";
import type { FeedMessage } from "../../projections/queries/feed.ts";
import { parsed, request } from "./request.ts";

/** The server sends a heartbeat every 15 s, so this much silence is a dead connection. */
const SILENCE_MS = 35_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

interface Follower {
  /** Runs once the feed is open and before its first message, so whatever it reads has no gap after it. */
  readonly opened: () => Promise<void>;
  readonly message: (message: FeedMessage) => Promise<void>;
  readonly lost: () => void;
}

/**
 * Follows a feed until the function that it returns is called. EventSource cannot send a token, hence fetch.
 * A hidden page lets go, since a browser has only six connections to one server for all its tabs.
 */
export const follow = (path: string, follower: Follower): (() => void) => {
  let connection = new AbortController();
  let timer: number | undefined;
  let lastId: string | undefined;
  let pause = FIRST_PAUSE_MS;

  const after = (ms: number, work: () => void): void => {
    clearTimeout(timer);
    timer = window.setTimeout(work, ms);
  };
  const hangUp = (): void => {
    clearTimeout(timer);
    connection.abort();
  };
  const lose = (): void => {
    hangUp();
    follower.lost();
    after(pause, connect);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  };
  const listen = async (signal: AbortSignal): Promise<void> => {
    after(SILENCE_MS, lose);
    const { body } = await request(path, { signal, headers: lastId ? { "Last-Event-ID": lastId } : {} });
    if (!body) return;
    await follower.opened();
    pause = FIRST_PAUSE_MS;
    const alive = (): void => (signal.aborted ? undefined : after(SILENCE_MS, lose));
    const parser = new EventSourceParserStream({ onComment: alive });
    const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(parser).getReader();
    for (let read = await events.read(); !read.done && !signal.aborted; read = await events.read()) {
      alive();
      if (read.value.data) await follower.message(parsed<FeedMessage>(read.value.data));
      lastId = read.value.id ?? lastId;
    }
  };
  const connect = (): void => {
    hangUp();
    if (document.hidden) return;
    const { signal } = (connection = new AbortController());
    const ended = (): void => (signal.aborted ? undefined : lose());
    listen(signal).then(ended, ended);
  };

  const listeners = new AbortController();
  addEventListener("online", connect, listeners);
  addEventListener("offline", lose, listeners);
  document.addEventListener("visibilitychange", connect, listeners);
  connect();
  return () => {
    listeners.abort();
    hangUp();
  };
};
