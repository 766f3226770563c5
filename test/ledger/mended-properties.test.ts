import fc from "fast-check";
import { expect, it } from "vitest";
import { characterCommands, registrations } from "../domain/arbitraries.ts";
import { open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

const mended = true;
const DAMAGES = ["bashing", "lethal", "aggravated"];
const MENDS = ["RevertEntry", "CorrectEntry"];

const who = fc.constantFrom("a", "b");
const own = fc.tuple(who, characterCommands).map(([character, command]) => ({ character, ...command }));
const passing = fc.constantFrom(
  { type: "StartSession" },
  { type: "StartNight" },
  { type: "TransferBlood", character: "a", to: "b", points: 2, harm: 1 },
);
const plain = fc.oneof({ weight: 8, arbitrary: own.filter(({ type }) => !MENDS.includes(type)) }, passing);
const any = fc.oneof(
  { weight: 14, arbitrary: own },
  { weight: 2, arbitrary: passing },
  { weight: 2, arbitrary: own.map((command) => ({ ...command, forSession: 1 })) },
  {
    weight: 4,
    arbitrary: fc.constantFrom(
      { type: "UndoLatest" },
      { type: "RedoLatest" },
      { type: "ReinstateEntry", character: "a" },
      { type: "MoveHit", character: "a", to: "b" },
      { type: "MoveHit", character: "b", to: "a" },
    ),
  },
);

/** Plays random campaigns in one ledger, each in a chronicle of its own. */
const campaigns = async (steps, numRuns, check) => {
  const ledger = await open({ data: scratch(), threads: false });
  let runs = 0;
  const commands = fc.array(steps, { minLength: 50, maxLength: 90, size: "max" });
  const property = fc.asyncProperty(registrations, registrations, commands, async (a, b, rest) => {
    const chronicle = `run-${runs++}`;
    const opening = [
      { type: "CreateChronicle", name: "Run" },
      { ...a, character: "a" },
      { ...b, character: "b" },
    ];
    for (const command of [...opening, { type: "StartSession" }, ...rest])
      await ledger.execute({ ...command, chronicle });
    await check(ledger, chronicle);
  });
  await fc.assert(property, { seed: 14, numRuns, endOnFailure: true });
  return ledger;
};

const counts = ({ track, blood }) => [...DAMAGES.map((damage) => track[damage]), blood?.current ?? null];

const paged = async (read, limit, cursor?) => {
  const { rows, next } = await read({ limit, cursor });
  return next === null ? rows : [...rows, ...(await paged(read, limit, next))];
};

it("has one history where nothing was mended", () =>
  campaigns(plain, 4, async (ledger, chronicle) => {
    for (const read of [ledger.replay, ledger.audit, ledger.timeline]) {
      expect(await read(chronicle, { mended })).toEqual(await read(chronicle));
    }
    const at = "session:1";
    expect(await ledger.table(chronicle, { at, mended })).toEqual(await ledger.table(chronicle, { at }));
  }));

it("ends on the present sheets, and tells each session alike in every view", async () => {
  const seen = { moved: 0, approximate: 0, falls: 0 };
  const ledger = await campaigns(any, 12, async (ledger, chronicle) => {
    const steps = await paged((page) => ledger.replay(chronicle, { ...page, mended }), 1000);
    const backwards = await paged((page) => ledger.audit(chronicle, { ...page, mended, order: "desc" }), 7);
    const timeline = await paged((page) => ledger.timeline(chronicle, { ...page, mended }), 7);
    expect(backwards.reverse().map(({ seq }) => seq)).toEqual(steps.map(({ seq }) => seq));
    expect(timeline.map((row) => [row.seq, ...DAMAGES.map((damage) => row[damage]), row.blood])).toEqual(
      steps.map(({ seq, after }) => [seq, ...counts(after)]),
    );
    seen.moved += steps.filter(({ place }) => place).length;
    seen.approximate += steps.filter(({ after }) => after.approximate).length;

    for (const present of await ledger.table(chronicle, { retired: true })) {
      const course = steps.filter(({ character }) => character === present.character);
      expect(counts(course.at(-1).after)).toEqual(counts(present));

      // Added up the plain way, with no state to resume from.
      const sum = { bashing: 0, lethal: 0, aggravated: 0 };
      for (const { events, after } of course) {
        for (const event of events) {
          if (event.type === "CharacterRegistered") for (const damage of DAMAGES) sum[damage] += event.track[damage];
          if (event.type === "DamageApplied") sum[event.damage] += event.levels;
          if (event.type === "LevelsUpgraded") sum[event.damage] += event.replaced.length;
          for (const { damage } of event.healed ?? event.replaced ?? []) sum[damage]--;
        }
        if (!after.approximate) expect(after.track).toMatchObject(sum);
      }
    }

    for (const { number: session } of await ledger.sessions(chronicle)) {
      const played = steps.filter((step) => step.session === session);
      expect((await ledger.replay(chronicle, { session, mended, limit: 1000 })).rows).toEqual(played);
      const table = await ledger.table(chronicle, { at: `session:${session}`, mended, retired: true });
      const totals = await ledger.stats(chronicle, "summary", { session, by: "character" });
      const recap = await ledger.recap(chronicle, { session, npcs: true });
      for (const sheet of table) {
        const course = played.filter(({ character }) => character === sheet.character);
        if (course.length > 0) expect(counts(course.at(-1).after)).toEqual(counts(sheet));
        const falls = course.filter(
          ({ before, after, events }) =>
            after.incapacitated &&
            !before?.incapacitated &&
            events.some(({ type, levels }) => type === "DamageApplied" && levels > 0),
        ).length;
        const total = totals.find(({ character }) => character === sheet.character);
        expect(total?.incapacitations ?? 0).toBe(falls);
        seen.falls += falls;
        const boxes = sheet.track.boxes
          .map(({ damage }) => ({ bashing: "/", lethal: "X", aggravated: "*" })[damage])
          .join("");
        if (boxes && !sheet.retired) expect(recap).toContain(`\`${boxes}\``);
        if (total?.aggravated) expect(recap).toContain(`took ${total.aggravated} aggravated`);
      }
    }

    // The running totals, against a count of every entry.
    for (const report of ["summary", "sources", "attackers", "purposes", "feeding", "rulings"]) {
      for (const by of ["chronicle", "session-character"]) {
        expect(await ledger.stats(chronicle, report, { by })).toEqual(
          await ledger.stats(chronicle, report, { by, from: "2000-01-01" }),
        );
      }
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
  // A fresh fold takes the log in other pages, and must write the same rows.
  expect(await ledger.verify()).toMatchObject({ ok: true });
}, 60_000);
