import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { cut, keepsAlive, type Link } from "./link.ts";

/** How soon a watcher notices an append that no notification told of, as behind a transaction pooler. */
const POLL_MS = 250;

/** Wakes a reader until stopped. It carries no position and no event, so a lost connection can lose nothing. */
export const keepWatch = async (link: Link, schema: string, wake: () => void, stopped: AbortSignal): Promise<void> => {
  const pause = (): Promise<boolean> => sleep(POLL_MS, true, { signal: stopped, ref: false }).catch(() => false);
  const last = `SELECT hash FROM ${schema}.events ORDER BY position DESC LIMIT 1`;

  /** The poll shares the listener's connection, so that it also finds out when that has gone silent. */
  const listen = async (client: pg.Client): Promise<void> => {
    keepsAlive(client, false);
    await client.query(`LISTEN ${schema}`);
    let seen: string | undefined;
    client.on("notification", () => stopped.aborted || wake());
    do {
      const hash = (await client.query<{ hash: string }>(last)).rows[0]?.hash ?? "";
      if (hash !== seen && !stopped.aborted) wake();
      seen = hash;
    } while (await pause());
    void client.end();
  };

  do {
    const client = await link.connect().catch(() => undefined);
    if (client) await listen(client).catch(() => cut(client));
  } while (await pause());
};
