import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { describe, expect, it, onTestFinished } from "vitest";
import { isDead, waitAfter } from "../../ledger/server/webhooks/schedule.ts";
import { Undelivered } from "../../ledger/server/webhooks/send.ts";
import { messagesOf } from "../../wording/discord/messages.ts";
import { FORUM_HOOK, startDiscord } from "../discord/double.ts";
import { change, feed, hit } from "../domain/vocabulary.ts";
import { AT, serving } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { eventually, receiver } from "../support/receiver.ts";
import { scratch } from "../support/scratch.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { stores } from "../support/stores.ts";

const CHANNEL = "/api/webhooks/123/the-channel-s-password";

const madrid = async (options = { data: scratch() }) => {
  const ledger = await open(options);
  await play(ledger, ...MADRID);
  return ledger;
};

const flush = (ledger) => ledger.deliverWebhooks({ once: true });

const delivering = (ledger, onFailure?) => {
  const stop = new AbortController();
  const ended = ledger.deliverWebhooks({ signal: stop.signal, onFailure });
  const end = () => (stop.abort(), ended);
  onTestFinished(end);
  return end;
};

const actions = (requests) => requests.map(({ body }) => body.data.action);
const contents = (requests) => requests.map(({ body }) => body.content);

describe.each(stores)("on $name", (store) => {
  it("sends each later action whole and in order, signed as Standard Webhooks' own library expects", async () => {
    const ledger = await madrid((await store.create()).options());
    const { url, taken } = await receiver();
    const { secret } = await ledger.addWebhook("madrid", { url, npcs: true });
    const together = { type: "RecordTogether", commands: [...on("irena", feed(1)), ...on("rafael", feed(1))] };
    await play(ledger, ...on("irena", hit(2, "lethal", { note: "año ☠" })), together, { type: "UndoLatest" });
    const { seal } = await play(ledger, { type: "EndSession" });
    await flush(ledger);
    await flush(ledger);

    const sent = taken.map(({ raw, headers }) => new Webhook(secret).verify(raw, headers));
    expect(sent.map(({ type, data }) => [type, data.type, data.entries.length, data.seal])).toEqual([
      ["action.recorded", "ApplyDamage", 1, undefined],
      ["action.recorded", "RecordTogether", 2, undefined],
      ["action.recorded", "UndoLatest", 2, undefined],
      ["action.recorded", "EndSession", 0, seal],
    ]);
    expect(sent[0].data.entries[0]).toMatchObject({ before: { penalty: 0 }, after: { penalty: -1 } });
    expect(new Set(taken.map(({ headers }) => headers["webhook-id"])).size).toBe(4);
  });
});

