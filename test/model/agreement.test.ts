import fc from "fast-check";
import { expect, it } from "vitest";
import { REPORTS } from "../../ledger/door.ts";
import { everyRow, everything, places } from "../ledger/reading.ts";
import { open } from "../support/ledger.ts";
import { campaigns, EVERY_ORDER, played } from "./campaigns.ts";
import { changesOf, countsOf, DAMAGES, flagsOf, standingAfter, subscriberOf } from "./subscriber.ts";

// Every reader must tell one story of a campaign, however it was mended. A failure lists the commands that were accepted,
// and with VITAE_SHRINK=1 as few as will do.

const SEED = Number(process.env.VITAE_SEED ?? 22);
const CAMPAIGNS = Number(process.env.VITAE_MODEL_SCRIPTS ?? 24);

const mended = true;
const MARKS = { bashing: "/", lethal: "X", aggravated: "*" };

const pick = (row, fields) => Object.fromEntries(fields.map((field) => [field, row[field]]));
const of = (rows, fields) => rows.filter((row) => Object.keys(fields).every((name) => row[name] === fields[name]));
const bySeq = (rows) => rows.toSorted((a, b) => a.seq - b.seq);

const vitals = ({ track, blood }) => ({ ...pick(track, DAMAGES), blood: blood?.current ?? null });
const amounts = (sheet) => ({
  ...vitals(sheet),
  blood: sheet.blood?.current ?? 0,
  willpower: sheet.willpower?.current ?? 0,
});
const flags = (sheet) => ({ ...pick(sheet, ["condition", "ignoringPain"]), statuses: sheet.statuses.toSorted() });

const exported = async (ledger, view) => {
  const rows = [];
  for await (const page of (await ledger.export("madrid", view)).pages) rows.push(...page);
  return rows;
};

/** All that the ledger tells of Madrid. */
const accountsOf = async (ledger) => {
  const sessions = [];
  for (const { number: session } of await ledger.sessions("madrid")) {
    sessions.push({
      session,
      steps: await everyRow(ledger, "replay", { session, mended }),
      table: await ledger.table("madrid", { at: `session:${session}`, mended, retired: true }),
      recap: await ledger.recap("madrid", { session, npcs: true }),
    });
  }
  return {
    sessions,
    sheets: await ledger.table("madrid", { retired: true }),
    steps: await everyRow(ledger, "replay", { mended }),
    backwards: await everyRow(ledger, "audit", { mended, order: "desc", limit: 7 }),
    timeline: await everyRow(ledger, "timeline", { mended, limit: 7 }),
    summary: await ledger.stats("madrid", "summary", { by: "session-character" }),
    history: await exported(ledger, "history"),
    recorded: await everything(ledger),
    actions: await subscriberOf(ledger)(),
  };
};

const expectMendedHistory = ({ steps, backwards, timeline, sessions }, standing) => {
  expect(places(bySeq(steps))).toEqual(places(bySeq(standing)));
  expect(places(backwards.toReversed())).toEqual(places(steps));
  expect(timeline).toMatchObject(steps.map(({ seq, after }) => ({ seq, ...vitals(after) })));
  for (const { session, steps: its, table } of sessions) {
    expect(its).toEqual(of(steps, { session }));
    for (const sheet of table) {
      const last = of(its, { character: sheet.character }).at(-1);
      if (last) expect(vitals(sheet)).toEqual(vitals(last.after));
    }
  }
};

const expectSheets = ({ sheets, steps, actions }, standing) => {
  for (const sheet of sheets) {
    const whose = pick(sheet, ["character"]);
    const course = of(steps, whose);
    const inOrder = course.flatMap(({ seq }) => of(standing, { seq }));
    const fed = actions.flatMap(({ entries }) => of(entries, whose));
    expect(fed.at(-1).after).toEqual(sheet);
    expect(amounts(course.at(-1).after)).toEqual(amounts(sheet));
    expect(changesOf(inOrder)).toEqual(amounts(sheet));
    expect(flagsOf(inOrder)).toEqual(flags(sheet));
    expect(flags(course.at(-1).after)).toEqual(flags(sheet));
    for (const [nth, { after }] of course.entries()) {
      if (!after.approximate) expect(amounts(after)).toEqual(changesOf(inOrder.slice(0, nth + 1)));
    }
  }
};

const gauges = (sheet, suffix = "") => {
  const figures = { ...vitals(sheet), penalty: sheet.penalty, effective_penalty: sheet.effectivePenalty };
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name + suffix, figure]));
};

/** Each row has the effect that the subscriber found, so its sums are the sheets' and the statistics'. */
const expectHistoryView = ({ history, steps }, standing) => {
  const rows = steps.map(({ before, after, ...step }) => {
    const own = of(standing, { seq: step.seq });
    const counts = countsOf(own);
    return {
      ...pick(step, ["seq", "character", "entry", "session", "action", "actor"]),
      ...Object.fromEntries(Object.entries(changesOf(own)).map(([name, by]) => [`${name}_change`, by])),
      ...{ ...gauges(after), ...(before && gauges(before, "_before")), condition: after.condition },
      ...{ applied: counts.bashing + counts.lethal + counts.aggravated, overflowed: counts.overflowed },
      ...{ spent: counts.bloodSpent, gained: counts.bloodGained, lost: counts.bloodLost },
    };
  });
  expect(history.toSorted((a, b) => a.place - b.place)).toMatchObject(rows);
};

const fells = ({ before, after, events }) =>
  after.incapacitated &&
  !before?.incapacitated &&
  events.some(({ type, levels }) => type === "DamageApplied" && levels);

