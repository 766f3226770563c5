import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { EXPORT_TABLES, REPORTS } from "../../ledger/door.ts";
import { startPostgres } from "./cluster.js";

pg.types.setTypeParser(pg.types.builtins.INT8, Number);

/** The server of the running test file. Each test finds the schema `vitae` empty. */
export const postgres = {};

export const connect = async (role = "vitae_reader", database?) => {
  const client = new pg.Client(postgres.url(role, database)).on("error", () => undefined);
  await client.connect();
  return client;
};

export const ask = async (sql, role?, database?) => {
  const client = await connect(role, database);
  return (await client.query(sql).finally(() => client.end())).rows;
};

beforeAll(async () => void Object.assign(postgres, await startPostgres()));
afterAll(() => postgres.remove?.());
beforeEach(async () => {
  const tables = await ask("SELECT 'vitae.' || tablename AS name FROM pg_tables WHERE schemaname = 'vitae'");
  if (tables.length > 0) await ask(`DROP TABLE ${tables.map(({ name }) => name).join()} CASCADE`, "postgres");
});

export const mirrorOnce = (ledger, options = {}) =>
  ledger.mirror({ url: postgres.url("vitae_mirror"), once: true, ...options });

export const build = async () => (await ask("SELECT build FROM mirror"))[0].build;

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

const mapValues = (row, change) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, change(value)]));

/** A number that came as text stays text, so a column of the wrong type shows as a difference. */
const asExported = (value) => {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "boolean" ? Number(value) : value;
};

const withoutNul = (value) => (typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value);

const snakeCase = (field) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** A report's rows for the whole chronicle, as an analyst would add them up from its net view. */
const addedUp = (client, chronicle, report, sample) => {
  const fields = Object.keys(sample).filter((field) => !["session", "character", "name"].includes(field));
  const counts = fields.filter((field) => typeof sample[field] === "number");
  const columns = fields.map((field) => `${counts.includes(field) ? "sum" : ""}(${snakeCase(field)}) AS "${field}"`);
  const groups = fields.filter((field) => !counts.includes(field)).map(snakeCase);
  return client.query(`SELECT ${columns.join()} FROM net_${report} WHERE chronicle = $1 GROUP BY ${groups.join()}`, [
    chronicle,
  ]);
};

/** Every view must equal its export, and every net view its report, as a reader with or without NPCs gets them. */
export const expectMirrorOf = async (ledger, npcs = false) => {
  const client = await connect();
  try {
    const chronicles = (await ledger.chronicles()).map(({ chronicle }) => chronicle);
    const strays = await client.query("SELECT chronicle FROM entries WHERE chronicle <> ALL($1)", [chronicles]);
    expect(strays.rows).toEqual([]);
    for (const chronicle of chronicles) {
      const reader = ledger.as({ name: "Analyst", role: "viewer", chronicle, npcs });
      const all = async (view) => (await client.query(`SELECT * FROM ${view} WHERE chronicle = $1`, [chronicle])).rows;
      for (const view of EXPORT_TABLES) {
        const exported = [];
        for await (const page of (await reader.export(chronicle, view)).pages) exported.push(...page);
        expect(sorted((await all(view)).map((row) => mapValues(row, asExported))), view).toEqual(
          sorted(exported.map((row) => mapValues(row, withoutNul))),
        );
      }
      for (const report of REPORTS) {
        // The mirror has no count of nights, which does not add up by session.
        const counts = ({ session, character, nights, ...row }) => [
          session,
          character,
          Object.values(row).filter(Number.isInteger),
        ];
        const detailed = await reader.stats(chronicle, report, { by: "session-character" });
        expect(sorted((await all(`net_${report}`)).map(counts)), report).toEqual(sorted(detailed.map(counts)));
        const whole = (await reader.stats(chronicle, report)).map(({ nights, ...row }) => row);
        if (whole.length === 0) continue;
        const { rows } = await addedUp(client, chronicle, report, whole[0]);
        const ungrouped = { session: null, character: null, name: null };
        expect(
          rows.map((row) => ({ ...row, ...ungrouped })),
          report,
        ).toEqual(expect.arrayContaining(whole));
        expect(rows, report).toHaveLength(whole.length);
      }
    }
  } finally {
    await client.end();
  }
};
