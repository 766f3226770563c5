import { ACTION_ID, actionNamed, actionParams, OF_ACTION } from "../actions.ts";
import { type Db, present, statement } from "../engine/sql.ts";

// The actions in the order of their last entries, so entries that fell between an action's marks come before it.
// No command builds on a step of an open action, so each character's entries keep their order.

/** An entry, and the hash that tells it from the one that another log has in its place. */
export interface Bookmark {
  readonly seq: number;
  readonly hash: string;
}

export interface EndedAction extends Bookmark {
  readonly chronicle: string;
  readonly id: string;
  readonly type: string;
  readonly actor: string;
  readonly recordedAt: string;
  readonly abandoned: boolean;
  /** Its entries, marks included, in order. */
  readonly seqs: readonly number[];
}

type Row = Omit<EndedAction, "abandoned" | "seqs"> & { key: number; single: 0 | 1 };

const ROWS = `SELECT j.seq, j.hash, k.key, k.id AS chronicle, ${ACTION_ID} AS id, j.action IS NULL AS single, j.type, j.actor,
  j.recorded_at AS recordedAt
  FROM journal j CROSS JOIN chronicles k ON k.key = j.chronicle LEFT JOIN characters c ON c.key = j.stream`;

const following = statement<[number, number], Row>(`${ROWS} WHERE j.seq > ? ORDER BY j.seq LIMIT +?`);
const followingIn = statement<[string, number, number], Row>(
  `${ROWS} WHERE j.chronicle = (SELECT key FROM chronicles WHERE id = ?) AND j.seq > ? ORDER BY j.seq LIMIT +?`,
);
const entriesOf = statement<[object], Row>(`${ROWS} WHERE j.seq IN ${OF_ACTION} ORDER BY j.seq`);

/** The action that this entry is the last of, if any. */
const endedBy = (db: Db, { key, single, ...last }: Row): EndedAction[] => {
  if (single) return [{ ...last, abandoned: false, seqs: [last.seq] }];
  const { type, state, last: end } = present(actionNamed(db, key, last.id));
  if (state === "open" || end !== last.seq) return [];
  const rows = entriesOf(db).all(actionParams(key, last.id));
  const { actor, recordedAt } = present(rows[0]);
  return [{ ...last, type, actor, recordedAt, abandoned: state === "abandoned", seqs: rows.map(({ seq }) => seq) }];
};

/** The actions that end among the next entries of one chronicle, or of all, and the last entry looked at. */
export const actionsEndingAfter = (
  db: Db,
  chronicle: string | null,
  after: number,
  limit: number,
): { actions: EndedAction[]; reached: Bookmark | undefined; more: boolean } => {
  const rows = chronicle === null ? following(db).all(after, limit) : followingIn(db).all(chronicle, after, limit);
  return { actions: rows.flatMap((row) => endedBy(db, row)), reached: rows.at(-1), more: rows.length === limit };
};

const at = statement<[number], Bookmark>("SELECT seq, hash FROM journal WHERE seq = ?");
const last = statement<[], Bookmark>("SELECT seq, hash FROM journal ORDER BY seq DESC LIMIT 1");

export const bookmarkAt = (db: Db, seq: number): Bookmark | undefined => at(db).get(seq);

export const lastBookmark = (db: Db): Bookmark | undefined => last(db).get();
