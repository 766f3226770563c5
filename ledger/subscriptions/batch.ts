import { boolean, integer, list, named, shape, string, type TypeOf } from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { actionsEndingAfter, type EndedAction, lastBookmark } from "../../projections/queries/ended-actions.ts";
import { type FeedMessage, messagesAt } from "../../projections/queries/feed.ts";
import { ReplayStep } from "../../projections/queries/replay.ts";
import { breathe } from "../../store/timers.ts";
import { type Context, scopeOf } from "../queries/scope.ts";
import { checkpointOf, placeOf, seqOfCheckpoint, stamperOf } from "./checkpoint.ts";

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
    /** Someone is out of this subscriber's sight, or looks different in rough sight: read the table again. */
    refresh: boolean,
  }),
);
export type Action = TypeOf<typeof Action>;

export interface Batch {
  /** There was no checkpoint, or it no longer holds. Drop all that was made from earlier batches. */
  readonly reset: boolean;
  /** The reset is because someone has come into this subscriber's sight, or left it. The log is as it was. */
  readonly sightChanged: boolean;
  readonly actions: readonly Action[];
  /** Resumes just after this batch. */
  readonly checkpoint: string;
}

/** What the feed would tell this caller of those actions' entries, by `seq`. Undefined if the checkpoint has lapsed meanwhile. */
const messagesOf = async ({ core, caller }: Context, actions: readonly EndedAction[], checkpoint: string) => {
  const messages = new Map<number, FeedMessage>();
  const entries = actions.flatMap(({ chronicle, seqs }) => seqs.map((seq) => ({ chronicle, seq })));
  for (let done = 0; done < entries.length; done += SLICE) {
    await breathe();
    const slice = entries.slice(done, done + SLICE);
    const told = await core.views.read((db) => {
      if (seqOfCheckpoint(db, checkpoint) === undefined || stamperOf(db, caller)(checkpoint) !== checkpoint)
        return undefined;
      return [...new Set(slice.map(({ chronicle }) => chronicle))].flatMap((id) => {
        const seqs = slice.filter(({ chronicle }) => chronicle === id).map(({ seq }) => seq);
        return [...messagesAt(db, scopeOf(db, caller, id), seqs)];
      });
    });
    if (!told) return undefined;
    for (const message of told) messages.set(message.seq, message);
  }
  return messages;
};

/** An action is the same whenever it is read, so it tells nothing of what came later. */
const asItWas = ({ withheld, ...step }: ReplayStep): ReplayStep => ({
  ...step,
  name: step.after.name,
  revertedBy: null,
});

/** Nothing, if the caller may see no part of it. */
const actionOf = (
  ended: EndedAction & { checkpoint: string },
  messages: ReadonlyMap<number, FeedMessage>,
): Action[] => {
  const { chronicle, id, type, actor, recordedAt, seq, abandoned, seqs, checkpoint } = ended;
  const told = seqs.flatMap((each) => messages.get(each) ?? []);
  if (told.length === 0) return [];
  const entries = told.flatMap((message) => (message.type === "entry" ? [asItWas(message.step)] : []));
  const events = told.flatMap((message) => (message.type === "chronicle" ? message.events : []));
  const refresh = told.some((message) => message.type === "refresh");
  // An action that is named for an entry may be so named only to those who see that entry's character.
  const action = entries[0]?.action ?? (id.includes("#") ? `seq:${seq}` : id);
  return [{ chronicle, action, type, actor, recordedAt, seq, checkpoint, abandoned, entries, events, refresh }];
};

/** The batch that follows a checkpoint. `head` is where the log ended as it was read. */
export const batchAfter = async (
  context: Context,
  given: string | null,
  from: "start" | "now",
): Promise<{ batch: Batch; head: number; more: boolean }> => {
  const { core, caller } = context;
  const { actions, head, more, ...batch } = await core.views.read((db, { seq }) => {
    const stamp = stamperOf(db, caller);
    const kept = seqOfCheckpoint(db, given);
    const held = kept === undefined ? null : given;
    const sightChanged = held !== null && held !== placeOf(held) && held !== stamp(held);
    const told = { reset: held === null || sightChanged, sightChanged, head: seq };
    // One who follows from now wants no history, and must miss nothing: they go on from where they were.
    if (sightChanged && from === "now") return { ...told, actions: [], checkpoint: stamp(held), more: true };
    const start = held !== null && !sightChanged ? held : checkpointOf(from === "now" ? lastBookmark(db) : undefined);
    const { actions, reached, more } = actionsEndingAfter(db, caller.chronicle, Number.parseInt(start), SLICE);
    return {
      ...told,
      actions: actions.map((each) => ({ ...each, checkpoint: stamp(checkpointOf(each)) })),
      checkpoint: stamp(reached ? checkpointOf(reached) : start),
      more,
    };
  });
  const messages = await messagesOf(context, actions, batch.checkpoint);
  if (!messages) return batchAfter(context, given, from);
  return { batch: { ...batch, actions: actions.flatMap((each) => actionOf(each, messages)) }, head, more };
};