const expectStatistics = async (ledger, { sheets, sessions, steps, summary }, standing) => {
  for (const session of [null, ...sessions.map(({ session }) => session)]) {
    for (const { character } of sheets) {
      const group = { session, character };
      const counts = { ...countsOf(of(standing, group)), incapacitations: of(steps, group).filter(fells).length };
      expect(of(summary, group)).toMatchObject(Object.values(counts).some(Boolean) ? [counts] : []);
    }
  }
  // The running totals, against a count of every entry.
  for (const report of REPORTS) {
    for (const by of ["chronicle", "session-character"]) {
      const counted = await ledger.stats("madrid", report, { by, from: "2000-01-01" });
      expect(await ledger.stats("madrid", report, { by })).toEqual(counted);
    }
  }
};

/** The figures in a recap's lines of deeds, summed over the table. */
const toldIn = (recap) => {
  const deeds = /## Wounds and blood\n\n(.*?)\n\n/s.exec(recap)?.[1] ?? "";
  const sum = (pattern) => [...deeds.matchAll(pattern)].reduce((total, [, figure]) => total + Number(figure), 0);
  const levels = (verb) => DAMAGES.map((damage) => sum(new RegExp(`${verb}[^;\\n]*? (\\d+) ${damage}`, "g")));
  const blood = ["spent", "gained", "lost"].map((verb) => sum(new RegExp(`${verb} (\\d+) blood`, "g")));
  return [...levels("took"), ...levels("healed"), ...blood, sum(/(\d+) more overflowed/g)];
};

const TOLD = [
  ...[...DAMAGES, "healedBashing", "healedLethal", "healedAggravated"],
  ...["bloodSpent", "bloodGained", "bloodLost", "overflowed"],
];

const expectRecaps = ({ sessions }, standing) => {
  for (const { session, recap, table } of sessions) {
    expect(toldIn(recap), recap).toEqual(Object.values(pick(countsOf(of(standing, { session })), TOLD)));
    for (const { track, blood, retired } of table) {
      const marks = track.boxes.map(({ damage }) => MARKS[damage] ?? "").join("");
      const line = `\\*\\*: ${marks && `\`${marks.replaceAll("*", "\\*")}\` `}[A-Z].*${blood ? `blood ${blood.current}/` : ""}`;
      if (!retired) expect(recap).toMatch(new RegExp(line));
    }
  }
};

/** Plays each campaign in a ledger of its own, with a subscriber that keeps up. */
const forEvery = (campaigns, numRuns, check) =>
  fc.assert(
    fc.asyncProperty(campaigns, async (campaign) => {
      const ledger = await open({ memory: true });
      const [story, following] = [[], subscriberOf(ledger)];
      try {
        for await (const command of played(ledger, campaign)) if (story.push(command) % 5 === 0) await following();
        await check(ledger, await following());
      } catch (cause) {
        throw new Error(`After these commands:\n${story.map((each) => JSON.stringify(each)).join("\n")}`, { cause });
      } finally {
        await ledger.close();
      }
    }),
    {
      ...{ seed: SEED, numRuns, endOnFailure: !process.env.VITAE_SHRINK },
      reporter: ({ failed, errorInstance }) => {
        if (failed) throw errorInstance;
      },
    },
  );

it(`tells one story in every view (seed ${SEED})`, { timeout: 600_000 }, async () => {
  const seen = new Set();
  await forEvery(campaigns(), CAMPAIGNS, async (ledger, actions) => {
    const [accounts, standing] = [await accountsOf(ledger), standingAfter(actions)];
    const firstForms = standing.map(({ first }) => first);
    expect(firstForms, "At most one form of an entry stands").toEqual([...new Set(firstForms)]);
    expect(accounts.actions, "An action is the same whenever it is read").toEqual(actions);
    expectMendedHistory(accounts, standing);
    expectSheets(accounts, standing);
    await expectStatistics(ledger, accounts, standing);
    expectRecaps(accounts, standing);
    expectHistoryView(accounts, standing);

    expect(await ledger.verify()).toMatchObject({ ok: true, viewsChecked: true });
    await ledger.rebuild();
    expect(await accountsOf(ledger)).toEqual(accounts);

    for (const { type } of actions) seen.add(type);
    for (const step of accounts.steps) {
      const { late, place, after } = step;
      const traits = { late, place, fall: fells(step), approximate: after.approximate };
      for (const trait in traits) if (traits[trait]) seen.add(trait);
    }
  });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...["RevertEntry", "CorrectEntry", "ReinstateEntry", "MoveHit", "UndoLatest", "RedoLatest", "TransferBlood"],
      ...["RecordTogether", "StartNight", "RuleOnOverflow", "late", "place", "fall", "approximate"],
    ]),
  );
});

const MENDS = /Revert|Correct|Reinstate|Move|Undo|Redo/;

const unmending = EVERY_ORDER.map((order) => (entries) => {
  const drawn = order(entries);
  return drawn && !MENDS.test(drawn.command.type) && !drawn.command.forSession ? drawn : undefined;
});

it("has one history where nothing was mended", () =>
  forEvery(campaigns([unmending]), 4, async (ledger) => {
    for (const read of ["replay", "audit", "timeline"]) {
      expect(await everyRow(ledger, read, { mended })).toEqual(await everyRow(ledger, read));
    }
    const at = "session:1";
    expect(await ledger.table("madrid", { at, mended })).toEqual(await ledger.table("madrid", { at }));
  }));
