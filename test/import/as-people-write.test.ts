import { describe, expect, it } from "vitest";
import { bring, csv, entered, madrid, problemsOf } from "./files.ts";

const inMemory = () => madrid({ memory: true });
const report = async (lines, options?) => bring(await inMemory(), csv(...lines), options);

describe("a roster", () => {
  it.each([
    ["Blood (per turn)", "2", { blood: { current: 14, perTurn: 2 } }],
    ["Blood [max]", "12", { blood: { current: 12, max: 12 } }],
    ["Blood (0-14)", "5", { blood: { current: 5, max: 14 } }],
    ["Sangre (por turno)", "4", { blood: { current: 14, perTurn: 4 } }],
    ["currentBloodPoints", "5", { blood: { current: 5 } }],
    ["blood_pool_current", "●●●○○", { blood: { current: 3, max: 14 } }],
    ["Max BP", "20", { blood: { max: 20 } }],
    ["agg_dmg", "2 levels", { track: { aggravated: 2 } }],
    ["Lethal (X)", "XX", { track: { lethal: 2 } }],
    ["Lethal", "n/a", { track: { lethal: 0 } }],
    ["Willpower (permanent)", "7", { willpower: { current: 7, max: 7 } }],
    ["is_pc", "FALSE", { npc: true }],
    ["PC", "1", { npc: false }],
    ["PC/NPC", "NPC", { npc: true }],
    ["Type", "Kindred (NPC)", { kind: "vampire", npc: true }],
    ["Condition", "Final Death", { condition: "dead" }],
    ["Statuses", "none", { statuses: [] }],
  ])("reads %s: %s", async (heading, cell, sheet) => {
    const read = await report([`Character Name,Gen,${heading}`, `Olga,Gen 9,${cell}`]);
    expect(read).toMatchObject({ ok: true, warnings: [], sheets: [{ generation: 9, ...sheet }] });
  });

  it("takes a kind from the generation, unless another column says otherwise", async () => {
    const { sheets } = await report(["name,type,generation", "Olga,npc,10", "Pau,pc,Revenant", "Quim,human,-"]);
    expect(sheets).toMatchObject([{ kind: "vampire", npc: true }, { kind: "ghoul", npc: false }, { kind: "mortal" }]);
    expect(problemsOf(await report(["name,kind,generation", "Pau,vampire,Ghoul"]))).toEqual([
      "2: The kind and the generation say different things. Mend one.",
    ]);
  });

  it("may be a Markdown table, or have a row of units", async () => {
    const markdown = ["| **Name** | Blood |", "|:---|---:|", "| **Olga** | 4 |"];
    for (const lines of [markdown, ["Name,Blood", ",points", "Olga,4"], ["Name,Blood", "(text),(0-10)", "Olga,4"]]) {
      expect(await report(lines)).toMatchObject({ rows: 1, sheets: [{ name: "Olga", blood: { current: 4 } }] });
    }
  });

  it("may have only names and columns that are not read", async () => {
    const read = await report(["Character,Sire,Blood bond,Notes", "Olga,Pau,,"]);
    expect(read).toMatchObject({ ok: true, kind: "roster", created: ["olga"], warnings: [{ line: 1 }] });
  });
});

describe("a column that seems to hold damage, blood or who is an NPC", () => {
  it.each([
    ["Wounds", "3"],
    ["Blood (spent)", "3"],
    ["Damage", "3"],
    ["Played by", "NPC"],
  ])("stops the import when it is headed %s", async (heading, cell) => {
    const read = await report([`name,generation,type,${heading}`, `Olga,9,vampire,${cell}`]);
    expect(read).toMatchObject({ ok: false, needs: ["columns"], unread: { headings: [heading] } });
    expect(problemsOf(read)).toEqual([expect.stringContaining(`cannot be read: "${heading}"`)]);
  });

  it("is read as the user says, or left out", async () => {
    const lines = ["name,Wounds,Hit points (HP)", "Olga,3,4"];
    const read = await report(lines, { columns: "wounds=lethal, Hit points (HP)=ignore" });
    expect(read).toMatchObject({ ok: true, warnings: [], sheets: [{ track: { lethal: 3 } }] });
    await expect(report(lines, { columns: "Wounds=deadly" })).rejects.toThrow("Wounds=deadly");
  });

  it("stops a log whose npc cell says neither yes nor no", async () => {
    expect((await report(["character,amount,type,npc", "Irena,1,lethal,maybe"])).ok).toBe(false);
  });
});

