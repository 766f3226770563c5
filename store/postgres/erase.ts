import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { type StoredEvent, StoreError } from "../log.ts";
import type { Link } from "./link.ts";

/** The rewrite does not queue for its lock, since every other call would queue behind it. */
const REWRITE = { tries: 250, pauseMs: 20, longestMs: 3_600_000 };

/** An update leaves the old row in the table's file, and only a rewrite of the table is rid of it. */
const rewrite = async (client: pg.Client, schema: string): Promise<void> => {
  const fileOf = async (): Promise<unknown> =>
    (await client.query<{ file: number }>("SELECT pg_relation_filenode($1) AS file", [`${schema}.events`])).rows[0]
      ?.file;
  const vacuum = { text: `VACUUM (FULL, SKIP_LOCKED) ${schema}.events`, query_timeout: REWRITE.longestMs };
  const before = await fileOf();
  for (let tries = 0; tries < REWRITE.tries; tries++) {
    await client.query(vacuum);
    if ((await fileOf()) !== before) return;
    await sleep(REWRITE.pauseMs);
  }
  throw new StoreError(
    "outcome-unknown",
    "the texts are erased, but the table was too busy to be rewritten without them",
  );
};

export const eraseOn =
  (link: Link, schema: string, waitMs: number) =>
  async (events: readonly StoredEvent[]): Promise<void> => {
    const update = `
      UPDATE ${schema}.events e SET data = s.data, envelope = s.envelope, texts = s.texts
      FROM jsonb_to_recordset($1) AS s (stream text, revision integer, hash text, data text, envelope text, texts text)
      WHERE (e.stream, e.revision, e.hash) = (s.stream, s.revision, s.hash)
        AND (SELECT ${schema}.begin_write($2) AND set_config('vitae.erasing', 'on', true) = 'on')`;
    await link.write((client) => client.query(update, [JSON.stringify(events), waitMs]));
    await link.read((client) => rewrite(client, schema));
  };
