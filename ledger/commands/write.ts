import { type ChronicleRecord, endOf, startMark } from "../../domain/actions/marks.ts";
import type { ActionPlan } from "../../domain/actions/plan.ts";
import type { Character } from "../../domain/character/state.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import { type Entry, type Head, headAfter } from "../../store/entry.ts";
import { StoreError } from "../../store/log.ts";
import { chronicleStream } from "../../store/streams.ts";
import { type Done, doneAs } from "./answering.ts";
import type { LoadedCharacters } from "./loaded-characters.ts";
import { type Author, entryOf, markAuthor, type NewEntry } from "./entry.ts";
import { END_ACTION, finishAction } from "./finish.ts";
import type { Job } from "./job.ts";
import { recallAction } from "./recall.ts";
import type { Loaded } from "./repository.ts";
import { appendEntry, Stale } from "./transact.ts";

/** A plan, with all that it was decided on. */
export interface Decided {
  readonly job: Job;
  readonly command: Command;
  readonly chronicle: Loaded<Chronicle>;
  /** The chronicle was taken from memory, so the append must test it. */
  readonly unread: boolean;
  readonly cast: LoadedCharacters;
  readonly plan: ActionPlan;
}

const opening = ({ job, chronicle, plan }: Decided) => ({
  events: plan.shared ? [...plan.events, startMark(job.intent.id, plan)] : plan.events,
  session: findEvent(plan.events, "SessionStarted")?.number ?? chronicle.state.session,
});

const authorOf = ({ job, command }: Decided): Author => markAuthor(job.intent, command);

/** The marks and every step, as they will be stored. */
const entriesOf = async (decided: Decided) => {
  const { job, command, chronicle, cast, plan } = decided;
  const { characters, chronicles } = job.core;
  const stream = chronicleStream(job.chronicle);
  const { events, session } = opening(decided);
  const start = entryOf(chronicles, { stream, head: chronicle.head }, authorOf(decided), command, { events, session });
  const action = start.stamp.entry;

  const reached = new Map<string, Head>();
  const steps = [];
  for (const [step, { order, ...made }] of plan.steps.entries()) {
    const loaded = await cast.load(order.character);
    const head = reached.get(order.character) ?? loaded.head;
    const entry = entryOf(characters, { stream: cast.streamOf(order.character), head }, job.intent, order, {
      ...made,
      action,
      step,
    });
    reached.set(order.character, headAfter(entry));
    steps.push({ character: order.character, loaded, head, entry });
  }
  const closing = endOf(
    events,
    steps.map(({ entry }) => entry.stamp.entry),
  );
  const end = entryOf(chronicles, { stream, head: headAfter(start) }, job.intent, END_ACTION, {
    events: closing,
    session,
    action,
  });
  return { start, steps, end };
};

/** Refuses a plan that has an entry too large to write. */
export const mustFit = async (decided: Decided): Promise<void> => {
  // Only an action with marks can come near the limit.
  if (decided.plan.shared) await entriesOf(decided);
};

/** All in one commit, so that nothing is ever partial. */
const writeAtomically = async (decided: Decided): Promise<Done | Stale> => {
  const { job, chronicle, plan } = decided;
  const { log, characters, chronicles } = job.core;
  const { start, steps, end } = await entriesOf(decided);
  const after = (head: Head, { stored }: NewEntry<unknown>) => ({ batch: stored, follows: head.hash });
  const appends = [
    after(chronicle.head, start),
    ...steps.map(({ head, entry }) => after(head, entry)),
    after(headAfter(start), end),
  ];
  if ((await log.append(appends)) === "conflict") return new Stale("conflict");

  chronicles.appended(chronicles.advance(chronicle, start), end);
  const advanced = new Map<string, Loaded<Character>>();
  for (const { character, loaded, entry } of steps) {
    advanced.set(character, characters.advance(advanced.get(character) ?? loaded, entry));
  }
  return doneAs(plan, chronicle.state, { start, steps: steps.map(({ entry }) => entry.events) });
};

/** Past its first mark, an action can no longer say that nothing was written. */
const finishOwn = async ({ job, cast }: Decided, start: Entry<ChronicleRecord>): Promise<Done | Stale> => {
  try {
    await finishAction(job.core, job.chronicle, "sender");
    return (await recallAction(job, cast, start)) ?? new Stale("abandoned");
  } catch (error) {
    throw error instanceof StoreError && error.failure === "unavailable"
      ? new StoreError("outcome-unknown", error.message)
      : error;
  }
};

/** Writes a plan at the revisions that it was decided on. */
export const write = async (decided: Decided): Promise<Done | Stale> => {
  const { job, command, chronicle, cast, plan } = decided;
  const { log, characters, chronicles } = job.core;
  if (plan.shared && log.atomic) return writeAtomically(decided);
  // A step that could not be written would leave its action open for good.
  await mustFit(decided);

  const [only] = plan.shared ? [] : plan.steps;
  if (only) {
    const { character } = only.order;
    const { revision, hash } = chronicle.head;
    const appended = await appendEntry(
      characters,
      cast.streamOf(character),
      await cast.load(character),
      job.intent,
      only.order,
      only,
      decided.unread ? { stream: chronicleStream(job.chronicle), revision, hash } : undefined,
    );
    return appended instanceof Stale ? appended : doneAs(plan, chronicle.state, { steps: [appended.events] });
  }
  const appended = await appendEntry(
    chronicles,
    chronicleStream(job.chronicle),
    chronicle,
    authorOf(decided),
    command,
    opening(decided),
  );
  if (appended instanceof Stale) return appended;
  return plan.shared ? finishOwn(decided, appended) : doneAs(plan, chronicle.state, { start: appended, steps: [] });
};
