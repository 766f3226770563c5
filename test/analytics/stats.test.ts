import fc from "fast-check";
import { expect, it } from "vitest";
import { characterCommands, registrations } from "../domain/arbitraries.ts";
import { change, correct, feed, heal, hit, rest, revert, rule, spend } from "../domain/vocabulary.ts";
import { serving } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";

const VIEWER = { name: "Ana", role: "viewer", chronicle: "madrid" };

const madrid = async (...commands) => {
  const ledger = await open();
  await play(ledger, ...MADRID, ...commands);
  return ledger;
};

it("counts a fight, with overflow apart and a ruling's levels credited to their hit", async () => {
  const ledger = await madrid(
    { type: "RegisterCharacter", name: "Tomás", track: { lethal: 2 } },
    ...on("irena", hit(6, "bashing", { source: "Caída" }), hit(3, "lethal", { source: " caida ", attacker: "RAFAEL" })),
    ...on("irena", heal(1), rule(3, "apply"), feed(5), hit(2, "aggravated", { source: "fire" }), rule(7, "upgrade")),
    ...on("rafael", change({ name: "Don Rafael" })),
  );
  const blows = { hits: 3, bashing: 6, lethal: 2, aggravated: 0, levels: 8, overflowed: 4 };
  expect(await ledger.stats("madrid", "summary")).toEqual([
    {
      ...{ chronicle: "madrid", session: null, character: null, name: null, ...blows, upgraded: 2 },
      ...{ healedBashing: 1, healedLethal: 0, healedAggravated: 0, healed: 1, bloodSpent: 1, bloodGained: 1 },
      ...{ incapacitations: 2, overflows: 2, rulings: 2, bloodLost: 0 },
    },
  ]);
  expect(await ledger.stats("madrid", "sources")).toMatchObject([
    { source: "Caída", hits: 2, levels: 8, overflowed: 2 },
    { source: "fire", hits: 1, levels: 0, overflowed: 2 },
  ]);
  expect(await ledger.stats("madrid", "attackers")).toMatchObject([
    { attacker: null, levels: 6 },
    { attacker: "Don Rafael", attackerCharacter: "rafael", hits: 1, lethal: 2 },
  ]);
  expect(await ledger.stats("madrid", "rulings")).toMatchObject([
    { outcome: "apply", rulings: 1 },
    { outcome: "upgrade", rulings: 1 },
  ]);
});

it("is net of reversals, and counts a correction in the session of its entry", async () => {
  const ledger = await madrid(
    ...on("irena", hit(7, "lethal"), heal(1), revert(), spend(1, { override: "frenzy" })),
    { type: "StartSession" },
    ...on("irena", correct(2, hit(7, "bashing")), rest(1, "bashing"), spend(1, { purpose: "CELERITY" })),
  );
  expect(await ledger.stats("madrid", "summary", { by: "session" })).toMatchObject([
    { session: 1, hits: 1, bashing: 7, lethal: 0, healed: 0, bloodSpent: 1, incapacitations: 1 },
    { session: 2, hits: 0, healed: 1, bloodSpent: 1, incapacitations: 0 },
  ]);
  expect(await ledger.stats("madrid", "purposes")).toMatchObject([{ purpose: "Celerity", spends: 2, points: 2 }]);
  expect(await ledger.stats("madrid", "purposes", { session: 2, character: "Irena" })).toMatchObject([
    { session: 2, name: "Irena", points: 1 },
  ]);
});

it("follows each character's penalty and blood, a page at a time", async () => {
  const ledger = await madrid(...on("irena", hit(4, "lethal"), heal(1), hit(4, "lethal")));
  const first = await ledger.timeline("madrid", { character: "irena", limit: 3 });
  const second = await ledger.timeline("madrid", { character: "irena", cursor: first.next });
  expect([...first.rows, ...second.rows].map(({ levels, penalty, blood }) => [levels, penalty, blood])).toEqual([
    [0, 0, 10],
    [4, -2, 10],
    [3, -1, 9],
    [7, null, 9],
  ]);
});

