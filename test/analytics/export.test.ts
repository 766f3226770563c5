import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { change, correct, feed, heal, hit, revert, spend } from "../domain/vocabulary.ts";
import { AT, serving, servingMadrid } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";

const rowsOf = ({ text }, options = {}) => parse(text, { bom: true, columns: true, ...options });
const linesOf = ({ text }) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

it("writes CSV as Excel reads it: a byte-order mark, CRLF, accents and quoted lines", async () => {
  const { owner, ledger } = await servingMadrid();
  const note = 'said "no",\nand fell';
  await play(
    ledger,
    { type: "RegisterCharacter", name: "Íñigo Núñez" },
    ...on("inigo-nunez", hit(2, "lethal", { note })),
  );
  const file = await owner.get(`${AT}/export/entries`);
  expect(file.text).toMatch(/^\ufeffseq,chronicle,character,name,.*\r\n/);
  expect(file.headers.get("content-disposition")).toMatch(/^attachment; filename="?madrid-entries\.csv/);
  expect(rowsOf(file).at(-1)).toMatchObject({ name: "Íñigo Núñez", note, penalty: "-1", reverted_by: "" });
  expect(rowsOf(await owner.get(`${AT}/export/entries?delimiter=semicolon`), { delimiter: ";" })).toEqual(rowsOf(file));
});

it("lets no cell run as a formula, and leaves JSON lines exact", async () => {
  const { owner, ledger } = await servingMadrid();
  const given = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "  =1", "＝1", "x;=1+1", "a\n=1", "Wounded, -2"];
  await play(ledger, ...on("irena", ...given.map((source) => feed(1, { source }))));
  const sources = (rows) => rows.slice(2).map(({ source }) => source);
  expect(sources(rowsOf(await owner.get(`${AT}/export/entries`)))).toEqual([
    "'=1+1",
    "'+1",
    "'-2+3",
    "'@SUM(A1)",
    "'\t=1",
    "'  =1",
    "'＝1",
    "x;'=1+1",
    "a\n'=1",
    "Wounded, -2",
  ]);
  expect(sources(linesOf(await owner.get(`${AT}/export/entries?format=jsonl`)))).toEqual(given);
  await play(ledger, ...on("irena", hit(1, "lethal", { source: "=1+1" })));
  expect(rowsOf(await owner.get(`${AT}/stats/sources?format=csv`))).toMatchObject([{ source: "'=1+1", lethal: "1" }]);
});

it("brings only what is new after a cursor, and the parts add up to the sheet", async () => {
  const { owner, ledger } = await servingMadrid();
  const loaded = { entries: [], levels: [], blood: [], sessions: [], sheets: [] };
  const cursors = {};
  const load = async () => {
    for (const table of Object.keys(loaded)) {
      const file = await owner.get(`${AT}/export/${table}?format=jsonl&cursor=${cursors[table] ?? 0}`);
      loaded[table].push(...linesOf(file).filter(({ character = "irena" }) => character === "irena"));
      cursors[table] = file.headers.get("vitae-cursor");
    }
  };
  await play(ledger, ...on("irena", hit(3, "lethal"), heal(1), spend(1)));
  await load();
  await play(ledger, ...on("irena", revert(), correct(2, hit(2, "lethal"))), { type: "EndSession" });
  await load();
  await load();

  const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
  expect(loaded.entries.map(({ entry }) => entry)).toEqual([1, 2, 3, 4, 5, 6]);
  expect([sum(loaded.levels, "lethal"), sum(loaded.blood, "change")]).toEqual([1, 9]);
  expect(loaded.sheets.map(({ lethal, blood }) => [lethal, blood])).toEqual([
    [2, 8],
    [1, 9],
  ]);
  expect(loaded.sessions.map(({ seal }) => seal?.length)).toEqual([undefined, 64]);
});

