import Database from "better-sqlite3";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { EXPORT_TABLES } from "../../projections/queries/exports.ts";
import { correct, heal, hit, revert, spend } from "../domain/vocabulary.ts";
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
    ...on("irena", spend(1), spend(1), spend(1), revert()),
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
      [2, "aggravated", 1],
    ],
    [
      ["rafael", 2],
      ["a hunter", 1],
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
      [2, "The Prado", 1],
    ],
  ]);
});

it.each(EXPORT_TABLES)("gives the view %s the documented columns, in order", async (view) => {
  const row = page("docs/dashboards.md")
    .split("\n")
    .find((line) => line.startsWith(`| \`${view}\``));
  const columns = (await analyst()).prepare(`SELECT * FROM ${view}`).columns();
  expect(columns.map(({ name }) => name)).toEqual(quotedIn(row).slice(1));
});
