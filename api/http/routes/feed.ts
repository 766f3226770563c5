import { once } from "node:events";
import { between, shape } from "../../../domain/codec.ts";
import { idOf } from "../../../domain/ids.ts";
import { decoded, FeedMessage, type SlicedFeed } from "../../../ledger/door.ts";
import { type Call, CHRONICLE, route } from "../route.ts";
import { tokenOf } from "../sign-in.ts";

const Seq = between(0, Number.MAX_SAFE_INTEGER);
const Resumption = shape({ "Last-Event-ID": Seq });

const lastSeen = (header: string | undefined): number | undefined =>
  header
    ? decoded(Resumption, { "Last-Event-ID": /^\d+$/.test(header) ? Number(header) : header })["Last-Event-ID"]
    : undefined;

const stream = async ({ service, request, response }: Call, feed: SlicedFeed, ending: AbortController) => {
  const { heartbeatMs, recheckMs, stallMs } = service.feeds.limits;
  const { signal } = ending;
  const end = (): void => ending.abort();
  const stillSignedIn = (): Promise<unknown> => service.signIn(request).catch(end);
  const timers = [
    setInterval(() => response.write(":\n\n"), heartbeatMs),
    setInterval(() => void stillSignedIn(), recheckMs),
  ];
  try {
    // The first id lets a reader that hears nothing before a drop resume from here.
    response.write(`retry: 1000\nid: ${feed.seq}\n\n`);
    for await (const messages of feed.slices()) {
      // Nothing written after a revocation is sent.
      await stillSignedIn();
      if (signal.aborted) return;
      if (response.write(messages.map(({ seq, json }) => `id: ${seq}\ndata: ${json}\n\n`).join(""))) continue;
      const stall = setTimeout(end, stallMs);
      await once(response, "drain", { signal }).catch(() => response.destroy());
      clearTimeout(stall);
    }
  } finally {
    timers.forEach(clearInterval);
    response.end();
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
  async (call) => {
    const { ledger, service, path, query, request, response } = call;
    const after = lastSeen(request.get("last-event-id")) ?? query.after;
    const ending = service.feeds.admit(tokenOf(request) ?? "", ledger.caller.chronicle ?? idOf(path.chronicle));
    response.on("close", () => ending.abort());
    try {
      const messages = await ledger.feed(path.chronicle, { after, signal: ending.signal });
      response.writeHead(200, { "Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no" });
      if (request.method === "HEAD" || response.destroyed) response.end();
      else await stream(call, messages, ending);
    } finally {
      ending.abort();
    }
  },
);