it("refuses a cursor to a reader who has come to see other characters since", async () => {
  const { ledger } = await servingMadrid();
  const viewer = ledger.as({ name: "Charts", role: "viewer", chronicle: "madrid" });
  const cursorAfter = async (reader, cursor) => (await reader.export("madrid", "entries", { cursor })).cursor;
  let cursor = await cursorAfter(viewer, 0);
  for (const command of [...on("rafael", change({ npc: false })), { type: "SetHouseRules", privateSheets: true }]) {
    await play(ledger, ...on("irena", change({ name: `Irena ${cursor}` })), {
      type: "SetHouseRules",
      wakingBloodCost: 2,
    });
    cursor = await cursorAfter(viewer, cursor);
    await play(ledger, command);
    await expect(cursorAfter(viewer, cursor)).rejects.toMatchObject({ code: "conflict" });
    expect(await cursorAfter(ledger, cursor)).toBe(cursor + 1);
    cursor = await cursorAfter(viewer, 0);
  }
});

const historyOf = (owner, cursor = 0) => owner.get(`${AT}/export/history?format=jsonl&cursor=${cursor}`);

it("gives a history whose sums are right with no filter", async () => {
  const { owner, ledger } = await servingMadrid();
  await play(ledger, ...on("irena", spend(1)), { type: "UndoLatest" });
  await play(ledger, ...on("irena", hit(3, "lethal"), correct(4, hit(1, "lethal"))));
  expect(linesOf(await historyOf(owner)).filter(({ character }) => character === "irena")).toMatchObject([
    { command: "RegisterCharacter", blood_change: 10, lethal_change: 0 },
    { command: "ApplyDamage", entry: 5, blood_change: 0, lethal_change: 1, lethal_before: 0, lethal: 1 },
  ]);
});

it("goes on from a cursor in history only while the rows before it are unchanged for that reader", async () => {
  const { owner, ledger } = await servingMadrid();
  await play(ledger, ...on("irena", hit(1, "lethal")), ...on("rafael", hit(1, "lethal")));
  const cursor = Number((await historyOf(owner)).headers.get("vitae-cursor"));
  await play(ledger, ...on("irena", hit(3, "bashing"), correct(3, hit(2, "bashing"))));
  expect(linesOf(await historyOf(owner, cursor))).toMatchObject([{ entry: 4, bashing_change: 2 }]);

  await play(ledger, ...on("rafael", revert()));
  expect((await historyOf(owner, cursor)).body).toMatchObject({ status: 409, code: "conflict" });
  const viewer = ledger.as({ name: "Charts", role: "viewer", chronicle: "madrid" });
  expect(await viewer.export("madrid", "history", { cursor })).toMatchObject({ cursor: cursor + 3 });
});

it("gives no history that a mend has torn half-way", async () => {
  const { ledger } = await servingMadrid();
  await play(ledger, ...on("irena", hit(3, "lethal")));
  const { pages } = await ledger.export("madrid", "history");
  await play(ledger, ...on("irena", correct(2, hit(1, "lethal"))));
  await expect(pages.next()).rejects.toMatchObject({ code: "conflict" });
});

it("exports and pages through more rows than a page holds, each once and in order", async () => {
  const { owner, ledger } = await serving(await open({ memory: true }));
  await play(ledger, ...MADRID);
  await Promise.all(Array.from({ length: 1200 }, () => play(ledger, ...on("irena", feed(1)))));
  const everyEntry = Array.from({ length: 1201 }, (_, nth) => nth + 1);
  const entries = (rows) => rows.filter(({ character }) => character === "irena").map(({ entry }) => Number(entry));
  expect(entries(rowsOf(await owner.get(`${AT}/export/entries`)))).toEqual(everyEntry);
  expect(entries(rowsOf(await owner.get(`${AT}/stats/timeline?format=csv`)))).toEqual(everyEntry);

  const first = await owner.get(`${AT}/stats/timeline?character=irena`);
  const second = await owner.get(/^<(.*)>; rel="next"$/.exec(first.headers.get("link"))[1]);
  expect(entries([...first.body, ...second.body])).toEqual(everyEntry);
  expect(second.headers.has("link")).toBe(false);
});

it("gives an empty table its header", async () => {
  const { owner } = await servingMadrid();
  expect((await owner.get(`${AT}/stats/rulings?format=csv`)).text).toBe(
    "\ufeffchronicle,session,character,name,outcome,rulings\r\n",
  );
});
