import Database from "better-sqlite3";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { EXPORT_TABLES } from "../../projections/queries/exports.ts";
import { become, correct, heal, hit, revert, spend } from "../domain/vocabulary.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { blocks, page, quotedIn } from "./pages.ts";

/** A reader from outside, while the ledger is open. */
const analyst = async () => {
  const data = scratch();
  const ledger = await open({ data });
  await play(
    ledger,
    ...MADRID,
    ...on("irena", hit(3, "bashing"), correct(2, hit(1, "bashing")), hit(2, "lethal", { attacker: "Rafael" }), heal(1)),
    { type: "StartSession", title: "The Prado" },
    ...on("irena", spend(1), { ...spend(1), purpose: "celerity" }, spend(1), revert()),
    { type: "StartNight" },
    { type: "UndoLatest" },
    { type: "RegisterCharacter", name: "Pilar", kind: "mortal" },
    ...on("pilar", hit(1, "aggravated", { attacker: "RAFAEL" }), become("dead")),
    ...on("rafael", hit(1, "aggravated", { attacker: "a hunter" })),
  );
  await ledger.chronicles();
  const db = new Database(join(data, "views.db"), { readonly: true });
  onTestFinished(() => db.close());
  return db;
};

it("answers the queries of the dashboards page", async () => {
  const db = await analyst();
  const queries = blocks("docs/dashboards.md", "sql")[0].split(";").slice(0, -1);
  expect(queries.map((sql) => db.prepare(sql).raw().all())).toEqual([
    [
      [1, "bashing", 1],
      [1, "lethal", 2],
      [2, "aggravated", 2],
    ],
    [
      ["rafael", 3],
      ["a-hunter", 1],
    ],
    [
      ["Celerity", 2],
      ["healing", 1],
    ],
    [
      ["Irena", "hurt", -1, 7],
      ["Rafael", "bruised", 0, 10],
    ],
    [
      [1, null, 1],
      [2, "The Prado", 2],
    ],
  ]);
});

it.each(EXPORT_TABLES)("gives the view %s the documented columns, in order", async (view) => {
  const [, list] = page("docs/dashboards.md").split(`### The view \`${view}\``)[1].split("\n\n");
  const columns = (await analyst()).prepare(`SELECT * FROM ${view}`).columns();
  expect(columns.map(({ name }) => name)).toEqual(quotedIn(list));
});

it("keeps an incremental load right after an undo, by the page's recipe", async () => {
  const [ledger, db, cursors] = [await open(), new Database(":memory:"), {}];
  const loadAndCount = async () => {
    for (const table of ["levels", "entries"]) {
      const { columns, pages, cursor } = await ledger.export("madrid", table, { cursor: cursors[table] });
      db.exec(`CREATE TABLE IF NOT EXISTS ${table} (${columns.join()})`);
      const insert = db.prepare(`INSERT INTO ${table} VALUES (${columns.map((name) => `:${name}`).join()})`);
      for await (const rows of pages) for (const row of rows) insert.run(row);
      cursors[table] = cursor;
    }
    const [, recipe] = blocks("docs/dashboards.md", "sql");
    const standing = "SELECT session, damage, count(*) FROM levels WHERE kind = 'applied' AND reverted_by IS NULL";
    return db.exec(recipe).prepare(standing).raw().all();
  };
  await play(ledger, ...MADRID, ...on("irena", hit(2, "lethal"), hit(2, "lethal")));
  expect(await loadAndCount()).toEqual([[1, "lethal", 4]]);
  await play(ledger, { type: "UndoLatest" });
  expect(await loadAndCount()).toEqual([[1, "lethal", 2]]);
});
