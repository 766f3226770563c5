import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { atTheTable, CHANNEL, personIn, startBot } from "./table.ts";

const HIT = { levels: 1, type: "lethal", character: "irena" };
const OTHER = { id: "800000000000000002", name: "lounge", type: 0 };
const HOW_TO_JOIN = { isPrivate: true, content: expect.stringContaining("You have no seat here") };

it("tells a stranger how to join, in the same words whether or not the channel is linked", async () => {
  const { discord, ana, sheet } = await atTheTable();
  const blow = await ana.types("hit", HIT);
  const eve = personIn(discord, "Eve");
  const answers = [
    await eve.types("hit", HIT),
    await eve.types("table"),
    await eve.types("seat", { person: eve, role: "storyteller" }),
    await eve.presses(blow, "Undo"),
    await eve.elsewhere(OTHER).types("table"),
    await ana.elsewhere(OTHER).types("table"),
  ];
  expect(answers).toMatchObject(Array(6).fill(HOW_TO_JOIN));
  expect(new Set(answers.map(({ content }) => content)).size).toBe(1);
  expect(await eve.isOffered("hit", "character")).toEqual([]);
  expect((await sheet("irena")).entry).toBe(2);
});

it("ends a seat or a link at once, from the channel or from another process", async () => {
  const data = scratch();
  const { sara, ana, luis } = await atTheTable({ data });
  const blow = await ana.types("hit", HIT);
  expect((await luis.types("unseat", { person: ana })).content).toContain("Narrador");
  await (await open({ data })).revokeSeat("madrid", "ana");
  expect(await ana.presses(blow, "Undo")).toMatchObject(HOW_TO_JOIN);
  await sara.types("unseat", { person: luis });
  expect((await luis.types("table")).content).toContain("No tienes sitio");
  await sara.types("unlink");
  expect(await sara.types("table")).toMatchObject(HOW_TO_JOIN);
});

it("gives each role its own rights, in the channel and in its threads, and after a restart", async () => {
  const { discord, ledger, running, sara, ana } = await atTheTable();
  const [eve, twin] = [personIn(discord, "owner"), personIn(discord, "ANA")];
  await sara.types("seat", { person: eve, role: "viewer" });
  expect((await sara.types("seat", { person: twin, plays: "irena" })).content).toContain("Someone else is seated as");
  expect((await sara.types("seat", { person: twin, name: "Anita" })).content).toContain("seated with a character");
  await sara.types("seat", { person: twin, name: "Anita", plays: "irena, tomás" });
  const blow = await ana.types("hit", HIT);
  await running.stop();
  await startBot(discord, ledger).ready();

  const thread = { id: "800000000000000003", type: 11, parent_id: CHANNEL.id };
  expect((await eve.elsewhere(thread).types("table")).isPrivate).toBe(false);
  for (const refused of [
    eve.types("hit", HIT),
    ana.types("night"),
    ana.types("seat", { person: ana, role: "storyteller" }),
  ])
    expect((await refused).content).toContain("Ask the Storyteller");
  expect((await twin.types("heal")).content).toContain("Say whose");
  expect((await twin.presses(blow, "Undo")).isPrivate).toBe(true);
  expect((await ana.presses(blow, "Undo")).isPrivate).toBe(false);
  expect((await ledger.discordTable("madrid")).seats.map(({ name, role }) => `${name} ${role}`)).toEqual([
    "Sara (Discord) storyteller",
    "Ana (Discord) player",
    "Luis (Discord) player",
    "owner (Discord) viewer",
    "Anita (Discord) player",
  ]);
});

it("takes a code once, however it is typed, and never one that is old, replaced, or for another's channel", async () => {
  const data = scratch();
  const { discord, ledger, ana } = await atTheTable({ data });
  await play(ledger, { type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" });
  const link = (code, user, channel = OTHER.id) =>
    ledger.linkChannel({ code, channel, channelName: "lounge", user, name: user }).then(
      () => "linked",
      ({ code }) => code,
    );
  const [replaced, late] = [await ledger.issueLinkCode("lisbon"), await ledger.issueLinkCode("lisbon")];
  expect([await link(replaced.code, "1"), await link(late.code, "1", CHANNEL.id)]).toEqual([
    "not-found",
    "already-exists",
  ]);
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(late.expiresAt) });
  expect(await link(late.code, "1")).toBe("not-found");
  vi.useRealTimers();

  const retyped = ` ${late.code.toUpperCase().replaceAll("-", " ")} `;
  expect((await Promise.all([link(retyped, "1"), link(retyped, "2")])).sort()).toEqual(["linked", "not-found"]);
  const again = await personIn(discord, "Eve", { channel: OTHER }).types("link", { code: late.code });
  expect(again).toMatchObject({ isPrivate: true, content: expect.stringContaining("wrong, used") });
  expect(await ana.elsewhere(OTHER).types("table")).toMatchObject(HOW_TO_JOIN);

  const archive = join(scratch(), "backup.jsonl");
  await ledger.backup(archive);
  expect(readFileSync(archive, "utf8")).not.toContain(CHANNEL.id);
  const stored = ["events.db", "events.db-wal"].map((name) => readFileSync(join(data, name), "latin1")).join();
  expect([stored.includes(CHANNEL.id), stored.replaceAll("-", "").includes(late.code.replaceAll("-", ""))]).toEqual([
    true,
    false,
  ]);
});
