import { anyObject, integer, list, named, nullable, string, type TypeOf, union, variant } from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import { type Scope, takeWithin } from "../scope.ts";
import { redactChronicleEvent } from "./redact.ts";
import { ReplayStep, replaySteps } from "./replay.ts";
import { isHidden } from "./roster.ts";

export const FeedMessage = named(
  "FeedMessage",
  union(
    variant("entry", { seq: integer, step: ReplayStep }),
    variant(
      "chronicle",
      { seq: integer, actor: string, recordedAt: string, events: list(ChronicleEvent), turn: nullable(integer) },
      { meta: anyObject },
    ),
    // Someone has left this reader's sight, and must not be named: read the table again.
    variant("refresh", { seq: integer }),
  ),
);
export type FeedMessage = TypeOf<typeof FeedMessage>;

const ChronicleEvents = list(ChronicleEvent);

interface Row {
  seq: number;
  actor: string;
  recordedAt: string;
  own: 0 | 1;
  npc: 0 | 1 | null;
  becameNpc: 1 | null;
  events: string;
  meta: string | null;
  turn: number | null;
}

const following = statement<[number, number, number], Row>(`
  SELECT j.seq, j.actor, j.recorded_at AS recordedAt, j.stream = j.chronicle AS own, c.npc, j.events,
    iif(j.stream = j.chronicle, j.command -> 'meta', NULL) AS meta, j.summary ->> 'turn' AS turn,
    nullif(coalesce(j.events ->> '$[0].to.npc', j.events ->> '$[1].to.npc', j.events ->> '$[0].profile.npc'), 0) AS becameNpc
  FROM journal j LEFT JOIN characters c ON c.key = j.stream
  WHERE j.chronicle = ? AND j.seq > ? ORDER BY j.seq LIMIT +?`);

const changed = statement<[number, number], { id: string }>(
  "SELECT id FROM chronicles WHERE key IN (SELECT chronicle FROM journal WHERE seq > ? AND seq <= ?)",
);

/** The chronicles that have an entry after one `seq` and up to another. */
export const chroniclesBetween = (db: Db, after: number, through: number): string[] =>
  changed(db)
    .all(after, through)
    .map(({ id }) => id);

/** The messages for the next entries after a `seq`, and how far that reached, hidden entries included. */
export const feedAfter = (
  db: Db,
  scope: Scope,
  after: number,
  limit: number,
  bytes?: number,
): { messages: FeedMessage[]; reached: number; more: boolean } => {
  const all = following(db).all(scope.key, after, limit);
  const hiddenRow = (row: Row): boolean => row.npc === 1 && !scope.npcs;
  const shown = all.filter((row) => !row.own && !hiddenRow(row)).length;
  const replayed = replaySteps(db, scope, { beyond: after }, shown);
  const taken = bytes === undefined ? { rows: [...replayed], more: false } : takeWithin(replayed, shown, bytes);
  const cut = taken.more ? taken.rows.at(-1) : undefined;
  const rows = cut ? all.filter(({ seq }) => seq <= cut.seq) : all;
  const steps = new Map(taken.rows.map((step) => [step.seq, step]));
  const messages = rows.flatMap(({ seq, actor, recordedAt, ...row }): FeedMessage[] => {
    const step = steps.get(seq);
    if (step) return [{ type: "entry", seq, step }];
    if (!row.own) return row.becameNpc ? [{ type: "refresh", seq }] : [];
    const events = parsed(ChronicleEvents, row.events).map((event) =>
      redactChronicleEvent(event, (id) => isHidden(db, scope, id)),
    );
    const meta = scope.npcs && row.meta !== null && { meta: parsed(anyObject, row.meta) };
    // The marks around an action tell a reader nothing.
    return events.length === 0 ? [] : [{ type: "chronicle", seq, actor, recordedAt, events, turn: row.turn, ...meta }];
  });
  return { messages, reached: rows.at(-1)?.seq ?? after, more: taken.more || all.length === limit };
};
