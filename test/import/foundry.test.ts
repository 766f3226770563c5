import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { play } from "../support/ledger.ts";
import { bring, entered, madrid, problemsOf } from "./files.ts";

const health = (damage = {}, levels = {}) => ({
  damage: { bashing: 0, lethal: 0, aggravated: 0, woundpenalty: -99, chimerical: { lethal: 5 }, ...damage },
  bruised: { value: 1, total: 1 },
  ...levels,
});

const legacy = (type, system = {}) => ({
  name: "Lucita",
  type,
  system: { generation: 13, advantages: { bloodpool: { temporary: 10, max: 10 } }, health: health(), ...system },
});

const pc = (splat, system = {}) => ({
  name: "Lucita",
  type: "PC",
  system: {
    settings: { splat },
    bio: { splatfields: { generation: { value: "9", mod: 1 } } },
    health: health(),
    ...system,
  },
  items: [
    { type: "Advantage", system: { id: "willpower", temporary: 3 } },
    { type: "Advantage", system: { id: "bloodpool", temporary: "12", max: 15 } },
  ],
});

const sheetFrom = async (actor, options) => {
  const ledger = await madrid();
  const report = await bring(ledger, JSON.stringify(actor), options);
  expect(report).toMatchObject({ ok: true, kind: "actor", rows: 1, imported: 1, created: ["lucita"] });
  expect(report.sheets).toEqual([await ledger.sheet("madrid", "lucita")]);
  return report.sheets[0];
};

