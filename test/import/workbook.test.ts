import { describe, expect, it } from "vitest";
import { bring, entered, madrid, problemsOf, styled, withMerged, workbookParts, xlsx, zip } from "./files.ts";

const HEADER = ["character", "amount", "type", "date", "note"];
const LOG = [HEADER, ["Irena", 2, "L"]];
const SHEET = "xl/worksheets/0.xml";

const commandsFrom = async (content, options) => {
  const ledger = await madrid();
  expect(problemsOf(await bring(ledger, content, options))).toEqual([]);
  return (await entered(ledger)).map(({ command }) => command);
};

const shared = (index) => ({ attributes: 't="s"', xml: `<v>${index}</v>` });

describe("a workbook's cells", () => {
  it("reads shared strings with their runs and escapes, and without phonetic guides", async () => {
    const strings = ["<r><t>Ire</t></r><r><t>na</t></r><rPh><t>イレナ</t></rPh>", "<t>a &amp; b_x000D_\nc</t>"];
    expect(await commandsFrom(xlsx([HEADER, [shared(0), 2, "L", null, shared(1)]], { strings }))).toEqual([
      { type: "ApplyDamage", levels: 2, damage: "lethal", note: "a & b\nc" },
    ]);
  });

  it("gives a merged cell to each of its rows", async () => {
    const roster = [["name", "npc", "lethal"], [null, null, "levels"], ["Olga", "yes", 1], ["Pau"], ["Quim"]];
    const { sheets } = await bring(await madrid(), withMerged(roster, "A1:A2", "B1:B2", "B3:B4"));
    expect(sheets.map(({ name, npc, track }) => [name, npc, track.lethal])).toEqual([
      ["Olga", true, 1],
      ["Pau", true, 0],
      ["Quim", false, 0],
    ]);
    const log = [
      ["character", "amount", "type", "action"],
      ["Irena", 3, "B"],
      [null, 1, null, "recover"],
      [null, 2],
    ];
    const types = (await commandsFrom(withMerged(log, "A2:A4", "C2:C4", "D3:D4"))).map(({ type }) => type);
    expect(types).toEqual(["ApplyDamage", "GrantRecovery", "GrantRecovery"]);
  });

  it("does not guess what a merged amount means", async () => {
    const log = withMerged([HEADER, ["Irena", 2, "L"], ["Íñigo", null, "L"]], "B2:B3");
    expect(problemsOf(await bring(await madrid(), log))).toEqual([expect.stringMatching(/^3: The amount is empty/)]);
  });

  it("takes a formula's saved value", async () => {
    const amount = { xml: "<f>0.1*3*10</f><v>3.0000000000000004</v>" };
    const text = (value) => ({ attributes: 't="str"', xml: `<f>Z1</f><v>${value}</v>` });
    expect(await commandsFrom(xlsx([HEADER, ["Irena", amount, text("lethal"), text("")]]))).toEqual([
      { type: "ApplyDamage", levels: 3, damage: "lethal" },
    ]);
  });

  it("reports a formula that failed or has no value, at the row's own number", async () => {
    const failed = { attributes: 't="e"', xml: "<f>Z1</f><v>#REF!</v>" };
    const rows = [["Title"], null, HEADER, ["Irena", { xml: "<f>1+1</f>" }, "L"], null, [failed, 1, "L"]];
    expect(problemsOf(await bring(await madrid(), xlsx(rows), { create: true }))).toEqual([
      expect.stringMatching(/^4: The amount is a formula/),
      expect.stringMatching(/^6: The character is a formula/),
    ]);
  });

  it.each([
    [styled(1, 46054), false, "2026-02-01"],
    [styled(1, 44592), true, "2026-02-01"],
    [styled(2, 46054.895833333336), false, "2026-02-01T21:30:00"],
    [styled(1, 59), false, "1900-02-28"],
    [{ attributes: 't="d"', xml: "<v>2026-02-01T00:00:00</v>" }, false, "2026-02-01"],
  ])("reads the date %j (1904 system: %s) with no flag", async (cell, date1904, occurredAt) => {
    const content = xlsx([HEADER, ["Irena", styled(3, 2), "L", cell]], { date1904 });
    expect(await commandsFrom(content)).toMatchObject([{ levels: 2, occurredAt }]);
  });

  it("takes no plain number for a date, and no date for an amount", async () => {
    const content = xlsx([HEADER, ["Irena", 1, "L", 2026], ["Irena", styled(1, 2), "L"]]);
    expect(problemsOf(await bring(await madrid(), content))).toEqual([
      expect.stringMatching(/^2: "2026" is not a date/),
      expect.stringMatching(/^3: The amount must be a whole number/),
    ]);
  });

  it("reads a cell that has both a value and an inline string once", async () => {
    const both = (xml) => ({ attributes: 't="inlineStr"', xml });
    const rows = [
      HEADER,
      ["Irena", both("<v>1</v><is><t>1</t></is>"), "L"],
      ["Irena", both("<is><t>2</t></is><v>2</v>"), "L"],
    ];
    expect(await commandsFrom(xlsx(rows))).toMatchObject([{ levels: 1 }, { levels: 2 }]);
  });

  it("reads prefixed tags, and cells and rows without references", async () => {
    const row = (cells) =>
      `<x:row>${cells.map((cell) => `<x:c t="inlineStr"><x:is><x:t>${cell}</x:t></x:is></x:c>`).join("")}</x:row>`;
    const content = xlsx(`<x:worksheet xmlns:x="x"><x:sheetData>${LOG.map(row).join("")}</x:sheetData></x:worksheet>`);
    expect(await commandsFrom(content)).toMatchObject([{ levels: 2, damage: "lethal" }]);
  });
});

