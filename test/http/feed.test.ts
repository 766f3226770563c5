import { once } from "node:events";
import { connect } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { change, feed, hit } from "../domain/vocabulary.ts";
import { AT, listen, OWNER_TOKEN, serving, servingMadrid } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";

const take = async (reader, count) => {
  const messages = [];
  while (messages.length < count) messages.push(await reader.next());
  return messages;
};

const openFeeds = async ({ owner }) => Number(/^vitae_open_feeds (\d+)/m.exec((await owner.get("/metrics")).text)[1]);

describe.each(stores)("the feed on $name", (store) => {
  it("carries another writer's entries, and resumes on another server without gap or repeat", async () => {
    const log = await store.create();
    const writer = await open(log.options());
    await play(writer, ...MADRID);
    const [one, two] = [await serving(await open(log.options())), await serving(await open(log.options()))];

    const reader = await listen(one.url);
    await play(writer, ...on("irena", hit(1, "lethal"), hit(1, "bashing")));
    const [first] = await take(reader, 1);
    reader.close();
    await play(writer, { type: "EndSession" }, ...on("irena", hit(1, "lethal")));

    const rest = await take(await listen(two.url, OWNER_TOKEN, { "last-event-id": first.id }), 3);
    expect([first, ...rest].map(({ id, type, step }) => [id, type, step?.after.entry])).toEqual([
      ["5", "entry", 2],
      ["6", "entry", 3],
      ["7", "chronicle", undefined],
      ["8", "entry", 4],
    ]);
  });

  it("ends when its token is revoked elsewhere, and sends nothing written after", async () => {
    const log = await store.create();
    const writer = await open(log.options());
    await play(writer, ...MADRID);
    const { url } = await serving(await open(log.options()), { feedLimits: { recheckMs: 600_000 } });
    const reader = await listen(url, (await writer.issueToken("madrid", { name: "Overlay", role: "viewer" })).token);
    await writer.revokeToken("madrid", "Overlay");
    await play(writer, ...on("irena", hit(1, "lethal")));
    expect(await reader.next()).toBeNull();
  });
});

it("ends a quiet feed whose token is revoked", async () => {
  const { url, ledger } = await servingMadrid({ feedLimits: { recheckMs: 10 } });
  const reader = await listen(url, (await ledger.issueToken("madrid", { name: "Overlay", role: "viewer" })).token);
  await ledger.revokeToken("madrid", "Overlay");
  expect(await reader.next()).toBeNull();
});

it("says where it starts, and sends a heartbeat while nothing happens", async () => {
  const reader = await listen((await servingMadrid({ feedLimits: { heartbeatMs: 10 } })).url);
  expect([await reader.block(), await reader.block()]).toEqual(["retry: 1000\nid: 4", ":"]);
});

it("keeps NPCs from a player", async () => {
  const { url, ledger } = await servingMadrid();
  const { token } = await ledger.issueToken("madrid", { name: "Ana", role: "player", characters: ["irena"] });
  const reader = await listen(url, token);
  await play(ledger, ...on("rafael", hit(1, "lethal")), ...on("irena", hit(2, "lethal", { attacker: "Rafael" })), {
    type: "EndSession",
  });
  const messages = await take(reader, 2);
  expect(messages.map(({ type }) => type)).toEqual(["entry", "chronicle"]);
  expect(JSON.stringify(messages)).not.toMatch(/rafael/i);
  await play(ledger, ...on("irena", change({ npc: true })));
  expect(await reader.next()).toEqual({ id: "8", type: "refresh", seq: 8 });
});

it("refuses a Last-Event-ID that is not one of its own", async () => {
  const { owner } = await servingMadrid();
  expect((await owner.get(`${AT}/feed`, { "last-event-id": "soon" })).body.detail).toContain("Last-Event-ID");
});

it("caps the open feeds of a token and of the server, and frees the place of one that closes", async () => {
  const server = await servingMadrid({ feedLimits: { perToken: 2, inAll: 3 } });
  const { token } = await server.ledger.issueToken("madrid", { name: "Overlay", role: "viewer" });
  const readers = [];
  for (const each of [token, token, token, OWNER_TOKEN, OWNER_TOKEN]) readers.push(await listen(server.url, each));
  expect(readers.map(({ status }) => status)).toEqual([200, 200, 429, 200, 429]);
  readers[0].close();
  await expect.poll(() => openFeeds(server), { timeout: 20_000 }).toBe(2);
});

it("drops a reader that cannot keep up", async () => {
  const server = await servingMadrid({ feedLimits: { stallMs: 50 } });
  // Far more than the sockets' buffers hold.
  const note = "𝔵".repeat(4000);
  await Promise.all(Array.from({ length: 600 }, () => play(server.ledger, ...on("irena", feed(1, { note })))));
  const socket = connect(new URL(server.url).port, "127.0.0.1");
  onTestFinished(() => socket.destroy());
  socket.write(`GET ${AT}/feed?after=0 HTTP/1.1\r\nHost: table\r\nAuthorization: Bearer ${OWNER_TOKEN}\r\n\r\n`);
  await once(socket, "readable");
  expect(socket.read(15).toString()).toBe("HTTP/1.1 200 OK");
  await expect.poll(() => openFeeds(server), { timeout: 20_000 }).toBe(0);
});