describe("a Foundry actor", () => {
  it("of the legacy model brings its generation, blood and damage, as numbers or strings", async () => {
    const actor = legacy("Vampire", {
      generation: "10",
      generationmod: 2,
      advantages: { bloodpool: { temporary: "0", max: 15 } },
      health: health({ bashing: "2", lethal: 1, aggravated: "1" }),
    });
    expect(await sheetFrom(actor)).toMatchObject({
      kind: "vampire",
      generation: 8,
      npc: false,
      blood: { current: 0, max: 15, perTurn: 3 },
      track: { bashing: 2, lethal: 1, aggravated: 1 },
      penalty: -2,
    });
  });

  it("of the PC model does too", async () => {
    expect(await sheetFrom(pc("vampire", { health: health({ lethal: 7 }) }), { npc: true })).toMatchObject({
      generation: 8,
      npc: true,
      blood: { current: 12, max: 15 },
      incapacitated: true,
    });
  });

  it("from before 2.2 has its pool elsewhere", async () => {
    const actor = legacy("Vampire", { advantages: undefined, bloodpool: { temporary: 4 } });
    expect((await sheetFrom(actor)).blood.current).toBe(4);
  });

  const withPool = (type, bloodpool, system = {}) =>
    legacy(type, { settings: { hasbloodpool: true }, advantages: { bloodpool }, ...system });
  const noBox = { value: 0, total: 0 };
  const { system, ...document } = legacy("Vampire", { generation: 12, health: health({ lethal: 1 }) });

  const CASES = {
    "of thin blood gets back the reserve that Foundry leaves out": [
      withPool("Vampire", { temporary: 5, max: 6 }, { generation: 15 }),
      { blood: { current: 9, max: 10, reserve: 4 } },
      "leaves out the 4 blood points",
    ],
    "of thin blood whose sheet has the whole pool gets no more": [
      withPool("Vampire", { temporary: 5, max: 10 }, { generation: 15 }),
      { blood: { current: 5, max: 10, reserve: 4 } },
    ],
    "in frenzy has no penalty": [
      legacy("Vampire", { health: health({ lethal: 5 }), conditions: { isfrenzy: true } }),
      { statuses: ["frenzy"], penalty: -2, effectivePenalty: 0 },
    ],
    "with penalties of its own gets the rulebook's": [
      legacy("Vampire", { health: health({ lethal: 2 }, { hurt: { total: 1, penalty: "0" } }) }),
      { penalty: -1 },
      "own wound penalties are not kept",
    ],
    "with a pool of its own gets the generation's": [
      withPool("Vampire", { temporary: 3, max: 25 }),
      { blood: { current: 3, max: 10 } },
      "pool of 25 is not kept",
    ],
    "keeps a vampire's own limit a turn": [
      withPool("Vampire", { temporary: 3, perturn: 4 }),
      { blood: { perTurn: 4 } },
      "4 blood a turn is kept",
    ],
    "with the stock limit a turn gets the generation's": [
      withPool("Vampire", { temporary: 3, perturn: 1 }, { generation: 8 }),
      { blood: { perTurn: 3 } },
      "1 blood a turn is not kept",
    ],
    "keeps a ghoul's limit a turn": [
      withPool("Mortal", { temporary: 2, max: 4, perturn: 3 }, { settings: { variant: "ghoul" } }),
      { blood: { current: 2, max: 4, perTurn: 3 } },
    ],
    "that is a mortal with a pool becomes a ghoul": [
      withPool("Mortal", { temporary: 1, max: 3 }),
      { kind: "ghoul", blood: { current: 1, max: 3 } },
      "taken as a ghoul",
    ],
    "that is a mortal with the stock pool stays one": [
      withPool("Mortal", { temporary: 10, max: 10 }),
      { kind: "mortal", blood: null },
      "looks unused",
    ],
    "with a short track keeps it": [
      legacy("Mortal", { health: health({ bashing: 2 }, { hurt: noBox, injured: noBox }) }),
      { level: "wounded", track: { boxes: expect.objectContaining({ length: 5 }) } },
    ],
    "with no health track is unhurt": [
      withPool("Vampire", { temporary: 2 }, { health: undefined }),
      { level: null, blood: { current: 2 } },
      "no health track",
    ],
    "from Foundry 9 has its fields under data": [
      { ...document, data: system },
      { generation: 12, track: { lethal: 1 } },
      "pool of 10",
    ],
    "brings its Willpower": [
      legacy("Mortal", { advantages: { willpower: { permanent: "7", temporary: 2 } } }),
      { willpower: { current: 2, max: 7 } },
    ],
    "that is stunned has that status": [
      legacy("Mortal", { conditions: { isstunned: true, isfrenzy: false } }),
      { statuses: ["stunned"] },
    ],
  };

  it.each(Object.keys(CASES))("%s", async (name) => {
    const [actor, sheet, ...warnings] = CASES[name];
    const ledger = await madrid();
    const report = await bring(ledger, JSON.stringify(actor));
    expect(problemsOf(report)).toEqual([]);
    expect(report.warnings.map(({ detail }) => detail)).toEqual(warnings.map((each) => expect.stringContaining(each)));
    expect(await ledger.sheet("madrid", "lucita")).toMatchObject(sheet);
    expect(await bring(ledger, JSON.stringify(actor))).toMatchObject({ ok: true, imported: 0, already: 1 });
  });

  it("keeps the command id that the first release gave it", async () => {
    const ledger = await madrid();
    await bring(ledger, JSON.stringify(withPool("Vampire", { temporary: 5, max: 6 }, { generation: 15 })));
    expect((await ledger.audit("madrid", { character: "lucita" })).rows).toMatchObject([
      { id: "import:actor:9zwr0B2JMZtBHFZL" },
    ]);
  });

  it("takes off, in an update, only the statuses that its sheet has off", async () => {
    const ledger = await madrid();
    const statuses = ["Stunned", "staked"].map((status) => ({
      type: "SetStatus",
      character: "lucita",
      status,
      on: true,
    }));
    await play(ledger, { type: "RegisterCharacter", name: "Lucita" }, ...statuses);
    const actor = legacy("Vampire", { conditions: { isstunned: false, frenzy: true, isfrenzy: false } });
    expect((await bring(ledger, JSON.stringify(actor), { update: true })).sheets[0].statuses.toSorted()).toEqual([
      "frenzy",
      "staked",
    ]);
  });

  it("leaves alone, in an update, what its sheet does not say", async () => {
    const ledger = await madrid();
    await play(ledger, { type: "RegisterCharacter", name: "Lucita", generation: 8, track: { lethal: 2 } });
    const bare = withPool("Vampire", { temporary: 3 }, { generation: "", health: undefined });
    expect((await bring(ledger, JSON.stringify(bare), { update: true })).sheets).toMatchObject([
      { generation: 8, track: { lethal: 2 }, blood: { current: 3, max: 15, perTurn: 3 } },
    ]);
  });

  it("is updated from a newer export, in one action", async () => {
    const ledger = await madrid();
    await bring(
      ledger,
      JSON.stringify(legacy("Vampire", { health: health({ bashing: 3 }), conditions: { isfrenzy: true } })),
    );
    await play(ledger, { type: "SetStatus", character: "lucita", status: "hunted", on: true });
    const before = await ledger.sheet("madrid", "lucita");
    const newer = JSON.stringify(
      withPool("Vampire", { temporary: 4 }, { generation: 12, health: health({ lethal: 6 }) }),
    );
    expect(await bring(ledger, newer)).toMatchObject({ ok: false, needs: ["update"] });
    expect((await bring(ledger, newer, { update: true })).sheets).toMatchObject([
      {
        generation: 12,
        track: { bashing: 0, lethal: 6 },
        blood: { current: 4, max: 11 },
        statuses: ["hunted"],
        openCases: [],
      },
    ]);
    await play(ledger, { type: "UndoLatest" });
    expect(await ledger.sheet("madrid", "lucita")).toEqual({ ...before, entry: expect.any(Number) });
  });

  it("brings extra boxes, by total or else by value", async () => {
    const levels = { bruised: { value: 1, total: 3 }, hurt: { value: "2" } };
    const { track, level } = await sheetFrom(legacy("Vampire", { health: health({ lethal: 5 }, levels) }));
    expect([track.boxes.length, level]).toEqual([10, "hurt"]);
  });

  it("may be a mortal or a ghoul", async () => {
    const ghoul = { settings: { variant: "ghoul" }, advantages: { bloodpool: { temporary: 1, max: 2 } } };
    expect(await sheetFrom(legacy("Mortal"))).toMatchObject({ kind: "mortal", generation: null, blood: null });
    expect(await sheetFrom({ ...pc("mortal"), items: [] })).toMatchObject({ kind: "mortal", blood: null });
    expect(await sheetFrom(legacy("Mortal", ghoul))).toMatchObject({ kind: "ghoul", blood: { current: 1, max: 2 } });
  });

  it("goes on ignoring pain", async () => {
    const actor = legacy("Vampire", { health: health({ lethal: 4 }), conditions: { isignoringpain: true } });
    expect(await sheetFrom(actor)).toMatchObject({ penalty: -2, effectivePenalty: 0 });
  });

  it("says what it had to assume", async () => {
    const { warnings } = await bring(
      await madrid(),
      JSON.stringify(legacy("Vampire", { generation: "", advantages: {} })),
    );
    expect(warnings).toMatchObject([
      { detail: expect.stringContaining("so it is 13") },
      { detail: expect.stringContaining("starts full") },
    ]);
  });

  it("is registered once in any encoding, and never overwrites", async () => {
    const ledger = await madrid();
    const actor = legacy("Vampire", { conditions: { isignoringpain: true } });
    await bring(ledger, JSON.stringify(actor));
    const again = iconv.encode(JSON.stringify(actor, null, 2), "utf-16le", { addBOM: true });
    expect(await bring(ledger, again)).toMatchObject({ ok: true, imported: 0, already: 1, created: [] });
    expect(problemsOf(await bring(ledger, JSON.stringify(pc("vampire"))))).toEqual([
      expect.stringContaining("never overwrites"),
    ]);
    expect(await entered(ledger)).toHaveLength(1);
  });

  it.each([
    [legacy("Demon"), '"Lucita" is of the kind "Demon"'],
    [pc("werewolf"), 'of the kind "werewolf"'],
    [legacy("Vampire", { settings: { variant: "kindredeast" } }), "Kindred of the East"],
    [pc(""), "No kind has been chosen"],
    [legacy("Vampire", { generation: "tenth" }), 'system.generation must be a whole number, not "tenth"'],
    [legacy("Vampire", { generation: 3 }), "from 4 to 16, not 3"],
    [legacy("Vampire", { health: health({ lethal: -1 }) }), "not -1"],
    [{ ...legacy("Vampire"), name: "???" }, "cannot be a name"],
  ])("is refused with the cause (%#)", async (actor, cause) => {
    const ledger = await madrid();
    const report = await bring(ledger, JSON.stringify(actor));
    expect(report).toMatchObject({
      ok: false,
      imported: 0,
      problems: [{ line: null, detail: expect.stringContaining(cause) }],
    });
    expect(await ledger.table("madrid")).toHaveLength(2);
  });

  it.each([
    ['{"name": "Lucita", "type": "Vam', "not valid JSON"],
    ['{"name": "Lucita", "type": "vampire", "system": {"health": {"max": 5}}}', "not one WoD20 actor"],
    ['{"name": "left-pad", "type": "module"}', "not one WoD20 actor"],
    [JSON.stringify([legacy("Vampire"), legacy("Mortal")]), "not one WoD20 actor"],
  ])("is told from other JSON (%#)", async (content, cause) => {
    await expect(bring(await madrid(), content)).rejects.toThrow(cause);
  });
});
