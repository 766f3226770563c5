import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { heal, hit, revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { filesOf } from "./formats.ts";
import { drawn, everything, storedEvents } from "./reading.ts";
import { irena, send } from "./setting.ts";

// Every later version must pass these tests. If one fails, mend the code: the fixtures never change.

const { fixture, fromDatabase, openings } = filesOf(1);

const SEALS = [
  [1, "2cade613ac80f7f40cb87e1e7576ce20ca50fa005a50fea97bb20243cb82250c"],
  [5, "9624c789f5a0c3821c949a708975efdf434b5943cdffb2e64ec487c8a1a6bf23"],
];

const EVENT_TYPES = `BloodGained BloodSpent CharacterChanged CharacterRegistered ChronicleCreated ConditionSet
  DamageApplied EntryReverted HouseRulesSet LevelsHealed LevelsUpgraded NightCompleted NightResumed NightStarted
  OverflowReferred OverflowRuled PainIgnored RestoreFinished RestoreStarted SessionEnded SessionStarted
  ShortfallRemoved TokenIssued TokenRevoked WakingPaid`.split(/\s+/);

describe.each(openings)("format 1 in %s", (_, opened) => {
  it("gives the sheets, audit and seals that it always gave", async () => {
    const ledger = await opened();
    expect((await ledger.table("madrid")).map((sheet) => [sheet.name, drawn(sheet), sheet.blood.current])).toEqual([
      ["Irena Voss", "L", 8],
      ["Íñigo Núñez", "LLLLLLLB", 0],
      ["Rafael", "ALBBB", 5],
      ["Андрей", "BB", 1],
    ]);
    expect(await everything(ledger)).toMatchObject(JSON.parse(readFileSync(fixture("expected.json"), "utf8")));
    for (const [session, seal] of SEALS) {
      expect(await ledger.verify({ seal })).toMatchObject({ ok: true, sealed: { chronicle: "madrid", session } });
    }
  });

  it("knows an old command id, and can be played on", async () => {
    const ledger = await opened();
    const details = { source: "pistol", attacker: "Rafael", occurredAt: "1999-10-31T23:30+01:00" };
    expect((await send(ledger, irena(hit(3, "lethal", { ...details, id: "shot-1" })))).sheet.entry).toBe(2);
    await play(ledger, irena(heal(1)), ...on("rafael", revert()));
    const { seal } = await play(ledger, { type: "EndSession" });
    expect(await ledger.verify({ seal, views: false })).toMatchObject({ ok: true, seals: 3 });
  });
});

it("holds every event of format 1 in events.db, tokens included", async () => {
  const ledger = await fromDatabase();
  expect([...new Set((await storedEvents(ledger)).map(({ type }) => type))].sort()).toEqual(EVENT_TYPES);
  expect(await ledger.tokens("madrid")).toMatchObject([{ name: "Marta", role: "player", characters: ["irena"] }]);
});

it("backs up format 1 events as they were stored", async () => {
  const file = join(scratch(), "archive");
  await (await fromDatabase()).backup(file);
  const eventLines = (name) => readFileSync(name, "utf8").split("\n").slice(1, -2);
  expect(eventLines(file)).toEqual(eventLines(fixture("archive.jsonl")));
});
