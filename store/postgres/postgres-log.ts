import pg from "pg";
import type { Documents } from "../folder.ts";
import type { EventLog, LoggedEvent } from "../log.ts";
import { commitsOn } from "./commits.ts";
import { documentsOn } from "./documents.ts";
import { eraseOn } from "./erase.ts";
import { hostsIn } from "./hosts.ts";
import { Link } from "./link.ts";
import { prepare, schemaFor } from "./schema.ts";
import { keepWatch } from "./watch.ts";

interface PostgresOptions {
  /** Put after the schema's name, so that several logs can share a database. */
  readonly namespace?: string | undefined;
  /** How long a host may stay silent. */
  readonly attemptMs?: number;
  /** For how long a failing call is tried again. */
  readonly patienceMs?: number;
  /** How long after its holder's death a lock is free. */
  readonly leaseMs?: number;
}

type Row = [string, string, string, number, string, string, string, string, string | null];

const toEvent = ([position, id, stream, revision, type, data, envelope, hash, texts]: Row): LoggedEvent => {
  const event = { position, id, stream, revision, type, data, envelope, hash };
  return texts === null ? event : { ...event, texts };
};

const POSITION = /^\d{1,18}$/;

/** Checks the address and connects on first use, so that a ledger can start while the server is down. */
export const postgresAt = (url: string, options: PostgresOptions = {}): { log: EventLog; documents: Documents } => {
  const { namespace, attemptMs = 5000, patienceMs = 4000, leaseMs = 15_000 } = options;
  const [hosts, schemaName] = [hostsIn(url, attemptMs), schemaFor(namespace)];
  const schema = pg.escapeIdentifier(schemaName);
  const place = `${hosts.map(({ address }) => address).join()}/${hosts[0]?.database}`;
  const name = `PostgreSQL at ${place}${namespace === undefined ? "" : ` (${namespace})`}`;
  const link = new Link(name, hosts, (client) => prepare(client, schemaName), patienceMs);
  // The server gives up on a lock before the client gives up on the server, so that it is known that nothing was written.
  const waitMs = Math.ceil(attemptMs / 2);
  const commits = commitsOn(link, schema, waitMs);
  const closing = new AbortController();

  const select = (where: string) => {
    const text = `SELECT * FROM ${schema}.events WHERE ${where}`;
    return async (...values: (string | number | null)[]): Promise<LoggedEvent[]> =>
      (await link.read((client) => client.query<Row>({ text, values, rowMode: "array" }))).rows.map(toEvent);
  };
  const after = select("position > $1 ORDER BY position LIMIT $2");
  const at = select("position = $1");
  const under = select(`
    split_part(stream, '/', 2) = split_part($1, '/', 2) AND starts_with(stream || '/', $1 || '/')
    AND position > $2 AND ($3::bigint IS NULL OR position <= $3) ORDER BY position LIMIT $4`);

  const log: EventLog = {
    name,
    atomic: true,
    mayForget: true,
    append: commits.append,
    readStream: select("stream = $1 AND revision >= $2 ORDER BY revision LIMIT $3"),
    readAll: (position, limit) => after(position ?? 0, limit),
    part: (stream, through) => ({ readAll: (position, limit) => under(stream, position ?? 0, through ?? null, limit) }),
    eventAt: async (position) => (await at(POSITION.test(position) ? position : 0))[0] ?? null,
    erase: eraseOn(link, schema, waitMs),
    watch: (wake) => {
      const watch = new AbortController();
      void keepWatch(link, schema, wake, AbortSignal.any([watch.signal, closing.signal]));
      return () => watch.abort();
    },
    close: async () => {
      closing.abort();
      await commits.finish();
      await link.close();
    },
  };
  return { log, documents: documentsOn(link, schema, waitMs, leaseMs) };
};
