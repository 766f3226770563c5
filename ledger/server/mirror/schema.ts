import { randomBytes } from "node:crypto";
import pRetry from "p-retry";
import pg from "pg";
import type { Column } from "../../../projections/queries/column-types.ts";
import { quoted, type Table } from "./tables.ts";

// Readers use views. Under them lie the tables of one build, so a rebuild fills new tables and then turns the views
// to those, which keeps the grants on the views and whatever others have built on them.

/** The one row of `vitae.mirror`. */
export interface State {
  readonly build: string;
  /** A digest of all that decides the rows, besides the log. */
  readonly layout: string;
  readonly checkpoint: string;
}

/** "vitae" in ASCII. */
const LOCK = 0x7669746165;

const TYPES = { integer: "integer", real: "double precision", text: "text", flag: "boolean", time: "timestamptz" };

const definitionOf = ({ name, type }: Column): string => `${quoted(name)} ${name === "seq" ? "bigint" : TYPES[type]}`;

export const storedIn =
  (build: string) =>
  (name: string): string =>
    `vitae.stored_${build}_${name}`;

const relationsIn = async (client: pg.Client): Promise<string[]> => {
  const { rows } = await client.query<{ name: string }>(`
    SELECT 'vitae.' || relname AS name FROM pg_catalog.pg_class
    WHERE relnamespace = to_regnamespace('vitae') AND relkind IN ('r', 'v')`);
  return rows.map(({ name }) => name);
};

/** Waits for any other mirror's transaction, and gives what it left. */
export const takeTurn = async (client: pg.Client): Promise<{ state: State | undefined; relations: string[] }> => {
  await client.query(`SELECT pg_advisory_xact_lock(${LOCK})`);
  const relations = await relationsIn(client);
  const found = relations.includes("vitae.mirror") ? await client.query<State>("SELECT * FROM vitae.mirror") : null;
  return { state: found?.rows[0], relations };
};

export const isWhole = (relations: readonly string[], build: string, tables: readonly Table[]): boolean =>
  tables.every(
    ({ name, view }) => relations.includes(storedIn(build)(name)) && (!view || relations.includes(`vitae.${name}`)),
  );

/** Makes empty tables that no reader sees yet, and names their build. */
export const startBuild = async (client: pg.Client, tables: readonly Table[]): Promise<string> => {
  const build = randomBytes(4).toString("hex");
  // IF NOT EXISTS would ask for the right to make a schema even where it has been made already.
  const { rowCount } = await client.query("SELECT WHERE to_regnamespace('vitae') IS NULL");
  if (rowCount === 1) await client.query("CREATE SCHEMA vitae");
  await client.query(`CREATE TABLE IF NOT EXISTS vitae.mirror (
    build text PRIMARY KEY, layout text NOT NULL, checkpoint text NOT NULL, written_at timestamptz NOT NULL)`);
  for (const { name, columns } of tables) {
    const table = storedIn(build)(name);
    // Where every table is published, one with neither a key nor a replica identity refuses to delete.
    await client.query(`CREATE TABLE ${table} (${columns.map(definitionOf).join(", ")});
      ALTER TABLE ${table} REPLICA IDENTITY FULL`);
  }
  return build;
};

const [OTHER_COLUMNS, LOCK_TIMEOUT, DEADLOCK] = ["42P16", "55P03", "40P01"];

const failedWith = (error: unknown, ...codes: string[]): boolean =>
  error instanceof pg.DatabaseError && codes.includes(error.code ?? "");

/** Runs statements. If they fail in one of those ways, the transaction goes on without them. */
const undoable = async (client: pg.Client, savepoint: string, work: () => Promise<unknown>): Promise<void> => {
  await client.query(`SAVEPOINT ${savepoint}`);
  await work().catch(async (error: unknown) => {
    if (failedWith(error, OTHER_COLUMNS, LOCK_TIMEOUT, DEADLOCK)) await client.query(`ROLLBACK TO ${savepoint}`);
    throw error;
  });
};

/** New readers queue behind a lock that is being waited for, so each wait is short. */
const LOCK_WAIT_MS = 200;
const BACK_OFF = { retries: 300, minTimeout: 800, factor: 1 };

const switchViews = async (client: pg.Client, build: string, tables: readonly Table[]): Promise<void> => {
  for (const { name, view } of tables) {
    if (!view) continue;
    const define = `CREATE OR REPLACE VIEW vitae.${name} AS ${view(storedIn(build))}`;
    await undoable(client, "before_view", () => client.query(define)).catch((error: unknown) => {
      if (!failedWith(error, OTHER_COLUMNS)) throw error;
      return client.query(`DROP VIEW vitae.${name}; ${define}`);
    });
  }
  const outdated = (await relationsIn(client)).filter(
    (name) => /^vitae\.stored_[\da-f]{8}_\w+$/.test(name) && !name.startsWith(storedIn(build)("")),
  );
  if (outdated.length > 0) await client.query(`DROP TABLE ${outdated.join(", ")}`);
};

export const finishBuild = async (client: pg.Client, build: string, tables: readonly Table[]): Promise<void> => {
  for (const { name, index } of tables) {
    const table = storedIn(build)(name);
    await client.query(`CREATE INDEX ON ${table} (chronicle, ${quoted(index)}); ANALYZE ${table}`);
  }
  await client.query(`SET LOCAL lock_timeout = ${LOCK_WAIT_MS}`);
  await pRetry(() => undoable(client, "before_switch", () => switchViews(client, build, tables)), {
    ...BACK_OFF,
    shouldRetry: ({ error }) => failedWith(error, LOCK_TIMEOUT, DEADLOCK),
  });
};

export const saveState = async (client: pg.Client, { build, layout, checkpoint }: State): Promise<void> => {
  await client.query("DELETE FROM vitae.mirror");
  await client.query("INSERT INTO vitae.mirror VALUES ($1, $2, $3, now())", [build, layout, checkpoint]);
};
