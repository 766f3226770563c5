import { setImmediate as breathe } from "node:timers/promises";
import { boolean, integer, list, named, shape, string, type TypeOf } from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { actionsAfter, type EndedAction, lastBookmark, seqsBetween } from "../../projections/queries/ended-actions.ts";
import { feedAfter, type FeedMessage } from "../../projections/queries/feed.ts";
import { ReplayStep } from "../../projections/queries/replay.ts";
import { type Context, scopeOf } from "../queries/scope.ts";
import { checkpointOf, seqOfCheckpoint } from "./checkpoint.ts";

/** How many entries are read before a command gets its turn. */
const SLICE = 100;

export const Action = named(
  "Action",
  shape({
    chronicle: string,
    action: string,
    /** The command. */
    type: string,
    actor: string,
    recordedAt: string,
    /** Of its last entry. */
    seq: integer,
    /** Resumes just after this action. */
    checkpoint: string,
    /** It stopped half-way on EventStoreDB. `entries` has the steps that were written, and then their reversals. */
    abandoned: boolean,
    entries: list(ReplayStep),
    events: list(ChronicleEvent),
    /** Someone is out of this subscriber's sight, and must not be named: read the table again. */
    refresh: boolean,
  }),
);
export type Action = TypeOf<typeof Action>;

export interface Batch {
  /** There was no checkpoint, or the log no longer holds it. Drop all that was made from earlier batches. */
  readonly reset: boolean;
  readonly actions: readonly Action[];
  /** Resumes just after this batch. */
  readonly checkpoint: string;
}

/** So many entries of a chronicle, after a `seq`. */
interface Run {
  readonly chronicle: string;
  readonly after: number;
  readonly count: number;
}

/** The runs that cover these actions' entries, none longer than a slice. */
const runsOf = (db: Db, actions: readonly EndedAction[]): Run[] => {
  const spans = new Map<string, [first: number, last: number]>();
  for (const { chronicle, seq, seqs } of actions) {
    spans.set(chronicle, [Math.min(seqs[0] ?? seq, spans.get(chronicle)?.[0] ?? seq), seq]);
  }
  return [...spans].flatMap(([chronicle, span]) =>
    seqsBetween(db, chronicle, ...span).flatMap((seq, nth, all) =>
      nth % SLICE === 0 ? [{ chronicle, after: seq - 1, count: Math.min(SLICE, all.length - nth) }] : [],
    ),
  );
};

/** What the feed would tell this caller of those entries, by `seq`. Undefined if the log was replaced meanwhile. */
const messagesOf = async ({ core, caller }: Context, runs: readonly Run[], checkpoint: string) => {
  const messages = new Map<number, FeedMessage>();
  for (let done = 0; done < runs.length;) {
    await breathe();
    const slice = await core.views.read((db) => {
      if (seqOfCheckpoint(db, checkpoint) === undefined) return undefined;
      let entries = 0;
      return runs
        .slice(done)
        .filter(({ count }) => (entries += count) <= SLICE)
        .map(({ chronicle, after, count }) => feedAfter(db, scopeOf(db, caller, chronicle), after, count).messages);
    });
    if (!slice) return undefined;
    for (const message of slice.flat()) messages.set(message.seq, message);
    done += slice.length;
  }
  return messages;
};

/** Nothing, if the caller may see no part of it. */
const actionOf = (ended: EndedAction, messages: ReadonlyMap<number, FeedMessage>): Action[] => {
  const { chronicle, id, type, actor, recordedAt, seq, abandoned, seqs } = ended;
  const told = seqs.flatMap((each) => messages.get(each) ?? []);
  if (told.length === 0) return [];
  const entries = told.flatMap((message) => (message.type === "entry" ? [message.step] : []));
  const events = told.flatMap((message) => (message.type === "chronicle" ? message.events : []));
  const refresh = told.some((message) => message.type === "refresh");
  const action = id ?? entries[0]?.action ?? `seq:${seq}`;
  const checkpoint = checkpointOf(ended);
  return [{ chronicle, action, type, actor, recordedAt, seq, checkpoint, abandoned, entries, events, refresh }];
};

/** The batch that follows a checkpoint. `head` is where the log ended as it was read. */
export const batchAfter = async (
  context: Context,
  given: string | null,
  from: "start" | "now",
): Promise<{ batch: Batch; head: number; more: boolean }> => {
  const { actions, runs, reset, checkpoint, head, more } = await context.core.views.read((db, { seq }) => {
    const kept = seqOfCheckpoint(db, given);
    const start = from === "now" ? lastBookmark(db) : undefined;
    const found = actionsAfter(db, context.caller.chronicle, kept ?? start?.seq ?? 0, SLICE);
    const stays = kept === undefined || given === null ? checkpointOf(start) : given;
    return {
      ...found,
      runs: runsOf(db, found.actions),
      reset: kept === undefined,
      checkpoint: found.reached ? checkpointOf(found.reached) : stays,
      head: seq,
    };
  });
  const messages = await messagesOf(context, runs, checkpoint);
  if (!messages) return batchAfter(context, given, from);
  return { batch: { reset, checkpoint, actions: actions.flatMap((each) => actionOf(each, messages)) }, head, more };
};
