import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

/** Waits for a condition, as long as a busy machine may need. */
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/**
 * A webhook's receiver on this machine. `answer` gives each request's status, headers and body, or nothing to leave it hanging.
 * `tried` has every request, and `taken` those that were answered with a 2xx.
 */
export const receiver = async (answer = () => [204]) => {
  const [tried, taken] = [[], []];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const request = { url: incoming.url, headers: incoming.headers, raw, body: JSON.parse(raw), at: Date.now() };
    tried.push(request);
    const [status, headers, body] = answer(request) ?? [];
    if (status < 300) taken.push(request);
    if (status) response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, tried, taken };
};
