import type { Command, Member } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { say } from "../../wording/ledger.ts";
import { inGroup } from "../../wording/rules.ts";
import { Halt } from "../failure.ts";
import { memberOf, within } from "../queries/scope.ts";
import type { Cast } from "./cast.ts";
import type { Job } from "./job.ts";

// From the names in a command to ids, as far as the caller may know and touch those characters.

export const idFrom = (name: string, field: string): string => {
  const id = idOf(name);
  if (id === "") throw new Halt("invalid", say.noId(name, field));
  return id;
};

/** An id is found in the log. Only another name, or a wrong one, has to wait for the views. */
const characterMeant = async (job: Job, cast: Cast, name: string): Promise<string> => {
  const isVisible = async (id: string): Promise<boolean> => {
    const { state } = await cast.load(id);
    return state.entry > 0 && (job.caller.npcs || !state.profile.npc);
  };
  const id = idFrom(name, "character");
  if (await isVisible(id)) return id;
  const meant = await within(job, job.chronicle, (db, scope) => memberOf(db, scope, name).id);
  await cast.load(meant);
  return meant;
};

/** `joining` are those whom the same action has registered so far. */
const addressMember = async <M extends Member>(job: Job, cast: Cast, member: M, joining?: Set<string>): Promise<M> => {
  const meant = (name: string) => (joining?.has(idOf(name)) ? idOf(name) : characterMeant(job, cast, name));
  if (member.type === "RegisterCharacter") {
    const character = idFrom(member.character ?? member.name, "character");
    await cast.load(character);
    joining?.add(character);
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
  const joining = new Set<string>();
  const commands: Member[] = [];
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
