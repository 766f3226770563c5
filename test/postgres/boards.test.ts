import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { playDemo } from "../../api/demo/demo.ts";
import { CHRONICLE } from "../../api/demo/script.ts";
import { BOARD_WORDS } from "../../wording/boards.ts";
import { everyRow } from "../ledger/reading.ts";
import { madrid, register } from "../ledger/setting.ts";
import { ROOT } from "../manual/pages.ts";
import { open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { ask, mirrorOnce } from "./mirrored.ts";

const CHOSEN = { chronicle: CHRONICLE, session: "3", fight: "1", character: "wren" };

/** Fills in the variables as Grafana does, and runs the query as its role. */
const run = async (sql, chosen = CHOSEN) => {
  const rows = await ask(sql.replace(/\$\{(\w+):sqlstring\}/g, (_, name) => `'${chosen[name]}'`));
  return rows.map(Object.values);
};

const boardIn = (lang, name) => JSON.parse(readFileSync(`${ROOT}dashboards/grafana/${lang}/${name}.json`, "utf8"));

const pick = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]));
const bars = (rows, ...fields) => pick(rows, ...fields).filter(([, ...figures]) => figures.some(Boolean));
const byText = (a, b) => Number(a[0] > b[0]) - Number(a[0] < b[0]);
const DAMAGE = ["bashing", "lethal", "aggravated"];
const BLOOD = ["bloodSpent", "bloodGained"];

/** What each panel should show, from the ledger's own answers. */
const expectedOf = async (reader, filter) => {
  const stats = (report, by) => reader.stats(CHRONICLE, report, { ...filter, by });
  const sessions = (await stats("summary", "session")).map((row) => ({ ...row, session: String(row.session) }));
  const turns = (await stats("summary", "turn")).map((row) => ({ ...row, turn: String(row.turn) }));
  const characters = await stats("summary", "character");
  const top = async (report, ...fields) =>
    pick(await stats(report, "chronicle"), ...fields)
      .filter(([subject, figure]) => subject !== null && figure > 0)
      .sort((a, b) => b[1] - a[1] || byText(a, b))
      .slice(0, 10);
  const standing = await everyRow(reader, "audit", { ...filter, mended: true }, CHRONICLE);
  const vitals = standing.map(({ after }, nth) => ({ step: nth + 1, ...after }));
  const sheets = (await reader.table(CHRONICLE))
    .filter(({ character }) => character === (filter.character ?? character))
    .map((sheet) => ({ ...sheet, ...sheet.track, blood: sheet.blood?.current ?? null }));
  const number = expect.any(Number);
  const textOrNull = expect.toBeOneOf([null, expect.any(String)]);
  return {
    totals: pick(await stats("summary", "chronicle"), "hits", "levels", "healed", "incapacitations", ...BLOOD),
    damageBySession: bars(sessions, "session", ...DAMAGE),
    bloodBySession: bars(sessions, "session", ...BLOOD),
    damageByTurn: bars(turns, "turn", ...DAMAGE),
    bloodByTurn: bars(turns, "turn", ...BLOOD),
    damageByCharacter: bars(characters, "name", ...DAMAGE).sort(byText),
    bloodByCharacter: bars(characters, "name", ...BLOOD).sort(byText),
    sources: await top("sources", "source", "levels"),
    attackers: await top("attackers", "attacker", "levels"),
    purposes: await top("purposes", "purpose", "points"),
    now: pick(sheets, "name", ...DAMAGE, "effectivePenalty", "blood", "condition").sort(byText),
    entries: standing
      .toReversed()
      .map((row) => [
        new Date(row.occurredAt),
        row.name,
        row.command.with?.type ?? row.type,
        number,
        number,
        number,
        textOrNull,
        row.actor,
        row.note,
      ]),
    trackOverTime: pick(vitals, "step", ...DAMAGE),
    bloodOverTime: pick(vitals, "step", "blood"),
  };
};

it.each([
  ["en", true],
  ["es", false],
])("gives the demo's figures in every panel of the boards in %s, with npcs %s", async (lang, npcs) => {
  const ledger = await open({ data: scratch(), lang });
  await playDemo(ledger);
  await mirrorOnce(ledger, { npcs });
  const reader = ledger.as({ name: "Grafana", role: "viewer", chronicle: CHRONICLE, npcs });
  for (const [name, filter] of Object.entries({
    campaign: {},
    session: { session: 3 },
    fight: { fight: 1 },
    character: { character: "wren" },
  })) {
    const { panels, templating } = boardIn(lang, name);
    for (const variable of templating.list) {
      expect((await run(variable.query)).map((row) => row.at(-1))).toContain(CHOSEN[variable.name]);
    }
    const expected = await expectedOf(reader, filter);
    for (const { title, targets } of panels) {
      const word = Object.keys(expected).find((word) => BOARD_WORDS[word][lang] === title);
      const rows = await run(targets[0].rawSql);
      expect(rows, `${name}: ${title}`).toEqual(expected[word]);
      if (npcs) expect(rows, `${name}: ${title}`).not.toEqual([]);
    }
  }
});

it("offers both of two characters with one name", async () => {
  await mirrorOnce((await madrid(register("Irena", { character: "irena-2" }))).ledger);
  const picker = boardIn("en", "character").templating.list.find(({ name }) => name === "character");
  // Grafana keeps the first choice of each text.
  const offered = new Map((await run(picker.query, { chronicle: "madrid" })).toReversed());
  expect(Object.fromEntries(offered)).toMatchObject({ "Irena (irena)": "irena", "Irena (irena-2)": "irena-2" });
});

it("runs every panel before there is anything to choose", async () => {
  await mirrorOnce(await open());
  for (const { targets } of ["campaign", "session", "fight", "character"].flatMap(
    (name) => boardIn("en", name).panels,
  )) {
    const rows = await run(targets[0].rawSql, { chronicle: "", session: "", fight: "", character: "" });
    expect(rows.flat().filter(Boolean)).toEqual([]);
  }
});
