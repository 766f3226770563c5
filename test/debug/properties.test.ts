import fc from "fast-check";
import { expect, it } from "vitest";
import { Correction } from "../../domain/commands.ts";
import { outlineOf } from "../../ledger/debug/changes.ts";
import { WhatIf } from "../../ledger/door.ts";
import { open, play } from "../support/ledger.ts";
import { auditOf, campaigns, replacements } from "./campaigns.ts";
import { send } from "./table.ts";

const RUNS = 5;
const SLOW = { timeout: RUNS * 20_000 };

const outlines = async (ledger, options = {}) =>
  (await ledger.table("madrid", { retired: true, ...options })).map(outlineOf);

/** What an entry was asked to do, if a what-if could ask the same. */
const ownReplacement = ({ command }) => {
  const { note, occurredAt, forSession, movedFrom, givenTo, takenFrom, ...bare } = command;
  return [bare.with, bare].find(Correction.is);
};

it(
  "today's rules give every recorded entry again, and a what-if that changes nothing differs nowhere",
  SLOW,
  async () => {
    let asked = 0;
    for await (const ledger of campaigns(1, RUNS)) {
      expect((await ledger.verify({ redecide: true, views: false })).redecided.differences).toEqual([]);
      for (const row of (await auditOf(ledger)).filter(ownReplacement)) {
        const { character, entry } = row;
        const found = await ledger.whatIf("madrid", { character, entry, with: ownReplacement(row) });
        expect(found.differences[0], JSON.stringify(row.command)).toBeUndefined();
        for (const { recorded, otherwise } of found.sheets) expect(otherwise).toEqual(recorded);
        asked++;
      }
    }
    expect(asked).toBeGreaterThan(RUNS * 10);
  },
);

it("a script plays its session in another ledger, to the same sheets", SLOW, async () => {
  for await (const ledger of campaigns(2, RUNS)) {
    for (const { number } of await ledger.sessions("madrid")) {
      const { opening, steps, reproduces } = await ledger.script("madrid", { session: number });
      const other = await open({ memory: true });
      await play(
        other,
        { type: "CreateChronicle", name: "Madrid" },
        ...opening,
        ...steps.map(({ command }) => command),
      );
      expect(await outlines(other)).toEqual(await outlines(ledger, { at: `session:${number}` }));
      expect(reproduces).toBe(true);
      await other.close();
    }
  }
});

it("a what-if ends where a table would that was sent the changed commands", SLOW, async () => {
  const others = fc.sample(replacements, { seed: 3, numRuns: 50 });
  let compared = 0;
  for await (const source of campaigns(3, RUNS, 50)) {
    // Commands that name no entry mean the same on any course, so a second ledger can stand witness.
    const { opening, steps } = await source.script("madrid", { session: 1 });
    const sent = (await auditOf(source)).filter(({ command, entry }) => entry > 1 && Correction.is(command));
    const commands = [
      ...sent.map(({ character, command }) => ({ character, ...command })),
      ...steps.map(({ command }) => command).filter(({ type }) => /StartNight|TransferBlood|SetCondition/.test(type)),
    ];
    const table = async (list) => {
      const ledger = await open({ memory: true });
      await play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...opening, { type: "StartSession" });
      const answers = [];
      for (const command of list) answers.push(await send(ledger, command));
      return { ledger, answers };
    };
    const { ledger, answers } = await table(commands);
    const accepted = commands.filter((_, nth) => answers[nth].ok);
    for (const [at, { sheet }] of answers
      .filter(({ ok }) => ok)
      .slice(0, 3)
      .entries()) {
      const { character, entry } = sheet;
      const other = others[compared++ % others.length];
      const isOmitted = other.type === accepted[at].type && other.type !== "ApplyDamage";
      const found = await ledger.whatIf("madrid", {
        character,
        entry,
        ...(isOmitted ? { without: true } : { with: other }),
      });
      const witness = await table(accepted.toSpliced(at, 1, ...(isOmitted ? [] : [{ character, ...other }])));
      expect(await outlines(witness.ledger)).toEqual(
        expect.arrayContaining(found.sheets.map(({ otherwise }) => outlineOf(otherwise))),
      );
      const refused = new Map(
        found.differences.filter(({ refusal }) => refusal).map((each) => [each.action, each.refusal.code]),
      );
      expect([...refused.values()]).toEqual(witness.answers.filter(({ ok }) => !ok).map(({ code }) => code));
      await witness.ledger.close();
    }
  }
  expect(compared).toBe(3 * RUNS);
});

it("leaving out any entry gives an answer whose sheets are in range, and writes nothing", SLOW, async () => {
  for await (const ledger of campaigns(4, RUNS)) {
    const rows = await auditOf(ledger);
    for (const { character, entry } of rows) {
      const found = await ledger.whatIf("madrid", { character, entry, without: true });
      expect(WhatIf.faults(found, [])).toEqual([]);
      expect(found.differences).toContainEqual(expect.objectContaining({ character, entry, outcome: "left-out" }));
      for (const { track, blood } of found.sheets.flatMap(({ otherwise }) => otherwise ?? [])) {
        expect(track.bashing + track.lethal + track.aggravated).toBeLessThanOrEqual(track.boxes.length);
        expect(blood.current >= 0 && blood.current <= blood.max).toBe(true);
      }
    }
    expect(await auditOf(ledger)).toEqual(rows);
  }
});

it("a diff has the sheets of its two points, and the entries between them", SLOW, async () => {
  for await (const ledger of campaigns(5, Math.ceil(RUNS / 2))) {
    const rows = await auditOf(ledger);
    for (const [from, to] of [
      [0, 20],
      [10, 45],
      [30, 31],
      [25, 9999],
    ]) {
      const diffs = await ledger.diff("madrid", { from: `seq:${from}`, to: `seq:${to}`, limit: 200 });
      const listed = diffs.flatMap(({ entries }) => entries).sort((a, b) => a.seq - b.seq);
      expect(listed).toEqual(rows.filter(({ seq }) => seq > from && seq <= to));
      for (const [side, seq] of [
        ["before", from],
        ["after", to],
      ]) {
        const table = await ledger.table("madrid", { at: `seq:${seq}`, retired: true });
        expect(table).toEqual(expect.arrayContaining(diffs.flatMap((each) => each[side] ?? [])));
      }
    }
  }
});
