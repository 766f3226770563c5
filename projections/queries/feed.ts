import { anyObject, integer, list, named, nullable, string, type TypeOf, union, variant } from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import { type Scope, takeWithin } from "../scope.ts";
import { sees } from "../sight/characters.ts";
import { changesSight } from "../sight/rough.ts";
import { sightOf } from "../sight/sight.ts";
import { CharacterEvents, ChronicleEvents } from "../states.ts";
import { ReplayStep, replaySteps } from "./replay.ts";

export const FeedMessage = named(
  "FeedMessage",
  union(
    variant("entry", { seq: integer, step: ReplayStep }),
    variant(
      "chronicle",
      { seq: integer, actor: string, recordedAt: string, events: list(ChronicleEvent), turn: nullable(integer) },
      { meta: anyObject, secret: string },
    ),
    // Someone has left this reader's sight, or looks different in rough sight: read the table and the opponents again.
    variant("refresh", { seq: integer }),
  ),
);
export type FeedMessage = TypeOf<typeof FeedMessage>;

interface Row {
  seq: number;
  actor: string;
  recordedAt: string;
  key: number;
  entry: number;
  /** Null for one of the chronicle's own. */
  id: string | null;
  npc: 0 | 1;
  seen: 0 | 1;
  events: string;
  command: string;
  turn: number | null;
}

const among = statement<[string], Row>(`
  SELECT j.seq, j.actor, j.recorded_at AS recordedAt, c.key, j.entry, c.id, c.npc, c.seen, j.events, j.command,
    o.summary ->> 'turn' AS turn
  FROM journal j LEFT JOIN characters c ON c.key = j.stream LEFT JOIN chronicle_entries o ON o.seq = j.seq
  WHERE j.seq IN (SELECT value FROM json_each(?)) ORDER BY j.seq`);
const following = statement<[number, number, number], { seq: number }>(
  "SELECT seq FROM journal WHERE chronicle = ? AND seq > ? ORDER BY seq LIMIT +?",
);

const changed = statement<[number, number], { id: string }>(
  "SELECT id FROM chronicles WHERE key IN (SELECT chronicle FROM journal WHERE seq > ? AND seq <= ?)",
);

/** The chronicles that have an entry after one `seq` and up to another. */
export const chroniclesBetween = (db: Db, after: number, through: number): string[] =>
  changed(db)
    .all(after, through)
    .map(({ id }) => id);

/** What a reader is told of these entries of a chronicle. Each message is made only when it is asked for. */
export function* messagesAt(db: Db, scope: Scope, seqs: readonly number[]): Generator<FeedMessage> {
  const steps = replaySteps(db, scope, { seqs }, seqs.length);
  for (const { seq, actor, recordedAt, turn, id, ...row } of among(db).all(JSON.stringify(seqs))) {
    if (id === null) {
      const written = { command: parsed(anyObject, row.command), events: parsed(ChronicleEvents, row.events) };
      const { command, events } = sightOf(db, scope).entry(written);
      const { meta, secret } = command;
      const remarks = { ...(anyObject.is(meta) && { meta }), ...(string.is(secret) && { secret }) };
      // The marks around an action tell a reader nothing.
      if (events.length > 0) yield { type: "chronicle", seq, actor, recordedAt, events, turn, ...remarks };
    } else if (sees(scope, { ...row, id })) {
      const step = steps.next();
      if (!step.done) yield { type: "entry", seq, step: step.value };
    } else if (changesSight(db, { ...row, id }, parsed(CharacterEvents, row.events))) yield { type: "refresh", seq };
  }
}

/** The messages for the next entries after a `seq`, and how far that reached, hidden entries included. */
export const feedAfter = (
  db: Db,
  scope: Scope,
  after: number,
  limit: number,
  bytes: number,
): { messages: FeedMessage[]; reached: number; more: boolean } => {
  const seqs = following(db)
    .all(scope.key, after, limit)
    .map(({ seq }) => seq);
  const { rows: messages, more } = takeWithin(messagesAt(db, scope, seqs), limit, bytes);
  return {
    messages,
    reached: (more ? messages.at(-1)?.seq : seqs.at(-1)) ?? after,
    more: more || seqs.length === limit,
  };
};
