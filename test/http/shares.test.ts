import { EventEmitter } from "node:events";
import { setImmediate as breathe } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { Shares } from "../../api/http/shares.ts";
import { contextOf } from "../../ledger/open.ts";
import { feed, hit } from "../domain/vocabulary.ts";
import { AT, listen, OWNER_TOKEN, servingMadrid } from "../support/http.ts";
import { on, play } from "../support/ledger.ts";

it("refuses one token's long reads beyond its share, and nobody else's", async () => {
  const { ledger, owner, as } = await servingMadrid({ readLimits: { running: 1, perToken: 2 } });
  const viewer = as((await ledger.issueToken("madrid", { name: "Overlay", role: "viewer" })).token);
  const { threads } = contextOf(ledger).core;
  const run = threads.run.bind(threads);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  vi.spyOn(threads, "run").mockImplementation(async (context, ...rest) => {
    if (context.caller.role === "viewer") await held;
    return run(context, ...rest);
  });

  const asked = [1, 2, 3].map(() => viewer.get(`${AT}/replay`));
  const { status, headers, body } = await Promise.race(asked);
  expect([status, headers.get("retry-after"), body.code]).toEqual([429, "2", "too-many-requests"]);
  expect((await viewer.get(`${AT}/export/entries`)).status).toBe(429);
  expect((await viewer.get(`${AT}/sessions`)).status).toBe(200);
  expect((await owner.get(`${AT}/replay`)).status).toBe(200);
  release();
  expect((await Promise.all(asked)).map(({ status }) => status).sort()).toEqual([200, 200, 429]);
  expect((await viewer.get(`${AT}/replay`)).status).toBe(200);
});

it("tells running and waiting work that its client has gone", async () => {
  const shares = new Shares({ running: 1, perToken: 2 });
  const [first, second] = [new EventEmitter(), new EventEmitter()];
  const running = shares.admitting("a", first)((signal) => new Promise((end) => signal.addEventListener("abort", end)));
  const waiting = shares.admitting("a", second)(async (signal) => signal.aborted);
  await breathe();
  second.destroyed = true;
  first.emit("close");
  expect([(await running).type, await waiting]).toEqual(["abort", true]);
});

it("leaves feeds for other chronicles when one has taken its share", async () => {
  const { url, ledger } = await servingMadrid({ feedLimits: { perChronicle: 1 } });
  await ledger.execute({ type: "CreateChronicle", name: "Toledo" });
  const { token } = await ledger.issueToken("madrid", { name: "Overlay", role: "viewer" });
  expect([(await listen(url, token)).status, (await listen(url)).status]).toEqual([200, 429]);
  const headers = { authorization: `Bearer ${OWNER_TOKEN}` };
  expect((await fetch(`${url}/v1/chronicles/toledo/feed`, { method: "HEAD", headers })).status).toBe(200);
});

it("compresses a long answer, and neither a short one nor a feed", async () => {
  const { url, ledger, owner } = await servingMadrid();
  await play(ledger, ...on("irena", feed(1, { note: "blood ".repeat(500) })));
  const coding = async (method, path, accepted) =>
    (await owner.send(method, path, undefined, { "accept-encoding": accepted })).headers.get("content-encoding");
  expect(await coding("GET", `${AT}/replay`, "gzip")).toBe("gzip");
  expect(await coding("GET", `${AT}/replay`, "identity")).toBe(null);
  expect(await coding("GET", "/v1/me", "gzip")).toBe(null);
  const { headers, text } = await owner.get("/v1/me");
  expect(headers.get("content-length")).toBe(String(text.length));
  const reader = await listen(url, OWNER_TOKEN, { "accept-encoding": "gzip" });
  await play(ledger, ...on("irena", hit(1, "lethal")));
  expect((await reader.next()).step.type).toBe("ApplyDamage");
});