it("keeps NPCs and other chronicles out, also one who becomes an NPC while a message waits", async () => {
  const ledger = await madrid();
  let status = 500;
  const { url, taken } = await receiver(() => [status]);
  await play(ledger, { type: "RegisterCharacter", name: "Tomás" });
  await ledger.addWebhook("madrid", { url });
  await play(ledger, ...on("tomas", feed(1)), ...on("rafael", hit(1, "lethal")));
  await play(ledger, { type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" });
  await play(ledger, ...on("irena", hit(1, "lethal", { attacker: "Rafael" })));
  await flush(ledger);
  await play(ledger, ...on("tomas", change({ npc: true })), { type: "EndSession" });
  status = 200;
  await flush(ledger);
  expect(actions(taken)).toContain("irena#2");
  expect(taken.map(({ raw }) => raw).join()).not.toMatch(/rafael|tom[aá]s|lisbon/i);
});

it("holds the order behind a failure, shows it, and resumes after a restart with the same id", async () => {
  const data = scratch();
  const first = await madrid({ data });
  const { url, tried, taken } = await receiver(() => [tried.length === 2 || tried.length === 3 ? 503 : 200]);
  await first.addWebhook("madrid", { url: `${url}/password` });
  await play(first, ...on("irena", feed(1), feed(1), feed(1)));
  await flush(first);
  await flush(first);
  const list = await first.webhooks("madrid");
  expect(list).toMatchObject([{ origin: url, failures: 2, error: "HTTP 503" }]);
  expect(JSON.stringify(list)).not.toMatch(/password|whsec/);
  await first.close();

  const second = await open({ data });
  await flush(second);
  expect(actions(taken)).toEqual(["irena#2", "irena#3", "irena#4"]);
  expect(new Set(tried.slice(1, 4).map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(await second.webhooks("madrid")).toMatchObject([{ failures: 0, error: null }]);
});

it("waits as long as a receiver asks, while one that hangs delays neither another nor a command", async () => {
  const { ledger, owner, logged } = await serving(await madrid());
  const hanging = await receiver(() => undefined);
  const busy = await receiver(() => (busy.tried.length === 1 ? [429, { "retry-after": "1.5" }] : [200]));
  const added = await owner.post(`${AT}/webhooks`, { url: hanging.url });
  await owner.post(`${AT}/webhooks`, { url: `${busy.url}/password` });
  await play(ledger, ...on("irena", feed(1)));
  await eventually(() => expect(hanging.tried).toHaveLength(1));
  await play(ledger, ...on("irena", feed(1)));
  await eventually(() => expect(actions(busy.taken)).toEqual(["irena#2", "irena#3"]));
  expect(busy.tried[1].at - busy.tried[0].at).toBeGreaterThanOrEqual(1490);
  expect(logged).toContainEqual(expect.objectContaining({ msg: "A webhook failed: HTTP 429" }));
  expect(JSON.stringify(logged)).not.toContain("password");
  expect((await owner.send("DELETE", `${AT}/webhooks/${added.body.id}`)).status).toBe(200);
  expect((await owner.get(`${AT}/webhooks`)).body).toMatchObject([{ origin: busy.url }]);
});

it("reads a Retry-After that is a date, by the receiver's clock", async () => {
  const ledger = await madrid();
  const headers = { date: "Tue, 01 Jan 2019 00:00:00 GMT", "retry-after": "Tue, 01 Jan 2019 00:00:02 GMT" };
  const { url, tried, taken } = await receiver(() => (tried.length === 1 ? [503, headers] : [200]));
  await ledger.addWebhook("madrid", { url });
  await play(ledger, ...on("irena", feed(1)));
  delivering(ledger);
  await eventually(() => expect(taken).toHaveLength(1));
  expect(tried[1].at - tried[0].at).toBeGreaterThanOrEqual(1990);
});

it("spreads its waits, and gives up on an outage only after days", () => {
  const waits = Array.from({ length: 20 }, () => waitAfter(new Undelivered("down"), 3));
  expect([new Set(waits).size > 1, waits.every((ms) => ms >= 4000 && ms <= 5000)]).toEqual([true, true]);
  for (const error of [new Undelivered("down"), new Undelivered("busy", 429), new Undelivered("broken", 500)]) {
    let hours = 0;
    for (let failures = 1; !isDead(error, failures, [410]); failures++) hours += waitAfter(error, failures) / 3.6e6;
    expect([hours > 60, hours < 90]).toEqual([true, true]);
  }
  expect(isDead(new Error("the ledger's own store is down"), 1000, [410])).toBe(false);
});

it.each([
  [410, "", 1, "HTTP 410"],
  [400, '{"message":"no such\\nfield \\u001b"}', 10, "HTTP 400: no such field"],
  [404, "<head><title>Error</title></head><pre>Cannot POST /in/pass%20word</pre>", 10, "HTTP 404: Cannot POST …"],
  [401, `pass word is wrong${"!".repeat(100_000)}`, 10, `HTTP 401: … is wrong${"!".repeat(190)}`],
])("switches off at %i, shows why, and resumes with nothing skipped", async (status, body, tries, error) => {
  const ledger = await madrid();
  const [dead, fresh] = [await receiver(() => [status, {}, body]), await receiver()];
  const { id, secret } = await ledger.addWebhook("madrid", { url: `${dead.url}/in/pass word` });
  await play(ledger, ...on("irena", feed(1), feed(1)));
  for (let nth = 0; nth <= tries; nth++) await flush(ledger);
  expect(dead.tried).toHaveLength(tries);
  expect(await ledger.webhooks("madrid")).toMatchObject([{ switchedOffAt: expect.any(String), error }]);

  const told = [];
  delivering(ledger, (_id, why) => told.push(why));
  await play(ledger, ...on("irena", feed(1)));
  await eventually(() => expect(told).toHaveLength(1));
  await expect(ledger.resumeWebhook("madrid", id, { url: fresh.url + CHANNEL })).rejects.toThrow("sends JSON");
  expect(await ledger.resumeWebhook("madrid", id, { url: fresh.url })).toMatchObject({ switchedOffAt: null });
  await eventually(() => expect(actions(fresh.taken)).toEqual(["irena#2", "irena#3", "irena#4"]));
  expect(told).toEqual([expect.stringContaining(`vitae webhook resume ${id}`)]);
  const [{ raw, headers }] = fresh.taken;
  expect(new Webhook(secret).verify(raw, headers)).toEqual(dead.tried[0].body);
  expect(headers["webhook-id"]).toBe(dead.tried[0].headers["webhook-id"]);
});

it("follows no redirect", async () => {
  const ledger = await madrid();
  const elsewhere = await receiver();
  const { url } = await receiver(() => [307, { location: elsewhere.url }]);
  await ledger.addWebhook("madrid", { url });
  await play(ledger, ...on("irena", feed(1)));
  await flush(ledger);
  expect(await ledger.webhooks("madrid")).toMatchObject([{ error: "HTTP 307" }]);
  expect(elsewhere.tried).toEqual([]);
});

it("lets one of two ledgers on a folder deliver, and the other take over; a removal holds at once", async () => {
  const data = scratch();
  const [one, other] = [await madrid({ data }), await open({ data })];
  const [{ url, taken }, kept] = [await receiver(), await receiver()];
  const { id } = await one.addWebhook("madrid", { url });
  await one.addWebhook("madrid", { url: kept.url });
  const stopOne = delivering(one);
  await play(other, ...on("irena", feed(1)));
  await eventually(async () => expect((await one.webhooks("madrid")).every((each) => each.deliveredAt)).toBe(true));
  await expect(flush(other)).rejects.toMatchObject({ code: "conflict" });
  delivering(other);
  await stopOne();
  await play(one, ...on("irena", feed(1)));
  await eventually(() => expect(actions(taken)).toEqual(["irena#2", "irena#3"]));
  await one.removeWebhook("madrid", id);
  await play(one, ...on("irena", feed(1)));
  await eventually(() => expect(kept.taken).toHaveLength(3));
  expect(taken).toHaveLength(2);
});

it("says once that the log is another, and goes on from there", async () => {
  const [old, data] = [scratch(), scratch()];
  const { url, taken } = await receiver();
  await (await madrid({ data: old })).addWebhook("madrid", { url });
  const ledger = await madrid({ data });
  cpSync(join(old, "webhooks"), join(data, "webhooks"), { recursive: true });
  await flush(ledger);
  await play(ledger, ...on("irena", feed(1)));
  await flush(ledger);
  expect(taken.map(({ body }) => body.type)).toEqual(["log.reset", "action.recorded"]);
});

it("tells a program to read afresh when an NPC stops being one, skips nothing, and reposts nothing to a channel", async () => {
  const ledger = await madrid();
  const [program, channel] = [await receiver(), await receiver()];
  await ledger.addWebhook("madrid", { url: program.url });
  await ledger.addWebhook("madrid", { url: channel.url + CHANNEL, format: "discord", entries: true });
  await play(ledger, ...on("rafael", hit(2, "lethal")), ...on("irena", feed(1)));
  await flush(ledger);
  await play(ledger, ...on("irena", feed(1)), ...on("rafael", change({ npc: false })));
  await flush(ledger);
  await flush(ledger);
  expect(actions(program.taken)).toEqual(["irena#2", undefined, "irena#3", "rafael#3"]);
  expect(program.taken[1].body).toMatchObject({ type: "log.reset", data: { sightChanged: true } });
  expect(contents(channel.taken).map((content) => content.split(":")[0])).toEqual([
    "**Irena** #2",
    "**Irena** #3",
    "**Rafael** #3",
  ]);
});

it("keeps its secret in a private file, and a damaged file stops no other webhook", async () => {
  const data = scratch();
  const ledger = await madrid({ data });
  const { url, taken } = await receiver();
  const { id, secret } = await ledger.addWebhook("madrid", { url: `${url}/a` });
  await ledger.addWebhook("madrid", { url: `${url}/b` });
  const file = join(data, "webhooks", `${id}.json`);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const name of readdirSync(data).filter((each) => each.includes(".db")))
    expect(readFileSync(join(data, name), "latin1")).not.toContain(secret);
  writeFileSync(file, "{");
  await play(ledger, ...on("irena", feed(1)));
  await flush(ledger);
  expect(taken.map((request) => request.url)).toEqual(["/b"]);
  await expect(ledger.webhooks("madrid")).rejects.toThrow(`${file} is damaged`);
});

it("goes on once its folder can be used again", async () => {
  const data = scratch();
  const ledger = await madrid({ data });
  const { url, taken } = await receiver();
  await ledger.addWebhook("madrid", { url });
  await play(ledger, ...on("irena", feed(1)));
  const lock = join(data, "webhooks", "lock");
  mkdirSync(lock);
  delivering(ledger, () => rmSync(lock, { recursive: true }));
  await eventually(() => expect(actions(taken)).toEqual(["irena#2"]));
});

it("refuses what cannot work, and anyone but the owner", async () => {
  const ledger = await madrid();
  const { url } = await receiver();
  const { id } = await ledger.addWebhook("madrid", { url });
  const sara = ledger.as({ name: "Sara", role: "storyteller", chronicle: "madrid" });
  await play(ledger, { type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" });
  const inMemory = await madrid({ memory: true });
  const codes = await Promise.all(
    [
      ledger.addWebhook("madrid", { url: url.replace("http://", "") }),
      ledger.addWebhook("madrid", { url: url.replace("http", "ftp") }),
      ledger.addWebhook("madrid", { url: url.replace("//", "//ana:password@") }),
      ledger.addWebhook("madrid", { url: url + CHANNEL, npcs: true }),
      ledger.addWebhook("madrid", { url: `${url}/json`, entries: true }),
      ledger.addWebhook("madrid", { url }),
      ledger.removeWebhook("lisbon", id),
      sara.addWebhook("madrid", { url: `${url}/sara` }),
      sara.deliverWebhooks({ once: true }),
      inMemory.addWebhook("madrid", { url }),
    ].map((attempt) => attempt.catch(({ code }) => code)),
  );
  expect(codes).toEqual([
    ...Array(5).fill("invalid"),
    ...["already-exists", "not-found", "forbidden", "forbidden", "not-allowed"],
  ]);
});

describe("a Discord channel's address", () => {
  it("gets the recap and the seal, and each public entry only if asked", async () => {
    const ledger = await madrid();
    const [quiet, chatty] = [await receiver(), await receiver()];
    await ledger.addWebhook("madrid", { url: `${quiet.url}${CHANNEL}?thread_id=5` });
    await ledger.addWebhook("madrid", { url: chatty.url + CHANNEL, entries: true });
    await play(ledger, ...on("irena", hit(2, "lethal", { attacker: "Rafael", source: "@everyone **" })));
    const { seal } = await play(ledger, ...on("rafael", hit(1, "lethal")), { type: "EndSession" });
    await flush(ledger);

    const recap = (await ledger.recap("madrid")).trimEnd();
    expect(recap).toContain(seal);
    expect(quiet.taken).toMatchObject([
      { url: `${CHANNEL}?thread_id=5&wait=true`, body: { content: recap, allowed_mentions: { parse: [] } } },
    ]);
    expect(contents(chatty.taken)).toEqual([
      "**Irena** #2: took 2 lethal (@\u200beveryone \\*\\*)\n`[X][X][ ][ ][ ][ ][ ]` Hurt, penalty -1; blood 10/10",
      recap,
    ]);
  });

  it("opens one post in a forum and keeps to it, and stops at once when Discord has deleted the webhook", async () => {
    const [ledger, discord] = [await madrid(), await startDiscord()];
    await ledger.addWebhook("madrid", { url: `${discord.api}/v10/webhooks/${FORUM_HOOK}/password`, entries: true });
    const feeds = () => play(ledger, ...on("irena", feed(1))).then(() => flush(ledger));
    await feeds();
    await feeds();
    const [first, second] = discord.messages;
    expect([discord.messages.length, second.channel]).toEqual([2, first.channel]);
    discord.forumHookDeleted = true;
    await feeds();
    expect(await ledger.webhooks("madrid")).toMatchObject([
      { switchedOffAt: expect.any(String), error: "HTTP 404: Unknown Webhook" },
    ]);
  });

  it("gets a long recap in parts, none of them twice when one fails", async () => {
    const ledger = await madrid();
    const commands = Array.from({ length: 30 }, (_, nth) => ({
      type: "RegisterCharacter",
      name: `${nth} ${"x".repeat(90)}`,
    }));
    await play(ledger, { type: "RecordTogether", commands });
    const { url, tried, taken } = await receiver(() => [tried.length === 2 ? 429 : 200]);
    await ledger.addWebhook("madrid", { url: url + CHANNEL });
    await play(ledger, { type: "EndSession" });
    await flush(ledger);
    await flush(ledger);
    expect(taken.length).toBeGreaterThan(1);
    expect(contents(taken).join("").replaceAll("\n", "")).toBe((await ledger.recap("madrid")).replaceAll("\n", ""));
  });

  it("never gets more than a message holds, half an escape, or a flood without its last line", () => {
    const messages = messagesOf([`a${"\\*😀".repeat(1500)}`]);
    for (const message of messages) {
      expect(message.length).toBeLessThanOrEqual(2000);
      expect(message).not.toMatch(/\\$|\p{Cs}/u);
    }
    expect(messages.join("").replace(/… |\n/g, "")).toBe(`a${"\\*😀".repeat(1500)}`);
    const flood = messagesOf([...Array(500).fill("x".repeat(100)), "Seal"]);
    expect([flood.length, flood.at(-2), flood.at(-1).endsWith("Seal")]).toEqual([10, "[…]", true]);
  });
});

it("is added, delivered, listed and removed from the command line", async () => {
  const vitae = await inMadrid();
  const { url, tried, taken } = await receiver(() => [tried.length === 1 ? 500 : 200]);
  const added = await vitae.does(`webhook add ${url}/hook`);
  const [id, secret] = [/webhook (\w+)\./.exec(added)[1], /whsec_\S+/.exec(added)[0]];
  await vitae.does("hit irena 1 lethal");
  expect(await vitae.run("webhook deliver --once")).toMatchObject({ status: 1, err: `${id}: HTTP 500\n` });
  expect(await vitae.does("webhook")).toBe(`${id}  json  ${url}  failed 1 time: HTTP 500\n`);
  expect(await vitae.does(`webhook resume ${id}`)).toContain("goes on from where it stopped");
  const { child, ended } = vitae.start("webhook deliver");
  await eventually(() => expect(taken).toHaveLength(1));
  child.kill("SIGINT");
  expect((await ended).status).toBe(0);
  expect(new Webhook(secret).verify(taken[0].raw, taken[0].headers).data.action).toBe("irena#2");
  expect(await vitae.does(`webhook remove ${id}`, "webhook list --json")).toBe("[]\n");
});
