import * as E from "fp-ts/lib/Either.js";
import { actionAt, type ChronicleRecord, isChronicleEvent, placesOf } from "../../domain/actions/marks.ts";
import { isOrdinary } from "../../domain/actions/plan.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command, EntryRef } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Entry } from "../../store/entry.ts";
import { chronicleStream } from "../../store/streams.ts";
import { isStandIn } from "../../store/texts.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import { type Done, sealIn, type Written } from "./answering.ts";
import { type LoadedCharacters, readEach } from "./loaded-characters.ts";
import { noteTold } from "./cut-off.ts";
import { markAuthor } from "./entry.ts";
import type { Job } from "./job.ts";
import type { Loaded } from "./repository.ts";

// What a command did when it was first sent, read back from the log.

const writtenAt = ({ core }: Job, cast: LoadedCharacters, places: readonly EntryRef[]) =>
  readEach(places, async ({ character, entry: number }): Promise<Written> => {
    const { entry, state } = await core.characters.at(cast.streamOf(character), number);
    return { character, events: entry.events, after: state };
  });

/** The action that a chronicle's entry began, once it has ended. Undefined if it was abandoned. */
export const recallAction = async (
  job: Job,
  cast: LoadedCharacters,
  start: Entry<ChronicleRecord>,
): Promise<Done | undefined> => {
  const { chronicles } = job.core;
  const stream = chronicleStream(job.chronicle);
  const number = start.stamp.entry;
  const started = findEvent(start.events, "ActionStarted");
  const { entry, state } = await chronicles.at(stream, started ? number + 1 : number);
  const ended = findEvent(entry.events, "ActionEnded");
  if (ended?.outcome === "abandoned") return undefined;
  // If this fails, the next action like it is only refused once for nothing.
  if (ended?.cutOff && chronicles.cached(stream)?.state.cutOff === number)
    await noteTold(job, number).catch(() => undefined);
  return {
    action: actionAt(null, number),
    events: start.events.filter(isChronicleEvent),
    chronicle: state,
    seal: sealIn(start),
    steps: await writtenAt(job, cast, started && ended ? placesOf(started, ended) : []),
    reverses: started?.reverses,
  };
};

/** Undefined if the command has not been recorded. */
export const recall = async (
  job: Job,
  cast: LoadedCharacters,
  chronicle: Loaded<Chronicle>,
  command: Command,
): Promise<E.Either<Failure, Done | undefined>> => {
  const { commandIds, chronicles } = job.core;
  const { id, digest } = job.intent;
  // An erasure takes the digest too. The id is then taken at its word, so that a retry never brings the text back.
  const ifSame = async ({ stamp }: Entry, done: () => Promise<Done | undefined>) =>
    stamp.commandDigest === digest || isStandIn(stamp.commandDigest)
      ? E.right(await done())
      : E.left(failure("id-reused", say.idReused(id)));

  const start = isOrdinary(command)
    ? undefined
    : await commandIds.find(chronicleStream(job.chronicle), chronicle, markAuthor(job.intent, command));
  if (start) return ifSame(start, () => recallAction(job, cast, chronicles.decoded(start)));

  const character = "character" in command ? command.character : undefined;
  if (character === undefined) return E.right(undefined);
  const found = await commandIds.find(cast.streamOf(character), await cast.load(character), job.intent);
  if (!found) return E.right(undefined);
  const { entry } = found.stamp;
  return ifSame(found, async () => ({
    action: actionAt(character, entry),
    events: [],
    steps: await writtenAt(job, cast, [{ character, entry }]),
  }));
};
