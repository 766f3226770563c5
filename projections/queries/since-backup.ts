import { chronicleKey } from "../chronicles.ts";
import { type Db, statement } from "../engine/sql.ts";
import { type Bookmark, bookmarkAt } from "./ended-actions.ts";

const next = statement<[number, number], { at: string }>(
  "SELECT recorded_at AS at FROM journal WHERE chronicle = ? AND seq > ? ORDER BY seq LIMIT 1",
);
const last = statement<[number], Bookmark>(
  "SELECT seq, hash FROM journal WHERE chronicle = ? ORDER BY seq DESC LIMIT 1",
);
const ended = statement<[number, number], object>(
  "SELECT 1 FROM chronicle_sessions WHERE chronicle = ? AND ended_seq > ?",
);

/** What a chronicle has had since an entry, or since its start if the log no longer holds that. Undefined for nothing. */
export const sinceBackup = (db: Db, chronicle: string, held: Bookmark | null) => {
  const key = chronicleKey(db, chronicle) ?? 0;
  const seq = held && bookmarkAt(db, held.seq)?.hash === held.hash ? held.seq : 0;
  const [oldest, latest] = [next(db).get(key, seq), last(db).get(key)];
  return oldest && latest && { oldestAt: oldest.at, last: latest, endedSession: ended(db).get(key, seq) !== undefined };
};
