import Database from "better-sqlite3";
import fc from "fast-check";
import { join } from "node:path";
import { expect } from "vitest";
import { openLedger } from "../../api/index.ts";

export const SEED = Number(process.env.VITAE_SEED ?? 20);

/** The short figure, or with VITAE_FAULTS=long the long one. */
export const sized = (short, long) => (process.env.VITAE_FAULTS === "long" ? long : short);

/** Values from the seed, a thousand in memory at a time. */
export function* seeded(arbitrary, count) {
  for (let done = 0; done < count; done += 1000) {
    yield* fc.sample(arbitrary, { seed: SEED + done, numRuns: Math.min(1000, count - done) });
  }
}

/** Evenly spread delays from the seed, in milliseconds. */
export const delays = (count, longest) => [...seeded(fc.noBias(fc.integer({ min: 0, max: longest })), count)];

export const withLedger = async (data, work) => {
  const ledger = await openLedger({ data });
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
};

/** Looks at a database from outside. Undefined while it cannot answer. */
export const peek = (data, file, sql) => {
  let db;
  try {
    db = new Database(join(data, file), { readonly: true, timeout: 0 });
    return db.prepare(sql).pluck().get();
  } catch {
    return undefined;
  } finally {
    db?.close();
  }
};

export const eventCount = (data) => peek(data, "events.db", "SELECT count(*) FROM events");

/** The chains and the seals hold, every entry is whole, and the views equal a fresh fold. */
export const expectSound = async (ledger) =>
  expect(await ledger.verify()).toMatchObject({ fault: null, viewsChecked: true });

export const wholeAudit = async (ledger, chronicle = "madrid") => {
  const rows = [];
  for (let cursor; cursor !== null;) {
    const page = await ledger.audit(chronicle, { limit: 1000, cursor });
    rows.push(...page.rows);
    cursor = page.next;
  }
  return rows;
};
