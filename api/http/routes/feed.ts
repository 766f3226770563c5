import { between, shape } from "../../../domain/codec.ts";
import { idOf } from "../../../domain/ids.ts";
import { decoded, FeedMessage, type SlicedFeed } from "../../../ledger/door.ts";
import type { Host } from "../host.ts";
import { inUtf8, type Write } from "../reply.ts";
import { CHRONICLE, route } from "../route.ts";

const Seq = between(0, Number.MAX_SAFE_INTEGER);
const Resumption = shape({ "Last-Event-ID": Seq });

const lastSeen = (header: string | undefined): number | undefined =>
  header
    ? decoded(Resumption, { "Last-Event-ID": /^\d+$/.test(header) ? Number(header) : header })["Last-Event-ID"]
    : undefined;

const stream = async (host: Host, feed: SlicedFeed, ending: AbortController, write: Write): Promise<void> => {
  const { heartbeatMs, recheckMs, stallMs } = host.feeds.limits;
  const { signal } = ending;
  const end = (): void => ending.abort();
  const stillSignedIn = (): Promise<unknown> => host.signInAgain().catch(end);
  const timers = [
    setInterval(() => void write(":\n\n").catch(end), heartbeatMs),
    setInterval(() => void stillSignedIn(), recheckMs),
  ];
  try {
    // The first id lets a reader that hears nothing before a drop resume from here.
    await write(`retry: 1000\nid: ${feed.seq}\n\n`);
    for await (const messages of feed.slices()) {
      // Nothing written after a revocation is sent.
      await stillSignedIn();
      if (signal.aborted) return;
      const stall = setTimeout(end, stallMs);
      const text = messages.map(({ seq, json }) => `id: ${seq}\ndata: ${json}\n\n`).join("");
      await write(text, signal).finally(() => clearTimeout(stall));
    }
  } finally {
    timers.forEach(clearInterval);
  }
};

export const feedRoute = route(
  {
    operation: "feed",
    path: `${CHRONICLE}/feed`,
    summary: "Server-sent events: a message for each entry, from now or after a seq",
    query: shape({}, { after: Seq }),
    headers: { "Last-Event-ID": "The id of the last message seen. It overrides after." },
    gives: { "text/event-stream": FeedMessage.schema },
  },
  async ({ ledger, host, path, query }) => {
    const after = lastSeen(host.header("last-event-id")) ?? query.after;
    const ending = host.feeds.admit(host.token, ledger.caller.chronicle ?? idOf(path.chronicle));
    host.onClose(() => ending.abort());
    const feed = await ledger.feed(path.chronicle, { after, signal: ending.signal });
    return {
      type: inUtf8("text/event-stream"),
      headers: { "X-Accel-Buffering": "no" },
      body: (write) => stream(host, feed, ending, write),
    };
  },
);