describe("a log", () => {
  const daysOf = async (...cells) => {
    const ledger = await inMemory();
    const read = await bring(ledger, csv("character,amount,type,date", ...cells.map((cell) => `Irena,1,B,${cell}`)));
    const days = (await entered(ledger)).map(({ occurredAt }) => new Date(occurredAt).toLocaleDateString("sv"));
    return read.ok ? days : read.needs;
  };

  it("has its dates settled by any row, unless two rows disagree", async () => {
    expect(await daysOf("04/05/2026", "20/05/2026")).toEqual(["2026-05-04", "2026-05-20"]);
    expect(await daysOf("04/05/2026", "05/20/2026")).toEqual(["2026-04-05", "2026-05-20"]);
    expect(await daysOf("04/05/2026", "20/05/2026", "05/21/2026")).toEqual(["dates"]);
    expect(await daysOf("04/05/2026", "2026-05-20")).toEqual(["dates"]);
  });

  it("reads a spreadsheet's count of days", async () => {
    expect(await daysOf("46095", "46096.5")).toEqual(["2026-03-14", "2026-03-15"]);
  });

  it("reads a sign that agrees with the action, and refuses one that does not", async () => {
    const log = (...rows) => report(["character,action,amount,type,source", ...rows.map((row) => `Irena,${row}`)]);
    expect((await log("spent,-3,N/A,n/a", "fed,+1,,")).sheets).toMatchObject([{ blood: { current: 8 } }]);
    expect((await log("spend,+3,,", "feed,−1,,", "hit,-1,lethal,")).problems).toMatchObject(
      [2, 3, 4].map((line) => ({ line, detail: expect.stringContaining("goes against the action") })),
    );
  });
});

describe("a Foundry actor", () => {
  const actor = async (type, system, items = []) =>
    bring(
      await inMemory(),
      JSON.stringify({ name: "Olga", type, system: { health: { damage: {} }, ...system }, items }),
    );

  it("of the PC model is a ghoul if it is a mortal with a pool", async () => {
    const pool = { type: "Advantage", system: { id: "bloodpool", temporary: 2, max: 4 } };
    const { sheets, warnings } = await actor("PC", { settings: { splat: "mortal" } }, [pool]);
    expect([sheets, warnings.length]).toMatchObject([[{ kind: "ghoul", blood: { current: 2, max: 4 } }], 1]);
  });

  it("that is a creature is a mortal with its own boxes, and keeps its worst levels", async () => {
    const health = { damage: { bashing: 2, lethal: 4, aggravated: 1 }, mauled: { total: 0 } };
    const { sheets, warnings } = await actor("Creature", { health, conditions: { ignorepain: true } });
    const track = { bashing: 1, lethal: 4, aggravated: 1, boxes: { length: 6 } };
    expect(sheets).toMatchObject([{ kind: "mortal", track, ignoringPain: true }]);
    expect(warnings).toMatchObject([{ detail: expect.stringContaining("left out: 1 bashing") }]);
  });

  it.each([
    ["health.damage.superficial", { health: { damage: { superficial: 2 } } }],
    ["health.bruised.mark", { health: { damage: {}, bruised: { mark: "lethal" } } }],
    ["wounds.lethal", { wounds: { lethal: "3" } }],
  ])("is refused with damage in %s", async (field, system) => {
    expect(problemsOf(await actor("Mortal", system))).toEqual([expect.stringContaining(field)]);
  });
});
