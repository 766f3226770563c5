import { BLOCK_BITS } from "../blocks.ts";
import { type Db, statement } from "../engine/sql.ts";

/** The blocks that may hold what is sought. Undefined where any may. */
export type Blocks = readonly number[] | undefined;

type Span = Readonly<Record<"from" | "to", string | null> & { chronicle: number }>;

const during = statement<[Span], { block: number }>(`
  SELECT block FROM block_times
  WHERE chronicle = :chronicle AND (:from IS NULL OR latest >= :from) AND (:to IS NULL OR earliest <= :to)`);

export const blocksDuring = (db: Db, chronicle: number, from?: string, to?: string): Blocks =>
  (from ?? to) === undefined
    ? undefined
    : during(db)
        .all({ chronicle, from: from ?? null, to: to ?? null })
        .map(({ block }) => block);

/** Steps from each term to the next, so it costs the same however many blocks have them. */
const terms = statement<[{ chronicle: number }], { term: string }>(`
  WITH RECURSIVE terms (term) AS (
    SELECT '' UNION ALL
    SELECT (SELECT min(term) FROM block_terms WHERE chronicle = :chronicle AND term > terms.term) FROM terms WHERE term IS NOT NULL
  ) SELECT term FROM terms WHERE term <> ''`);

export const termsOf = (db: Db, chronicle: number): string[] =>
  terms(db)
    .all({ chronicle })
    .map(({ term }) => term);

/** A word that is in more blocks than this narrows too little to be worth listing them. */
const MOST_LISTED = 1024;

const having = statement<[number, string], { block: number }>(`
  SELECT DISTINCT block FROM block_terms WHERE chronicle = ? AND term IN (SELECT value FROM json_each(?))
  LIMIT ${MOST_LISTED + 1}`);

export const blocksWith = (db: Db, chronicle: number, anyOf: readonly string[]): Blocks => {
  const found = having(db).all(chronicle, JSON.stringify(anyOf));
  return found.length > MOST_LISTED ? undefined : found.map(({ block }) => block);
};

export const inAll = (lists: readonly Blocks[]): Blocks =>
  lists.reduce((kept, list) => {
    const has = new Set(list);
    return kept && list ? kept.filter((block) => has.has(block)) : (kept ?? list);
  }, undefined);

/** Up to so many blocks, SQLite is given each `seq` to look up. Past that it reads on, and passes over the others. */
const MOST_SOUGHT = 32;

const OFFSETS = JSON.stringify(Array.from({ length: 2 ** BLOCK_BITS }, (_, offset) => offset));

/** The condition that a `seq` is in one of the blocks. */
export const inBlocks = (seq: string, blocks: readonly number[]): string => {
  const listed = `json_each('${JSON.stringify(blocks)}') b`;
  if (blocks.length <= MOST_SOUGHT) {
    return `${seq} IN (SELECT (b.value << ${BLOCK_BITS}) + o.value FROM ${listed}, json_each('${OFFSETS}') o)`;
  }
  const [first, last] = [blocks.reduce((a, b) => Math.min(a, b)), blocks.reduce((a, b) => Math.max(a, b))];
  return `${seq} >= ${first} << ${BLOCK_BITS} AND ${seq} < ${last + 1} << ${BLOCK_BITS}
    AND ${seq} >> ${BLOCK_BITS} IN (SELECT value FROM ${listed})`;
};
