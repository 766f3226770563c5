import type { Command, GroupMember } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { characterStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { inGroup } from "../../wording/rules.ts";
import { Halt } from "../failure.ts";
import { memberOf, scopeOf, within } from "../queries/scope.ts";
import type { Cast } from "./cast.ts";
import type { Job } from "./job.ts";

// From the names in a command to ids, as far as the caller may know and touch those characters.

const idFrom = (name: string, field: string): string => {
  const id = idOf(name);
  if (id === "") throw new Halt("invalid", say.noId(name, field));
  return id;
};

/** An id is found in the log. Only another name, or a wrong one, has to wait for the views. */
const characterMeant = async (job: Job, cast: Cast, name: string): Promise<string> => {
  const id = idFrom(name, "character");
  const { entry, profile } = (await cast.load(id)).state;
  // After a rename, the old name may be another's.
  const isTheirs = name === id || idOf(profile.name) === id;
  if (entry > 0 && isTheirs && (job.caller.npcs || !profile.npc)) return id;
  const meant = await within(job, job.chronicle, (db, scope) => memberOf(db, scope, name).id);
  await cast.load(meant);
  return meant;
};

/** Short enough to leave room for a number, whatever its script. */
const STEM = 25;

/** The id made from a name or, while one who has been renamed holds that, the same with a number. */
const idForName = async ({ core, intent }: Job, cast: Cast, name: string): Promise<string> => {
  const usual = idFrom(name, "character");
  for (let id = usual, next = 2; ; id = idOf(`${Array.from(usual).slice(0, STEM).join("")}-${next++}`)) {
    const loaded = await cast.load(id);
    if (loaded.state.entry === 0 || idOf(loaded.state.profile.name) === usual) return id;
    // A retry means the character that it registered, whatever they are called by now.
    if (intent.mayBeRetry && (await core.characters.findCommand(cast.streamOf(id), loaded, intent.actor, intent.id)))
      return id;
  }
};

/** `joining` has the ids of those whom the same action has registered so far, under what they were called. */
const addressMember = async <M extends GroupMember>(
  job: Job,
  cast: Cast,
  member: M,
  joining?: Map<string, string>,
): Promise<M> => {
  const meant = (name: string) => joining?.get(idOf(name)) ?? characterMeant(job, cast, name);
  if (member.type === "RegisterCharacter") {
    const character =
      member.character === undefined ? await idForName(job, cast, member.name) : idFrom(member.character, "character");
    await cast.load(character);
    joining?.set(character, character).set(idOf(member.character ?? member.name), character);
    return { ...member, character };
  }
  const character = await meant(member.character);
  if (job.caller.role === "player" && !job.caller.characters.includes(character)) {
    throw new Halt("forbidden", say.notYourCharacter);
  }
  if ("to" in member) return { ...member, character, to: await meant(member.to) };
  return character === member.character ? member : { ...member, character };
};

/** The command with every character named by id, and those characters loaded. */
export const address = async (job: Job, cast: Cast, command: Command): Promise<Command> => {
  if (command.type === "RegisterCharacter" || "character" in command) return addressMember(job, cast, command);
  if (command.type === "StartNight" && command.except) {
    const except: string[] = [];
    for (const name of new Set(command.except)) except.push(await characterMeant(job, cast, name));
    return { ...command, except };
  }
  if (command.type !== "RecordTogether") return command;
  const joining = new Map<string, string>();
  const commands: GroupMember[] = [];
  for (const [at, member] of command.commands.entries()) {
    const placed = (error: unknown): never => {
      throw error instanceof Halt
        ? new Halt(error.failure.code, inGroup(at + 1, error.failure.detail), { place: at + 1 })
        : error;
    };
    commands.push(await addressMember(job, cast, member, joining).catch(placed));
  }
  return { ...command, commands };
};

/** Whom an attacker's name means to this caller, unless it is their id. It never waits: the audit falls back on the name. */
export const goesBy = ({ core, caller, chronicle }: Job, name: string): string | undefined => {
  const id = idOf(name);
  const holder = core.characters.cached(characterStream(chronicle, id));
  if (holder && idOf(holder.state.profile.name) === id) return undefined;
  const meant = core.views.peek((db) => findMember(db, scopeOf(db, caller, chronicle), name)?.id);
  return meant === id ? undefined : meant;
};
