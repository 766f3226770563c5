import { attackerOf } from "../attackers.ts";
import { WITH_EFFECTS } from "../effects.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { scopeFor, visible } from "../sight/characters.ts";
import { namesKnownAt } from "../sight/secrets.ts";
import { BETWEEN_SESSIONS } from "../totals/gathered.ts";

// What the entries after a `seq` have done to the public views, for a copy of them that stopped there.

const chronicles = statement<[number], Omit<Scope, "npcs">>(`
  SELECT k.id AS chronicle, k.key FROM chronicles k
  WHERE EXISTS (SELECT 1 FROM journal j WHERE j.chronicle = k.key AND j.seq > ?) ORDER BY k.key`);

export const chroniclesChanged = (db: Db, after: number, npcs: boolean): Scope[] =>
  chronicles(db)
    .all(after)
    .map((found) => scopeFor(db, found, { npcs }));

const reverted = statement<[{ key: number; after: number }], { seq: number }>(`
  SELECT DISTINCT r.seq FROM journal j ${WITH_EFFECTS} CROSS JOIN journal r ON r.stream = j.stream AND r.entry = e.reverts
  WHERE j.chronicle = :key AND j.seq > :after AND r.seq <= :after`);

/** The older entries that have been taken back since. */
export const revertedSince = (db: Db, { key }: Scope, after: number): number[] =>
  reverted(db)
    .all({ key, after })
    .map(({ seq }) => seq);

const recast = statement<[number, number], unknown>("SELECT 1 FROM recasts WHERE chronicle = ? AND seq > ?");

export const isRecastSince = (db: Db, { key }: Scope, after: number): boolean =>
  recast(db).get(key, after) !== undefined;

const resighted = statement<[number, number], unknown>(
  "SELECT 1 FROM recasts WHERE chronicle = ? AND seq > ? AND whole_sight",
);

/** Whether someone may have come into this reader's whole sight since, or left it. */
export const isSightChangedSince = (db: Db, { key, npcs }: Scope, after: number): boolean =>
  !npcs && resighted(db).get(key, after) !== undefined;

/** A character whose rows of `history` mends have changed, from the place `first` on. Such a row's `seq` is no lower. */
export interface Mended {
  readonly character: string;
  readonly first: number;
}

/** Those in sight whose history has been mended since. */
export const mendedSince = (db: Db, scope: Scope, after: number): Mended[] =>
  db
    .prepare<[number, number], Mended>(
      `SELECT c.id AS character, min(m.first) AS first FROM characters c CROSS JOIN mended_spans m ON m.stream = c.key
      WHERE c.chronicle = ? AND m.last > ? AND ${visible(scope)} GROUP BY c.key`,
    )
    .all(scope.key, after);

const sessions = statement<[number, number], { session: number | null }>(
  "SELECT DISTINCT session FROM journal INDEXED BY journal_by_chronicle WHERE chronicle = ? AND seq > ?",
);
const allSessions = statement<[number], { session: number | null }>(
  "SELECT DISTINCT session FROM journal WHERE chronicle = ?",
);

/** The sessions whose statistics may have changed. A mend can reach any of them. */
export const sessionsChanged = (db: Db, scope: Scope, after: number): number[] =>
  (after === 0 || mendedSince(db, scope, after).length > 0
    ? allSessions(db).all(scope.key)
    : sessions(db).all(scope.key, after)
  ).map(({ session }) => session ?? BETWEEN_SESSIONS);

const newcomer = statement<[number, number], unknown>("SELECT 1 FROM characters WHERE chronicle = ? AND key > ?");

/** Whether someone who has joined since is the attacker of an older entry, or changes which older texts are withheld. */
export const isNamedSince = (db: Db, scope: Scope, after: number): boolean => {
  if (newcomer(db).get(scope.key, after) === undefined) return false;
  const older = `characters c CROSS JOIN journal j ON j.stream = c.key ${WITH_EFFECTS}`;
  const inSight = `c.chronicle = :key AND ${visible(scope)} AND j.seq <= :after`;
  const params = { key: scope.key, after };
  const credited = `SELECT 1 FROM ${older} ${attackerOf("j.chronicle", "e.attacker_alias")} WHERE ${inSight} AND n.key > :after`;
  if (db.prepare<[object]>(credited).get(params) !== undefined) return true;
  if (scope.npcs) return false;
  const [then, now] = [namesKnownAt(db, scope, after), namesKnownAt(db, scope)];
  return db
    .prepare<[object], string>(
      `SELECT value FROM (SELECT DISTINCT json_array(j.command ->> 'note', e.source, e.attacker, e.purpose, e.turn) AS texts
        FROM ${older} WHERE ${inSight}), json_each(texts) WHERE value IS NOT NULL
      UNION SELECT status FROM status_setters WHERE chronicle = :key
      UNION SELECT title FROM chronicle_sessions WHERE chronicle = :key AND title IS NOT NULL`,
    )
    .pluck()
    .all(params)
    .some((text) => then.namesNpc(text) !== now.namesNpc(text));
};
