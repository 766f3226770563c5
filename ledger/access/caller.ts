import * as E from "fp-ts/lib/Either.js";
import { STAKED } from "../../domain/character/state.ts";
import { statusNamed } from "../../domain/character/statuses.ts";
import { boolean, freeText, list, named, nullable, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import type { Command, GroupMember } from "../../domain/commands.ts";
import { IMPORT_PREFIX } from "../../projections/queries/imported.ts";
import { say } from "../../wording/ledger.ts";
import { inGroup } from "../../wording/rules.ts";
import type { Text } from "../../wording/text.ts";
import { type Failure, failure, Halt } from "../failure.ts";

export const callerFields = {
  /** The actor in the audit. */
  name: freeText,
  role: oneOf("owner", "storyteller", "player", "viewer"),
  /** Null for the owner, who has them all. */
  chronicle: nullable(string),
  /** A player's own. */
  characters: list(string),
  npcs: boolean,
};

export const Caller = named("Caller", shape(callerFields));
export type Caller = TypeOf<typeof Caller>;

export const OWNER: Caller = { name: "owner", role: "owner", chronicle: null, characters: [], npcs: true };

/** No chronicle has an empty id. */
export const NOBODY: Caller = { name: "", role: "viewer", chronicle: "", characters: [], npcs: false };

export const mayEnter = (caller: Caller, chronicle: string): boolean =>
  caller.chronicle === null || caller.chronicle === chronicle;

export const runsTheGame = ({ role }: Caller): boolean => role === "owner" || role === "storyteller";

export const mustBeOwner = ({ role }: Caller): void => {
  if (role !== "owner") throw new Halt("forbidden", say.ownerOnly);
};

export const mustRunTheGame = (caller: Caller): void => {
  if (!runsTheGame(caller)) throw new Halt("forbidden", say.forbidden);
};

const OWNER_COMMANDS = new Set<Command["type"]>(["CreateChronicle", "CloseChronicle", "ReopenChronicle"]);

const PLAYER_COMMANDS = new Set<Command["type"]>([
  "ApplyDamage",
  "SpendBloodToHeal",
  "SpendBlood",
  "GainBlood",
  "LoseBlood",
  "TransferBlood",
  "SpendWillpower",
  "RegainWillpower",
  "IgnorePain",
  "SetStatus",
  "RevertEntry",
]);

const barredToPlayers = (command: Command | GroupMember): Text | undefined => {
  if (command.type === "UndoLatest" && command.mine) return undefined;
  if (!PLAYER_COMMANDS.has(command.type)) return say.forbidden;
  // Whoever could pull their own stake would need no override to act.
  if (command.type === "SetStatus" && !command.on && statusNamed(command.status) === STAKED) return say.forbidden;
  return "override" in command && command.override !== undefined ? say.noOverride : undefined;
};

export const refusedInGroup = (place: number, { code, detail }: Failure): Failure => ({
  code,
  detail: inGroup(place, detail),
  place,
});

/** What the role alone settles. Whose character and whose entry it is are settled with the stream at hand. */
export const authorise = (caller: Caller, command: Command, chronicle: string): E.Either<Failure, null> => {
  if (OWNER_COMMANDS.has(command.type) && caller.role !== "owner") return E.left(failure("forbidden", say.ownerOnly));
  if (!mayEnter(caller, chronicle)) return E.left(failure("forbidden", say.forbidden));
  if (runsTheGame(caller)) return E.right(null);
  // An import would take such an entry for one of its own rows.
  if (caller.role === "player" && command.id?.startsWith(IMPORT_PREFIX))
    return E.left(failure("forbidden", say.reservedId(IMPORT_PREFIX)));
  if (caller.role === "viewer") return E.left(failure("forbidden", say.forbidden));
  const isGroup = command.type === "RecordTogether";
  for (const [at, each] of (isGroup ? command.commands : [command]).entries()) {
    const barred = barredToPlayers(each);
    if (!barred) continue;
    const refusal = failure("forbidden", barred);
    return E.left(isGroup ? refusedInGroup(at + 1, refusal) : refusal);
  }
  return E.right(null);
};
