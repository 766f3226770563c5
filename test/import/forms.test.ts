import iconv from "iconv-lite";
import { truncateSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { templateCsv } from "../../api/files/import/template.ts";
import { importFile } from "../../api/index.ts";
import { scratch } from "../support/scratch.ts";
import { bring, csv, entered, madrid, problemsOf, saved, xlsx, zip } from "./files.ts";

const HEADER = "character,amount,type,note";
const ROWS = ["Íñigo,2,lethal,“navaja”", "Irena,1,bashing,", "Íñigo,1,aggravated,"];
const CLEAN = csv(HEADER, ...ROWS);
const TABS = CLEAN.replaceAll(",", "\t");

const FORMS = {
  "a clean file": CLEAN,
  tabs: TABS,
  "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replace(/;(\d);/g, ";$1,0;"),
  "quoted decimal commas": CLEAN.replace(/,(\d),/g, ',"$1,00",'),
  "decimal points": CLEAN.replace(/,(\d),/g, ",$1.0,"),
  "scientific notation": CLEAN.replace(/,(\d),/g, ",$1.00E+00,"),
  "Excel's separator line": `sep=|\n${CLEAN.replaceAll(",", "|")}`,
  "a byte-order mark": `\ufeff${CLEAN}`,
  "UTF-16": iconv.encode(TABS, "utf-16le", { addBOM: true }),
  "big-endian UTF-16": iconv.encode(CLEAN, "utf-16be", { addBOM: true }),
  "UTF-16 without a mark": iconv.encode(CLEAN, "utf-16le"),
  "Windows-1252": iconv.encode(CLEAN, "windows-1252"),
  "UTF-8 added to in Windows-1252": Buffer.concat([
    Buffer.from(csv(HEADER, ROWS[0], ROWS[1])),
    iconv.encode(ROWS[2], "windows-1252"),
  ]),
  "decomposed accents": CLEAN.normalize("NFD"),
  CRLF: CLEAN.replaceAll("\n", "\r\n"),
  "bare CR": CLEAN.replaceAll("\n", "\r"),
  "no last line break": CLEAN.trimEnd(),
  "a title above the header": `Madrid; by night; our log\nKept by Ana, since 2019\n\n${CLEAN}`,
  "empty rows": csv(",,,", HEADER, "", ROWS[0], ",,,", " , ", ROWS[1], ROWS[2], "", ""),
  "empty columns": CLEAN.replace(/^(.+)$/gm, ",$1,,"),
  "the header again": csv(HEADER, ROWS[0], `\ufeff${HEADER}`, ROWS[1], ROWS[2]),
  "any case": csv("CHARACTER,Amount,tYPE,Note", "ÍÑIGO,2,LETHAL,“navaja”", "irena,1,Bashing", "íñigo,1,AGGRAVATED"),
  "stray spaces": CLEAN.replaceAll(",", "\u00a0 , "),
  "spaces around quotes": csv(HEADER, ' "Íñigo" , "2" , "lethal" , "“navaja”" ', ROWS[1], ROWS[2]),
  "missing accents": CLEAN.replaceAll("Íñigo", "Inigo"),
  "B, L and A": csv(HEADER, "Íñigo,2,L,“navaja”", "Irena,1,B", "Íñigo,1,a"),
  "Spanish, in another order": csv(
    "Tipo;Nota;Acción;Niveles;Personaje",
    "letal;“navaja”;golpe;2;Íñigo",
    "contundente;;;1;Irena",
    "Agravado;;Golpe;1;Íñigo",
  ),
  "a workbook": xlsx([HEADER, ...ROWS].map((row) => row.split(","))),
};

describe("files as people save them", () => {
  it.each(Object.keys(FORMS))("reads %s, and knows its rows for the clean file's", async (form) => {
    const ledger = await madrid();
    expect(await bring(ledger, FORMS[form])).toMatchObject({
      ok: true,
      kind: "log",
      rows: 3,
      imported: 3,
      warnings: [],
    });
    expect((await entered(ledger)).map(({ character, command }) => [character, command])).toEqual([
      ["inigo", { type: "ApplyDamage", damage: "lethal", levels: 2, note: "“navaja”" }],
      ["irena", { type: "ApplyDamage", damage: "bashing", levels: 1 }],
      ["inigo", { type: "ApplyDamage", damage: "aggravated", levels: 1 }],
    ]);
    expect(await bring(ledger, CLEAN, { name: "other.csv" })).toMatchObject({ ok: true, imported: 0, already: 3 });
  });

  it("counts lines as an editor does, through titles, gaps and notes of several lines", async () => {
    const lines = ["Our log", "", HEADER, 'Irena,1,L,"one,', "", 'two"', "", "  ", '""', "Irena,x,L"];
    const report = await bring(await madrid(), lines.join("\r\n"));
    expect(report.problems.map(({ line }) => line)).toEqual([10]);
  });

  it("reads accents and line ends that fall across the chunks of a long file", async () => {
    const rows = Array.from({ length: 3000 }, (_, n) => `Íñigo,0,L,${"ñ".repeat(n % 67)}`);
    const text = [HEADER, ...rows, "Íñigo,1,L"].join("\r\n");
    for (const encoding of ["utf-8", "utf-16le"]) {
      const { skipped, sheets } = await bring(await madrid(), iconv.encode(text, encoding));
      expect(skipped.map(({ line }) => line)).toEqual(rows.map((_, n) => n + 2));
      expect(sheets).toMatchObject([{ character: "inigo", track: { lethal: 1 } }]);
    }
  });

  it("reads an accent that first appears far into a Windows-1252 file", async () => {
    const text = csv(HEADER, ...Array(300).fill(`Irena,0,L,${"x".repeat(1000)}`), "Íñigo,1,L");
    expect((await bring(await madrid(), iconv.encode(text, "windows-1252"))).sheets).toMatchObject([{ name: "Íñigo" }]);
  });

  it("reads any other encoding that it is told", async () => {
    const [ledger, bytes] = [await madrid(), iconv.encode(csv("name", "Łucja Żak"), "windows-1250")];
    expect((await bring(ledger, bytes, { encoding: "windows-1250" })).sheets).toMatchObject([{ name: "Łucja Żak" }]);
    await expect(bring(ledger, bytes, { encoding: "utf-8" })).rejects.toThrow("It is not in UTF-8");
    await expect(bring(ledger, bytes, { encoding: "klingon" })).rejects.toThrow('"klingon" is no encoding');
  });

  it("names the columns that it does not read", async () => {
    const { warnings } = await bring(await madrid(), csv("character,amount,type,sesoin", "Irena,1,L,3"));
    expect(warnings).toEqual([{ line: 1, detail: 'These columns are not read: "sesoin".' }]);
  });

  it("refuses a row that an unquoted separator has shifted", async () => {
    const report = await bring(await madrid(), csv("character,type,amount", "Irena,L,2,5"));
    expect(problemsOf(report)).toEqual([expect.stringMatching(/^2: The row has more cells than the header/)]);
  });

  it.each(["en", "es"])("imports the template in %s", async (lang) => {
    const report = await bring(await madrid(), templateCsv(lang), { create: true });
    expect(report).toMatchObject({ ok: true, imported: 6, created: ["rafael"], sessions: [1, 2], warnings: [] });
    expect(report.sheets).toMatchObject([
      { character: "irena", level: null, blood: { current: 10 } },
      { character: "rafael", level: null },
    ]);
  });
});

describe("a file that cannot be read", () => {
  const UNREADABLE = {
    empty: [" \n", "It is empty."],
    "old Excel": [Buffer.from("d0cf11e0a1b11ae1", "hex"), "old Excel file (.xls)"],
    OpenDocument: [zip({ mimetype: "", "content.xml": "" }), "OpenDocument (.ods)"],
    "another zip": [zip({ "log.csv": CLEAN }), "format is zip"],
    PDF: ["%PDF-1.7", "format is PDF"],
    "a web page": ["<html><table>", "format is HTML"],
    binary: [Buffer.from([0x89, 0x50, 0, 0, 0, 0x0d, 0xff]), "not text"],
    headless: [csv(...ROWS), "no header"],
    "short of a column": [csv("Title", "personaje;tipo", "Irena;L"), "header on line 2 lacks: amount."],
    "a column twice": [csv("character,amount,type,Amount"), '"amount" twice'],
    "an open quote": [csv(HEADER, ROWS[1], "", 'Irena,1,L,"oops', "", ROWS[1]), "opens on line 4"],
    "an open quote before a closed one": [csv(HEADER, 'Irena,1,L,"oops', 'Irena,1,L,"fine"'), "opens on line 2"],
    "endless empty cells": [csv(HEADER, ",".repeat(2 ** 21)), "line 2 is longer than 1 MiB"],
    "JSON of endless values": [`[${"{},".repeat(2 ** 20)}{}]`, "not one WoD20 actor"],
    "endless empty lines": [HEADER + "\n".repeat(2_000_001), "more than 2000000 lines"],
    "JSON in a code fence": ['```json\n{"name": "Irena"}\n```', "not valid JSON"],
    "an endless row": [csv(HEADER, "x".repeat(2 ** 21)), "line 2 is longer than 1 MiB"],
  };

  it.each(Object.keys(UNREADABLE))("is refused by name and cause: %s", async (form) => {
    const [content, cause] = UNREADABLE[form];
    const failure = await bring(await madrid(), content, { name: "ours.xlsx" }).catch((error) => error);
    expect(failure.code).toBe("invalid");
    expect(failure.message).toContain('Cannot import "ours.xlsx".');
    expect(failure.message).toContain(cause);
  });

  it.each([
    "old Excel",
    "OpenDocument",
    "another zip",
    "PDF",
    "a web page",
    "binary",
    "headless",
    "JSON in a code fence",
  ])("points to the roster's template: %s", async (form) => {
    await expect(bring(await madrid(), UNREADABLE[form][0])).rejects.toThrow("vitae import --template roster");
  });

  it("is refused when missing, a folder, or over 100 MiB", async () => {
    const ledger = await madrid();
    const large = saved(CLEAN);
    truncateSync(large, 100 * 2 ** 20 + 1);
    await expect(importFile(ledger, "madrid", `${large}.gone`, {})).rejects.toThrow(/"log.csv.gone".*ENOENT/);
    await expect(importFile(ledger, "madrid", scratch(), {})).rejects.toThrow("It is a folder");
    await expect(importFile(ledger, "madrid", large, {})).rejects.toThrow("larger than 100 MiB");
  });
});
