import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { Character } from "../../domain/character/state.ts";
import type { Command, CommandOf, GroupMember } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { byName } from "../../projections/sight/characters.ts";
import { characterStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { refusedInGroup } from "../access/caller.ts";
import { type Failure, failure, failureOf } from "../failure.ts";
import { memberOf, scopeOf, within } from "../queries/scope.ts";
import type { LoadedCharacters } from "./loaded-characters.ts";
import type { Job } from "./job.ts";

// From the names in a command to ids, as far as the caller may know and touch those characters.

type Found<A> = E.Either<Failure, A>;

const idFrom = (name: string): Found<string> => {
  const id = idOf(name);
  return id === "" ? E.left(failure("invalid", say.noId(name, "character"))) : E.right(id);
};

/** Whether a name means the character whose id it gives. After a rename, the old name may be another's. */
export const isCalled = ({ entry, profile }: Character, id: string, name: string): boolean =>
  entry > 0 && [name, idOf(profile.name)].includes(id);

/** An id is found in the log. Only another name, or a wrong one, has to wait for the views. */
const characterMeant = async (job: Job, cast: LoadedCharacters, name: string): Promise<Found<string>> => {
  const id = idFrom(name);
  if (E.isLeft(id)) return id;
  const { state } = await cast.load(id.right);
  if (isCalled(state, id.right, name) && (job.caller.npcs || !state.profile.npc)) return id;
  const meant = await within(job, job.chronicle, (db, scope) => memberOf(db, byName(scope), name).id).then(
    E.right<Failure, string>,
    (error: unknown) => E.left(failureOf(error)),
  );
  if (E.isRight(meant)) await cast.load(meant.right);
  return meant;
};

/** Short enough to leave room for a number, whatever its script. */
const STEM = 25;

/** The id made from a name or, while one who has been renamed holds that, the same with a number. */
const idForName = async ({ core, intent }: Job, cast: LoadedCharacters, usual: string): Promise<string> => {
  for (let id = usual, next = 2; ; id = idOf(`${Array.from(usual).slice(0, STEM).join("")}-${next++}`)) {
    const loaded = await cast.load(id);
    if (loaded.state.entry === 0 || idOf(loaded.state.profile.name) === usual) return id;
    // A retry means the character that it registered, whatever they are called by now.
    if (intent.mayBeRetry && (await core.commandIds.find(cast.streamOf(id), loaded, intent))) return id;
  }
};

/** `joining` has the ids of those whom the same action has registered so far, under what they were called. */
const addressMember = async <M extends GroupMember>(
  job: Job,
  cast: LoadedCharacters,
  member: M,
  joining?: Map<string, string>,
): Promise<Found<M>> => {
  const meant = (name: string) => {
    const joined = joining?.get(idOf(name));
    return joined === undefined ? characterMeant(job, cast, name) : E.right(joined);
  };
  if (member.type === "RegisterCharacter") {
    const id = idFrom(member.character ?? member.name);
    if (E.isLeft(id)) return id;
    const character = member.character === undefined ? await idForName(job, cast, id.right) : id.right;
    await cast.load(character);
    joining?.set(character, character).set(id.right, character);
    return E.right({ ...member, character });
  }
  const found = await meant(member.character);
  if (E.isLeft(found)) return found;
  const character = found.right;
  if (job.caller.role === "player" && !job.caller.characters.includes(character)) {
    return E.left(failure("forbidden", say.notYourCharacter));
  }
  if ("to" in member) return E.map((to) => ({ ...member, character, to }))(await meant(member.to));
  return E.right(character === member.character ? member : { ...member, character });
};

const addressRetcon = async (
  job: Job,
  cast: LoadedCharacters,
  retcon: CommandOf<"Retcon">,
): Promise<Found<Command>> => {
  const found = await characterMeant(job, cast, retcon.character);
  if (E.isLeft(found)) return found;
  const [command, supposed] = [{ ...retcon, character: found.right }, retcon.with];
  if (supposed?.type !== "TransferBlood" || supposed.to === undefined) return E.right(command);
  return E.map((to: string) => ({ ...command, with: { ...supposed, to } }))(
    await characterMeant(job, cast, supposed.to),
  );
};

/** One after another, up to the first refusal. */
const inTurn = async <A, B>(
  items: readonly A[],
  find: (item: A, at: number) => Promise<Found<B>>,
): Promise<Found<B[]>> => {
  const all: B[] = [];
  for (const [at, item] of items.entries()) {
    const found = await find(item, at);
    if (E.isLeft(found)) return found;
    all.push(found.right);
  }
  return E.right(all);
};

/** The command with every character named by id, and those characters loaded. */
export const address = async (job: Job, cast: LoadedCharacters, command: Command): Promise<Found<Command>> => {
  if (command.type === "Retcon") return addressRetcon(job, cast, command);
  if (command.type === "RegisterCharacter" || "character" in command) return addressMember(job, cast, command);
  if (command.type === "StartNight" && command.except) {
    const found = await inTurn([...new Set(command.except)], (name) => characterMeant(job, cast, name));
    return pipe(
      found,
      E.map((except) => ({ ...command, except })),
    );
  }
  if (command.type !== "RecordTogether") return E.right(command);
  const joining = new Map<string, string>();
  const found = await inTurn(command.commands, async (member, at) =>
    pipe(
      await addressMember(job, cast, member, joining),
      E.mapLeft((refusal) => refusedInGroup(at + 1, refusal)),
    ),
  );
  return pipe(
    found,
    E.map((commands) => ({ ...command, commands })),
  );
};

/** Whom an attacker's name means to this caller, unless it is their id. It never waits: the audit falls back on the name. */
export const goesBy = ({ core, caller, chronicle }: Job, name: string): string | undefined => {
  const id = idOf(name);
  const holder = core.characters.cached(characterStream(chronicle, id));
  if (holder && idOf(holder.state.profile.name) === id) return undefined;
  const meant = core.views.peek((db) => findMember(db, byName(scopeOf(db, caller, chronicle)), name)?.id);
  return meant === id ? undefined : meant;
};
