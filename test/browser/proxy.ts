import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

/**
 * A poor network between the browser and a ledger. `fate` gives each API call a `delay` in milliseconds, and what to
 * `drop`: its "request" or its "answer". The app's own files always pass, as a browser would have them cached.
 */
export const poorNetwork = async (target, fate) => {
  const open = new Set();
  let isCut = false;
  const server = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    const isCall = url.startsWith("/v1/");
    const body = Buffer.concat(await incoming.toArray().catch(() => []));
    // Half an answer, since Chromium would send again by itself after none at all.
    const lose = () => outgoing.writeHead(200, { "Content-Length": 2 }).write("{", () => outgoing.destroy());
    if (isCall && isCut) return lose();
    if (isCall) open.add(outgoing.on("close", () => open.delete(outgoing)));

    const { delay = 0, drop } = isCall ? fate(url) : {};
    await sleep(delay);
    if (drop === "request") return lose();
    const forwarded = request(target + url, { method, headers, agent: false }, (answer) => {
      if (drop === "answer") lose();
      if (drop === "answer" || outgoing.destroyed) return answer.destroy();
      outgoing.on("close", () => answer.destroy());
      answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    forwarded.on("error", () => outgoing.destroy()).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** A request that was already on its way still reaches the ledger. */
    cut: (on) => {
      isCut = on;
      if (on) for (const outgoing of open) outgoing.destroy();
    },
  };
};
