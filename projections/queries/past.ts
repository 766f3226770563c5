import type { PastEntry } from "../../domain/character/situation.ts";
import type { Track } from "../../domain/character/track.ts";
import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { CharacterEvents } from "./sheets.ts";

// What the command handler asks about earlier entries.

export interface Past extends PastEntry {
  readonly character: string;
  readonly actor: string;
  readonly session: number | null;
  readonly occurredAt: string;
  readonly note: string | null;
  readonly night: number | null;
}

type Row = Omit<Past, "events"> & { events: string; stream: number };

const pastWhere = <Params extends unknown[]>(where: string) =>
  statement<Params, Row>(`
    SELECT c.id AS character, j.stream, j.entry, j.events, j.reverted_by AS revertedBy, j.ruled_by AS ruledBy, j.actor,
      j.session, j.occurred_at AS occurredAt, j.command ->> 'note' AS note, j.night
    FROM journal j CROSS JOIN characters c ON c.key = j.stream WHERE ${where}`);

const STREAM = "j.stream = (SELECT key FROM streams WHERE name = ?)";
const STANDS = "j.reverted_by IS NULL";

const byKey = pastWhere<[number, number]>("j.stream = ? AND j.entry = ?");
const numbered = pastWhere<[string, number]>(`${STREAM} AND j.entry = ?`);
const latest = pastWhere<[string]>(`${STREAM} AND j.revertible AND ${STANDS} ORDER BY j.entry DESC LIMIT 1`);
const latestHit = pastWhere<[string]>(`${STREAM} AND j.hit = j.entry AND ${STANDS} ORDER BY j.entry DESC LIMIT 1`);
const latestAction = pastWhere<[number]>(
  `j.chronicle = ? AND (j.revertible OR j.entry = 1) AND ${STANDS} ORDER BY j.seq DESC LIMIT 1`,
);
const ofNight = pastWhere<[number, number]>("j.chronicle = ? AND j.night = ? ORDER BY j.seq");
const undoneBy = pastWhere<[string, string, number]>(`(j.stream, j.entry) IN (
  SELECT stream, reverts FROM journal INDEXED BY journal_by_command WHERE command_id = ? AND actor = ? AND chronicle = ?)`);

/** Follows the hits that an entry healed or upgraded to whatever paid their shortfall, if they were reverted since. */
const heirsOf = (db: Db, stream: number, events: readonly CharacterEvent[]): PastEntry["heirs"] => {
  const erased = findEvent(events, "LevelsHealed")?.healed ?? findEvent(events, "LevelsUpgraded")?.replaced ?? [];
  const hits = new Set(erased.map(({ hit }) => hit));
  const heirs: { of: number; boxes: Track }[] = [];
  for (const hit of hits) {
    const revertedBy = byKey(db).get(stream, hit)?.revertedBy;
    const reversal = revertedBy ? byKey(db).get(stream, revertedBy) : undefined;
    const boxes = reversal && findEvent(parsed(CharacterEvents, reversal.events), "ShortfallRemoved")?.removed;
    if (boxes) heirs.push({ of: hit, boxes });
    for (const box of boxes ?? []) hits.add(box.hit);
  }
  return heirs;
};

const toPast = (db: Db, { stream, ...row }: Row): Past => {
  const events = parsed(CharacterEvents, row.events);
  return { ...row, events, heirs: heirsOf(db, stream, events) };
};

const found = (db: Db, row: Row | undefined): Past | undefined => row && toPast(db, row);

/** A character's entry; by default the latest that still stands. */
export const pastEntry = (db: Db, stream: string, entry: number | undefined): Past | undefined =>
  found(db, entry === undefined ? latest(db).get(stream) : numbered(db).get(stream, entry));

export const latestStandingHit = (db: Db, stream: string): Past | undefined => found(db, latestHit(db).get(stream));

/** The latest entry of any character that still stands, even if it is a registration. */
export const latestActionOf = (db: Db, scope: Scope): Past | undefined => found(db, latestAction(db).get(scope.key));

export const chargesOf = (db: Db, scope: Scope, night: number): Past[] =>
  ofNight(db)
    .all(scope.key, night)
    .map((row) => toPast(db, row));

/** The entries that commands with this id have reverted. */
export const revertedByCommand = (db: Db, scope: Scope, actor: string, id: string): Past[] =>
  undoneBy(db)
    .all(id, actor, scope.key)
    .map((row) => toPast(db, row));

const indexed = statement<[string, string, string], { through: number; revision: number | null }>(`
  SELECT s.revision AS through, (SELECT revision FROM journal INDEXED BY journal_by_command
    WHERE command_id = ? AND actor = ? AND stream = s.key) AS revision
  FROM streams s WHERE s.name = ?`);

/** The revision at which a command's entry starts, and the revision through which that answer holds. */
export const findCommand = (
  db: Db,
  stream: string,
  actor: string,
  id: string,
): { through: number; revision: number | null } | undefined => indexed(db).get(id, actor, stream);

const owing = statement<[number, number, number], { id: string }>(`
  SELECT id FROM characters WHERE chronicle = ? AND kind = 'vampire' AND NOT npc AND NOT retired
    AND key < coalesce((SELECT min(seq) FROM journal WHERE chronicle = ? AND night = ?), key + 1) ORDER BY key`);

/** Who may owe for a night: it charges nobody who was registered after it began. */
export const sleepersOf = (db: Db, scope: Scope, night: number): string[] =>
  owing(db)
    .all(scope.key, scope.key, night)
    .map(({ id }) => id);
