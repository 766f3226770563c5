import { actionAt } from "../../domain/actions/marks.ts";
import { type Db, present, statement } from "../engine/sql.ts";

// The journal as a sequence of actions. Each takes the place of its last entry, so entries that fell between its
// marks come before it. No command builds on a step of an open action, so each character's entries keep their order.

/** An entry, and the hash that tells it from the one that another log has in its place. */
export interface Bookmark {
  readonly seq: number;
  readonly hash: string;
}

export interface EndedAction extends Bookmark {
  readonly chronicle: string;
  /** Null unless the action begins in the chronicle's own stream. */
  readonly id: string | null;
  readonly type: string;
  readonly actor: string;
  readonly recordedAt: string;
  readonly abandoned: boolean;
  /** Its entries, marks included, in order. */
  readonly seqs: readonly number[];
}

interface Row extends Bookmark {
  key: number;
  chronicle: string;
  own: 0 | 1;
  entry: number;
  action: string | null;
  step: number | null;
  type: string;
  actor: string;
  recordedAt: string;
}

const ROWS = `SELECT j.seq, j.hash, k.key, k.id AS chronicle, j.stream = j.chronicle AS own, j.entry, j.action, j.step,
  j.type, j.actor, j.recorded_at AS recordedAt FROM journal j CROSS JOIN chronicles k ON k.key = j.chronicle`;

const following = statement<[number, number], Row>(`${ROWS} WHERE j.seq > ? ORDER BY j.seq LIMIT +?`);
const followingIn = statement<[string, number, number], Row>(
  `${ROWS} WHERE j.chronicle = (SELECT key FROM chronicles WHERE id = ?) AND j.seq > ? ORDER BY j.seq LIMIT +?`,
);
const chronicleEntry = statement<[number, number], Row>(`${ROWS} WHERE j.stream = ? AND j.entry = ?`);
const entriesOf = statement<[number, string], Row>(`${ROWS} WHERE j.chronicle = ? AND j.action = ? ORDER BY j.seq`);
const hasLater = statement<[number, string, number], unknown>(
  "SELECT 1 FROM journal WHERE chronicle = ? AND action = ? AND seq > ? AND step IS NULL",
);
const isOpen = statement<[number, number], unknown>(
  "SELECT 1 FROM streams WHERE key = ? AND state ->> 'openAction' = ?",
);

const END_MARK = -1;

const ended = (first: Row, rows: readonly Row[], last: Row, abandoned = false): EndedAction => ({
  seq: last.seq,
  hash: last.hash,
  chronicle: last.chronicle,
  id: first.own ? actionAt(null, first.entry) : null,
  type: first.type,
  actor: first.actor,
  recordedAt: first.recordedAt,
  abandoned,
  seqs: rows.map(({ seq }) => seq),
});

const isAbandoned = statement<[number], unknown>("SELECT 1 FROM journal WHERE seq = ? AND outcome = 'abandoned'");

/** Nothing else enters a chronicle's stream while an action is open, so its two marks are neighbours there. */
const endedByMark = (db: Db, end: Row): EndedAction => {
  const start = present(chronicleEntry(db).get(end.key, end.entry - 1));
  const steps = entriesOf(db)
    .all(end.key, actionAt(null, start.entry))
    .filter(({ step }) => step !== null);
  return ended(start, [start, ...steps, end], end, isAbandoned(db).get(end.seq) !== undefined);
};

const isStartMark = (db: Db, { key, entry }: Row): boolean =>
  chronicleEntry(db).get(key, entry + 1)?.step === END_MARK || isOpen(db).get(key, entry) !== undefined;

/** The action that this entry is the last of, if any. */
const endedBy = (db: Db, row: Row): EndedAction | undefined => {
  if (row.step === END_MARK) return endedByMark(db, row);
  if (row.step !== null || (row.own && isStartMark(db, row))) return undefined;
  if (row.action === null) return ended(row, [row], row);
  // A move or a night of format 1 has no marks.
  if (hasLater(db).get(row.key, row.action, row.seq)) return undefined;
  const rows = entriesOf(db)
    .all(row.key, row.action)
    .filter(({ step }) => step === null);
  return ended(row, rows, row);
};

/** The actions that end among the next entries of one chronicle, or of all, and the last entry looked at. */
export const actionsAfter = (
  db: Db,
  chronicle: string | null,
  after: number,
  limit: number,
): { actions: EndedAction[]; reached: Bookmark | undefined; more: boolean } => {
  const rows = chronicle === null ? following(db).all(after, limit) : followingIn(db).all(chronicle, after, limit);
  return { actions: rows.flatMap((row) => endedBy(db, row) ?? []), reached: rows.at(-1), more: rows.length === limit };
};

const at = statement<[number], Bookmark>("SELECT seq, hash FROM journal WHERE seq = ?");
const last = statement<[], Bookmark>("SELECT seq, hash FROM journal ORDER BY seq DESC LIMIT 1");

export const bookmarkAt = (db: Db, seq: number): Bookmark | undefined => at(db).get(seq);

export const lastBookmark = (db: Db): Bookmark | undefined => last(db).get();

const between = statement<[string, number, number], { seq: number }>(
  "SELECT seq FROM journal WHERE chronicle = (SELECT key FROM chronicles WHERE id = ?) AND seq BETWEEN ? AND ? ORDER BY seq",
);

export const seqsBetween = (db: Db, chronicle: string, first: number, through: number): number[] =>
  between(db)
    .all(chronicle, first, through)
    .map(({ seq }) => seq);
