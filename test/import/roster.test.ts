import { describe, expect, it } from "vitest";
import { encode } from "../../api/files/export.ts";
import { templateCsv } from "../../api/files/import/template.ts";
import { importFile } from "../../api/index.ts";
import { on, play } from "../support/ledger.ts";
import { bring, csv, entered, madrid, problemsOf, saved, workbookParts, zip } from "./files.ts";

const HEADER = "name,kind,generation,npc,blood,bashing,lethal,aggravated,willpower";
const LUCITA = "Lucita,vampire,9,no,12,0,1,2,6";

describe("a roster", () => {
  const FORMS = {
    English: csv(HEADER, LUCITA),
    "Spanish, under a title": csv(
      "Personajes",
      "Nombre;Tipo;Generación;PNJ;Sangre;Contundente;Letal;Agravado;Fuerza de Voluntad",
      "Lucita;Vampira;9ª;No;12;;1;2;6",
    ),
    "pasted from a chat": csv("```csv", HEADER, "Lucita,,9,,12\u00a0of\u00a014,,1,2,6", "```"),
    "ordinals and fractions": csv(HEADER, "Lucita,,9th,,12/14,,1,2,6 of 6"),
    "a workbook": zip(workbookParts({ Notes: [["clan"]], Cast: [HEADER.split(","), LUCITA.split(",")] })),
  };

  it.each(Object.keys(FORMS))("registers its characters: %s", async (form) => {
    const ledger = await madrid();
    expect(await bring(ledger, FORMS[form])).toMatchObject({ ok: true, kind: "roster", rows: 1, warnings: [] });
    expect(await ledger.sheet("madrid", "lucita")).toMatchObject({
      generation: 9,
      npc: false,
      blood: { current: 12, max: 14 },
      track: { bashing: 0, lethal: 1, aggravated: 2 },
      willpower: { current: 6, max: 6 },
    });
  });

  it.each(["en", "es"])("has a template in %s", async (lang) => {
    const ledger = await madrid();
    await play(ledger, { type: "CreateChronicle", chronicle: "oslo", name: "Oslo" });
    const { sheets, warnings } = await importFile(ledger, "oslo", saved(templateCsv(lang, "roster")));
    expect(warnings).toEqual([]);
    expect(sheets).toMatchObject([
      { generation: 9, npc: false },
      { willpower: { current: 3, max: 5 } },
      { kind: "ghoul", npc: true, blood: { current: 1, max: 2 } },
      { kind: "mortal", willpower: null },
    ]);
  });

  it("needs only names, and its npc column outranks the option", async () => {
    const ledger = await madrid();
    expect((await bring(ledger, csv("name", "Ana"))).sheets).toMatchObject([{ generation: 13, npc: false }]);
    const { sheets } = await bring(ledger, csv("name,npc", "Bea,no", "Ciro,"), { npc: true });
    expect(sheets).toMatchObject([{ npc: false }, { npc: true }]);
  });

  it("skips a row of totals", async () => {
    const report = await bring(await madrid(), csv("name,lethal", "Ana,2", "Total,2"));
    expect(report).toMatchObject({ ok: true, created: ["ana"], skipped: [{ line: 3 }] });
  });

  it("warns of what it does not keep", async () => {
    const { warnings, sheets } = await bring(
      await madrid(),
      csv("name,kind,generation,blood,clan", "Ana,mortal,9,3,x"),
    );
    expect(sheets).toMatchObject([{ kind: "mortal", generation: null, blood: null }]);
    expect(warnings.map(({ detail }) => detail).join()).toMatch(/"clan".*generation is not kept.*blood is not kept/);
  });

  it("names every bad row, and writes nothing", async () => {
    const ledger = await madrid();
    const rows = [
      "Ana,wolf",
      "Bea,,3rd",
      "Ciro,,,maybe",
      "Dara,,,,11",
      "Eva,,,,,4,4",
      LUCITA,
      "lucita",
      "Gil,,,,,,,,7/5",
    ];
    expect(problemsOf(await bring(ledger, csv(HEADER, ...rows)))).toEqual(
      [
        /^2: The kind/,
        /^3: The generation/,
        /^4: The npc/,
        /^5: .*11/,
        /^6: .*8 levels/,
        /^8: .*line 7/,
        /^9: 7 points/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(await ledger.table("madrid")).toHaveLength(2);
  });

  it("adds only its new rows when it has grown, whatever has happened since", async () => {
    const ledger = await madrid();
    await bring(ledger, csv(HEADER, LUCITA));
    await play(ledger, { type: "ApplyDamage", character: "lucita", damage: "lethal", levels: 1 });
    const report = await bring(ledger, csv(HEADER, "Ana", LUCITA));
    expect(report).toMatchObject({ ok: true, imported: 1, already: 1, created: ["ana"], needs: ["update"] });
    expect(await ledger.sheet("madrid", "lucita")).toMatchObject({ track: { lethal: 2 } });
  });

  it("is not what a log with a column missing is taken for", async () => {
    expect(await bring(await madrid(), csv("name,amount,lethal", "Ana,1,x"))).toMatchObject({
      ok: false,
      problems: [{ detail: expect.stringContaining("lacks: type") }, {}],
      needs: ["columns"],
      unread: { headings: ["lethal"] },
    });
  });

  it.each(["comma", "semicolon"])("is what the export of sheets is, with a %s", async (delimiter) => {
    const ledger = await madrid();
    await play(
      ledger,
      { type: "RegisterCharacter", name: "=Ana, la Vieja", character: "a1", generation: 14, blood: 3, willpower: 7 },
      { type: "RegisterCharacter", name: "Rex", kind: "mortal", npc: true, boxes: { bruised: 2, mauled: 0 } },
      { type: "RegisterCharacter", name: "Gus", kind: "ghoul", bloodMax: 4, bloodPerTurn: 2, bloodReserve: 1 },
      ...on("a1", { type: "SpendWillpower", points: 7 }, { type: "IgnorePain", on: true }),
      ...on("a1", ...["frenzy", "bound, twice"].map((status) => ({ type: "SetStatus", status, on: true }))),
      ...on("rex", { type: "ApplyDamage", damage: "lethal", levels: 7 }, { type: "SetCondition", condition: "dead" }),
      ...on("irena", { type: "SetCondition", condition: "torpor" }, { type: "ChangeCharacter", retired: true }),
      { type: "CreateChronicle", chronicle: "oslo", name: "Oslo" },
    );
    let text = "";
    for await (const piece of encode(await ledger.export("madrid", "sheets"), { delimiter })) text += piece;
    expect(await importFile(ledger, "oslo", saved(text))).toMatchObject({ ok: true, imported: 5, warnings: [] });
    const bare = (sheet) =>
      JSON.parse(JSON.stringify(sheet, (key, value) => (key === "chronicle" || key === "entry" ? 0 : value)));
    for (const id of ["a1", "rex", "gus", "irena", "inigo"])
      expect(bare(await ledger.sheet("oslo", id))).toEqual(bare(await ledger.sheet("madrid", id)));
    expect(await bring(ledger, text, { update: true })).toMatchObject({ ok: true, imported: 0, already: 5 });
  });
});

describe("an update", () => {
  const NEWER = csv("name,blood,bashing,lethal", "Irena,4,,6", "Íñigo,10,,", "Ana,3,1,");
  const hurt = async () => {
    const ledger = await madrid();
    await play(ledger, { type: "ApplyDamage", character: "irena", damage: "bashing", levels: 5 });
    return ledger;
  };

  it("is asked for, previewed, recorded as one action, and undone as one", async () => {
    const ledger = await hurt();
    expect(await bring(ledger, NEWER)).toMatchObject({ ok: false, needs: ["update"], problems: [{ line: 2 }] });
    const trial = await bring(ledger, NEWER, { update: true, dryRun: true });
    expect(trial).toMatchObject({ imported: 2, already: 1, created: ["ana"], changes: [{ line: 2, name: "Irena" }] });
    expect(trial.changes[0].detail).toMatch(/5 bashing.*6 lethal.*6 blood/);
    expect(await entered(ledger)).toHaveLength(1);

    const options = { update: true, preview: trial.preview };
    expect(await bring(ledger, NEWER, options)).toEqual({ ...trial, dryRun: false });
    expect(await ledger.table("madrid")).toEqual(expect.arrayContaining(trial.sheets));
    expect(await bring(ledger, NEWER, options)).toMatchObject({ ok: true, imported: 0, already: 3 });

    await play(ledger, { type: "UndoLatest" });
    expect(await ledger.sheet("madrid", "irena")).toMatchObject({
      track: { bashing: 5, lethal: 0 },
      blood: { current: 10 },
    });
    expect(await ledger.sheet("madrid", "ana")).toMatchObject({ retired: true });
    const { warnings } = await bring(ledger, NEWER, { update: true });
    expect(warnings).toMatchObject([{ line: 4, detail: expect.stringContaining('"Ana" is retired') }]);
    expect(await ledger.sheet("madrid", "irena")).toMatchObject({ track: { lethal: 6 } });
  });

  it("does not wipe a hit that came after its preview", async () => {
    const ledger = await hurt();
    const { preview } = await bring(ledger, NEWER, { update: true, dryRun: true });
    await play(ledger, { type: "ApplyDamage", character: "inigo", damage: "lethal", levels: 1 });
    await expect(bring(ledger, NEWER, { update: true, preview })).rejects.toMatchObject({ code: "conflict" });
    expect(await entered(ledger)).toHaveLength(2);
  });

  it("counts once when it is sent twice at once", async () => {
    const ledger = await hurt();
    const reports = await Promise.all([1, 2].map(() => bring(ledger, NEWER, { update: true })));
    expect(reports.map(({ imported }) => imported).sort()).toEqual([0, 2]);
  });

  it("refuses damage past the track and blood past the pool", async () => {
    const report = await bring(await hurt(), csv("name,lethal,blood", "Irena,3,", "Íñigo,,11"), { update: true });
    expect(problemsOf(report)).toEqual([expect.stringMatching(/^2: .*8 levels/), expect.stringMatching(/^3: .*11/)]);
  });

  it("takes 200 entries, and is refused whole beyond", async () => {
    const ledger = await madrid();
    const crowd = (size) => csv("name", ...Array.from({ length: size }, (_, nth) => `Extra ${nth}`));
    expect(problemsOf(await bring(ledger, crowd(201), { update: true }))).toEqual([
      expect.stringContaining("201 entries"),
    ]);
    expect(await bring(ledger, crowd(200), { update: true })).toMatchObject({ ok: true, imported: 200 });
    expect(await bring(ledger, crowd(450))).toMatchObject({ ok: true, imported: 250, already: 200 });
  });
});

it("registers as NPCs those whom a log says are, on any of their rows", async () => {
  const ledger = await madrid();
  const rows = ["Thug,1,L,", "thug,1,L,sí", "Ana,1,L,no", "Bea,1,L,", "Irena,1,L,no"];
  const { sheets } = await bring(ledger, csv("character,amount,type,npc", ...rows), { create: true });
  expect(sheets.filter(({ npc }) => npc)).toMatchObject([{ character: "thug" }]);
  const without = csv("character,amount,type", ...rows.map((row) => row.replace(/,[^,]*$/, "")));
  expect(await bring(ledger, without)).toMatchObject({ imported: 0, already: 5 });
});
