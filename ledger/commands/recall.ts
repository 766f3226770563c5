import * as E from "fp-ts/lib/Either.js";
import { actionAt, type ChronicleRecord, isChronicleEvent, placesOf } from "../../domain/actions/marks.ts";
import { isOrdinary } from "../../domain/actions/plan.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command, Place } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import { chargesOf, undoneInFormat1 } from "../../projections/queries/actions.ts";
import type { Entry } from "../../store/entry.ts";
import { chronicleStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import { within } from "../queries/scope.ts";
import { type Done, sealIn, type Written } from "./answering.ts";
import { type Cast, readEach } from "./cast.ts";
import type { Author } from "./entry.ts";
import type { Job } from "./job.ts";
import type { Loaded } from "./repository.ts";

// What a command did when it was first sent, read back from the log.

/** An id counts for one actor and one character, so in the chronicle's stream it is kept under the character's name. */
export const markAuthor = (author: Author, command: Command): Author =>
  "character" in command ? { ...author, id: `${String(command.character)}/${author.id}` } : author;

const writtenAt = ({ core }: Job, cast: Cast, places: readonly Place[]) =>
  readEach(places, async ({ character, entry: number }): Promise<Written & Pick<Entry, "stamp">> => {
    const { entry, state } = await core.characters.at(cast.streamOf(character), number);
    return { character, events: entry.events, after: state, stamp: entry.stamp };
  });

/** An action that is known by its entries alone. */
export const recallEntries = async (job: Job, cast: Cast, places: readonly Place[]): Promise<Done> => {
  const steps = await writtenAt(job, cast, places);
  const started = steps.at(-1)?.stamp.action;
  const [first] = places;
  const action = started === undefined && first ? actionAt(first.character, first.entry) : actionAt(null, started ?? 0);
  return { action, events: [], steps };
};

/** The action that a chronicle's entry began, once it has ended. Undefined if it was abandoned. */
export const recallAction = async (job: Job, cast: Cast, start: Entry<ChronicleRecord>): Promise<Done | undefined> => {
  const { chronicles } = job.core;
  const stream = chronicleStream(job.chronicle);
  const number = start.stamp.entry;
  const started = findEvent(start.events, "ActionStarted");
  const { entry, state } = await chronicles.at(stream, started ? number + 1 : number);
  const ended = findEvent(entry.events, "ActionEnded");
  if (ended?.outcome === "abandoned") return undefined;
  const night =
    findEvent(start.events, "NightResumed") ?? (started ? undefined : findEvent(start.events, "NightStarted"));
  // Format 1 did not list a night's charges.
  const places = night
    ? await within(job, job.chronicle, (db, scope) => chargesOf(db, scope, night.night))
    : started && ended && placesOf(started, ended);
  return {
    action: actionAt(null, number),
    events: start.events.filter(isChronicleEvent),
    chronicle: state,
    seal: sealIn(start),
    steps: await writtenAt(job, cast, places ?? []),
    reverses: started?.reverses,
  };
};

/** A move of format 1 is known by its first half alone, so it is planned again for that hit. */
export type Recalled = { readonly done: Done } | { readonly command: Command };

export const recall = async (
  job: Job,
  cast: Cast,
  chronicle: Loaded<Chronicle>,
  command: Command,
): Promise<E.Either<Failure, Recalled>> => {
  const { core, intent } = job;
  const { actor, id } = intent;
  const unseen = E.right({ command });
  const ifSame = async ({ stamp }: Pick<Entry, "stamp">, recalled: () => Promise<Recalled> | Recalled) =>
    stamp.commandDigest === intent.digest ? E.right(await recalled()) : E.left(failure("id-reused", say.idReused(id)));

  const stream = chronicleStream(job.chronicle);
  const start = isOrdinary(command)
    ? undefined
    : await core.chronicles.findCommand(stream, chronicle, actor, markAuthor(intent, command).id);
  if (start) {
    const night = findEvent(start.events, "NightStarted") ?? findEvent(start.events, "NightResumed");
    return ifSame(start, async () => {
      const isUnfinished = night !== undefined && night.night === chronicle.state.unfinishedNight?.night;
      const done = isUnfinished ? undefined : await recallAction(job, cast, start);
      return done ? { done } : { command };
    });
  }

  if (command.type === "UndoLatest") {
    const places = await within(job, job.chronicle, (db, scope) => undoneInFormat1(db, scope, actor, id));
    const steps = await writtenAt(job, cast, places);
    const own = places.filter((_, nth) => steps[nth]?.stamp.commandDigest === intent.digest);
    return own.length === 0 ? unseen : E.right({ done: await recallEntries(job, cast, own) });
  }

  const character = "character" in command ? command.character : undefined;
  if (character === undefined) return unseen;
  const entry = await core.characters.findCommand(cast.streamOf(character), await cast.load(character), actor, id);
  if (!entry) return unseen;
  return ifSame(entry, async () =>
    command.type === "MoveHit"
      ? { command: { ...command, entry: findEvent(entry.events, "EntryReverted")?.entry } }
      : { done: await recallEntries(job, cast, [{ character, entry: entry.stamp.entry }]) },
  );
};