it("counts blood lost, and feeding by source or else by who gave it", async () => {
  const give = (character, points, fields = {}) => ({
    type: "TransferBlood",
    character,
    to: "irena",
    points,
    ...fields,
  });
  const ledger = await madrid(
    { type: "RegisterCharacter", name: "Elena", kind: "mortal" },
    ...on("irena", { type: "LoseBlood", points: 8, reason: "bled" }, feed(1, { source: "Herd" }), feed(1)),
    ...[give("elena", 2, { source: "herd" }), give("elena", 1), give("rafael", 5)],
  );
  expect(await ledger.stats("madrid", "summary")).toMatchObject([{ bloodLost: 16, bloodSpent: 0, bloodGained: 8 }]);
  const feeding = async (reader) =>
    (await reader.stats("madrid", "feeding")).map((row) => [row.source, row.sourceCharacter, row.points, row.surplus]);
  expect(await feeding(ledger)).toEqual([
    ["Herd", null, 3, 0],
    ["Rafael", "rafael", 3, 2],
    [null, null, 1, 0],
    ["Elena", "elena", 1, 0],
  ]);
  expect(await feeding(ledger.as(VIEWER))).toEqual([
    [null, null, 4, 2],
    ["Herd", null, 3, 0],
    ["Elena", "elena", 1, 0],
  ]);
});

it("follows a rename, a new NPC and the reversal of a first spelling at once", async () => {
  const ledger = await madrid(
    { type: "RegisterCharacter", name: "Pilar" },
    ...on("irena", ...["fire", "FIRE", "fire"].map((source) => hit(1, "lethal", { source, attacker: "Pilar" }))),
    ...on("pilar", hit(2, "bashing")),
  );
  const viewer = ledger.as(VIEWER);
  expect(await viewer.stats("madrid", "sources")).toMatchObject([{ source: "fire", levels: 3 }, { levels: 2 }]);
  await play(ledger, ...on("irena", revert(2)), ...on("pilar", change({ name: "Doña Pilar", npc: true })));
  expect(await viewer.stats("madrid", "sources")).toMatchObject([{ source: "FIRE", levels: 2 }]);
  expect(await viewer.stats("madrid", "attackers")).toMatchObject([{ attacker: null, levels: 2 }]);
  expect(await ledger.stats("madrid", "attackers")).toMatchObject([{ attacker: null }, { attacker: "Doña Pilar" }]);
});

it("narrows every report to a span of time and to several characters", async () => {
  const on1 = (day) => ({ occurredAt: `2020-03-0${day}T12:00:00Z` });
  const ledger = await madrid(
    { type: "RegisterCharacter", name: "Pilar" },
    ...on("irena", hit(1, "lethal", on1(1)), hit(3, "lethal", on1(5)), correct(3, hit(2, "lethal"))),
    ...on("rafael", hit(4, "lethal", on1(5))),
    ...on("pilar", hit(1, "lethal", on1(9))),
  );
  const span = { from: "2020-03-03", to: "2020-03-07" };
  expect(await ledger.stats("madrid", "summary", span)).toMatchObject([{ hits: 2, lethal: 6 }]);
  for (const character of [["Irena", "pilar"], "irena,pilar"]) {
    expect(await ledger.stats("madrid", "sources", { character })).toMatchObject([{ character: null, levels: 4 }]);
    expect(await ledger.stats("madrid", "sources", { character, ...span })).toMatchObject([{ levels: 2 }]);
  }
  const { owner } = await serving(ledger);
  const { body } = await owner.get(
    "/v1/chronicles/madrid/stats/timeline?character=rafael&character=pilar&to=2021-01-01",
  );
  expect(body.map(({ character }) => character)).toEqual(["rafael", "pilar"]);
  const hidden = ledger.as(VIEWER).stats("madrid", "summary", { character: "irena,rafael" });
  await expect(hidden).rejects.toMatchObject({ code: "not-found" });
});

it("names a report or an option that it does not have", async () => {
  const ledger = await madrid();
  await expect(ledger.stats("madrid", "luck")).rejects.toThrow("one of summary, sources");
  await expect(ledger.stats("madrid", "summary", { by: "clan" })).rejects.toThrow('"by" must be');
});

