import { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { setImmediate as breathe } from "node:timers/promises";
import type pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import type { Cell } from "../../../projections/queries/exports.ts";
import { clientsFor, connectFirst } from "../../../store/postgres/connect.ts";
import { dashboards } from "../../../wording/dashboards.ts";
import { Halt } from "../../failure.ts";
import type { StopFlag } from "./job.ts";

const CONNECT_MS = 10_000;

/** A connection on which nothing moves for this long is given up, by either end. */
const SILENCE_MS = 300_000;

export const mirrorClients = (url: string): pg.Client[] => {
  try {
    return clientsFor(url, { fallback_application_name: "vitae mirror", connectionTimeoutMillis: CONNECT_MS });
  } catch (error) {
    // Reading the address also reads the certificates that it names.
    const isOfFile = error instanceof Error && "syscall" in error;
    throw new Halt("invalid", isOfFile ? dashboards.postgresFailed(error.message) : dashboards.badUrl);
  }
};

const reasonOf = (error: unknown): string =>
  error instanceof AggregateError ? reasonOf(error.errors[0]) : error instanceof Error ? error.message : String(error);

/** Runs work in one transaction, on a connection of its own. If it fails or is stopped, nothing has changed. */
export const inTransaction = async <A>(
  url: string,
  stop: StopFlag,
  work: (client: pg.Client) => Promise<A>,
): Promise<A> => {
  const clients = mirrorClients(url);
  const cut = (): void => clients.forEach((client) => client.connection.stream.destroy());
  const watch = setInterval(() => Atomics.load(stop, 0) !== 0 && cut(), 100);
  try {
    const client = await connectFirst(clients);
    const { stream } = client.connection;
    if (stream instanceof Socket) stream.setTimeout(SILENCE_MS, cut);
    // A first pass is one long COPY, and a turn is waited for. The limits that a host sets for short queries would end both.
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL idle_in_transaction_session_timeout = ${SILENCE_MS};
      SET LOCAL statement_timeout = 0;
      SET LOCAL lock_timeout = 0;
      SELECT set_config('transaction_timeout', '0', true) WHERE current_setting('transaction_timeout', true) IS NOT NULL`);
    const result = await work(client);
    await client.query("COMMIT");
    await client.end();
    return result;
  } catch (error) {
    cut();
    throw error instanceof Halt ? error : new Halt("unavailable", dashboards.postgresFailed(reasonOf(error)));
  } finally {
    clearInterval(watch);
  }
};

/** PostgreSQL's text cannot hold U+0000. */
const ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  "\t": "\\t",
  "\n": "\\n",
  "\r": "\\r",
  "\0": "\ufffd",
};
const SPECIAL = /[\\\t\n\r\0]/;

const field = (cell: Cell): string | number =>
  typeof cell === "string" && SPECIAL.test(cell)
    ? cell.replace(new RegExp(SPECIAL, "g"), (special) => ESCAPES[special] ?? special)
    : (cell ?? "\\N");

/** Sends rows a page at a time, at the server's pace. `freeze` is for a table made in this transaction. */
export const copyInto = (
  client: pg.Client,
  table: string,
  pages: Iterable<readonly (readonly Cell[])[]>,
  freeze: boolean,
): Promise<void> => {
  async function* lines(): AsyncGenerator<string> {
    for (const rows of pages) {
      if (rows.length > 0) yield `${rows.map((row) => row.map(field).join("\t")).join("\n")}\n`;
      await breathe();
    }
  }
  return pipeline(lines(), client.query(copyFrom(`COPY ${table} FROM STDIN (FREEZE ${String(freeze)})`)));
};