describe("a workbook's sheets", () => {
  const OTHER = [HEADER, ["Irena", 5, "B"]];

  it("finds the one visible sheet that holds a log", async () => {
    const parts = workbookParts({ Cast: [["name", "clan"]], Old: OTHER, Log: LOG }, { hidden: ["Old"] });
    expect(await commandsFrom(zip(parts))).toMatchObject([{ levels: 2 }]);
  });

  it("finds the workbook wherever the package says that it is", async () => {
    const parts = Object.entries(workbookParts({ Log: LOG })).map(([name, xml]) => [name.replace("xl/", ""), xml]);
    const root = '<Relationships><Relationship Id="r" Type="x/officeDocument" Target="workbook.xml"/></Relationships>';
    expect(await commandsFrom(zip({ ...Object.fromEntries(parts), "_rels/.rels": root }))).toMatchObject([
      { levels: 2 },
    ]);
  });

  it("asks which, where several do", async () => {
    const content = zip(workbookParts({ "Año 1": LOG, "Año 2": OTHER }));
    await expect(bring(await madrid(), content)).rejects.toThrow('"Año 1", "Año 2". Name one with the sheet option.');
    await expect(bring(await madrid(), content, { sheet: "3" })).rejects.toThrow('It has no sheet "3".');
    expect(await commandsFrom(content, { sheet: "ano 2" })).toMatchObject([{ levels: 5 }]);
  });
});

describe("a workbook that is not what it seems", () => {
  const parts = workbookParts({ Log: LOG });
  const flipped = zip(parts);
  flipped[flipped.lastIndexOf("PK\x01\x02") + 16] ^= 1;
  const wordy = [HEADER, ...Array(4000).fill(["Irena", 0, "L", null, shared(0)])];

  const CASES = {
    "cut short": [() => zip(parts).subarray(0, 300), "damaged or cut short"],
    "failing its checksum": [() => flipped, "fails its checksum"],
    "with broken XML": [() => xlsx("<worksheet><row></worksheet>"), "damaged or cut short"],
    "declaring gigabytes": [() => zip(parts, { [SHEET]: 2 ** 31 }), "unpacks to more than 400 MiB"],
    "larger than it declares": [() => zip(parts, { [SHEET]: 50 }), "Invalid uncompressed size"],
    "with an endless text": [() => xlsx(`<a>${" ".repeat(2 ** 21)}</a>`), "an element is too long"],
    "nested without end": [() => xlsx("<a>".repeat(1000)), "nested too deeply"],
    "with entities": [() => xlsx('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'), "undefined entity"],
    "repeating one long string": [() => xlsx(wordy, { strings: [`<t>${"x".repeat(30_000)}</t>`] }), "100 MiB of text"],
  };

  it.each(Object.keys(CASES))("is refused: %s", async (name) => {
    const [content, cause] = CASES[name];
    const failure = await bring(await madrid(), content()).catch((error) => error);
    expect(failure).toMatchObject({ code: "invalid", message: expect.stringContaining(cause) });
  });
});