/** Adds up the audit's events the plain way, as `report | session | character | heading | column`. */
const recount = (rows, mendedRows) => {
  const totals = {};
  const rowAt = (character, entry) => rows.find((row) => row.character === character && row.entry === entry);
  const fell = ({ seq, events }) => {
    const { before, after } = mendedRows.find((row) => row.seq === seq) ?? {};
    const harms = events.some(({ type, levels }) => type === "DamageApplied" && levels > 0);
    return harms && after.penalty === null && before.penalty !== null;
  };
  for (const row of rows.filter(({ revertedBy }) => revertedBy === null)) {
    const add = (report, heading, column, amount) => {
      const key = [report, row.session, row.character, heading?.toLowerCase(), column].join("|");
      if (amount !== 0) totals[key] = (totals[key] ?? 0) + amount;
    };
    const blow = (entry, column, amount) => {
      const { source, attacker } = rowAt(row.character, entry).events.find(({ type }) => type === "DamageApplied");
      add("summary", "", column, amount);
      add("sources", source, column, amount);
      add("attackers", attacker, column, amount);
    };
    add("summary", "", "incapacitations", Number(fell(row)));
    for (const event of row.events) {
      if (event.type === "DamageApplied") {
        blow(event.hit, "hits", Number(event.hit === row.entry));
        for (const column of [event.damage, "levels"]) blow(event.hit, column, event.levels);
      } else if (event.type === "OverflowReferred") {
        blow(event.case, "overflowed", event.levels);
        add("summary", "", "overflows", 1);
      } else if (event.type === "OverflowRuled") {
        add("summary", "", "rulings", 1);
        add("rulings", event.outcome, "rulings", 1);
      } else if (event.type === "LevelsHealed") {
        for (const { damage } of event.healed)
          add("summary", "", `healed${damage[0].toUpperCase()}${damage.slice(1)}`, 1);
        add("summary", "", "healed", event.healed.length);
      } else if (event.type === "BloodSpent" || event.type === "WakingPaid") {
        add("summary", "", "bloodSpent", event.points);
        add("purposes", event.purpose ?? "waking", "points", event.points);
        add("purposes", event.purpose ?? "waking", "spends", Math.sign(event.points));
      }
      if (event.type === "BloodGained") add("summary", "", "bloodGained", event.points);
      if (event.type === "LevelsUpgraded") add("summary", "", "upgraded", event.replaced.length);
    }
  }
  return totals;
};

const HEADINGS = { summary: "", sources: "source", attackers: "attacker", purposes: "purpose", rulings: "outcome" };

it("equals a plain recount of the audit, after reversals and corrections too", async () => {
  const ledger = await open({ memory: true });
  const steps = fc.oneof(
    {
      weight: 20,
      arbitrary: fc
        .tuple(fc.constantFrom("a", "b"), characterCommands)
        .map(([character, command]) => ({ character, ...command })),
    },
    fc.constantFrom(
      { type: "StartSession" },
      { type: "StartNight" },
      { type: "UndoLatest" },
      { type: "MoveHit", character: "a", to: "b" },
    ),
  );
  const seen = new Set();
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(
      registrations,
      registrations,
      fc.array(steps, { minLength: 30, maxLength: 70 }),
      async (a, b, commands) => {
        const chronicle = `run-${runs++}`;
        const opening = [
          { type: "CreateChronicle", name: "Run" },
          { ...a, character: "a" },
          { ...b, character: "b" },
        ];
        for (const command of [...opening, ...commands]) await ledger.execute({ ...command, chronicle });

        const counted = {};
        for (const [report, heading] of Object.entries(HEADINGS)) {
          for (const { session, character, ...row } of await ledger.stats(chronicle, report, {
            by: "session-character",
          })) {
            for (const [column, amount] of Object.entries(row).filter(
              ([, value]) => typeof value === "number" && value !== 0,
            )) {
              counted[[report, session, character, row[heading]?.toLowerCase(), column].join("|")] = amount;
              seen.add(column);
            }
          }
        }
        const audit = async (mended) => (await ledger.audit(chronicle, { limit: 1000, mended })).rows;
        expect(counted).toEqual(recount(await audit(false), await audit(true)));
      },
    ),
    { seed: 20, numRuns: 30, endOnFailure: true },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["incapacitations", "rulings", "healedAggravated", "bloodGained"]));
});
