import { boolean, list, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { access } from "../../wording/access.ts";
import { decoded, Halt } from "../failure.ts";
import { type Caller, callerFields, OWNER, runsTheGame } from "./caller.ts";

const CallerRequest = shape(
  { name: Name, role: callerFields.role },
  {
    chronicle: nullable(Name),
    /** A player's own, by id. */
    characters: list(Name),
    npcs: boolean,
    // A listed or a newly issued token is a caller too. These three are ignored.
    id: string,
    issuedAt: string,
    token: string,
  },
);
export type CallerRequest = Omit<TypeOf<typeof CallerRequest>, "id" | "issuedAt" | "token">;

/** Frozen, because a ledger shows its caller and goes on trusting it. */
export const frozen = (caller: Caller): Caller =>
  Object.freeze({ ...caller, characters: Object.freeze([...caller.characters]) });

const callerFrom = (input: unknown): Caller => {
  const { name, role, chronicle = null, characters = [], npcs } = decoded(CallerRequest, input);
  const seesNpcs = role === "viewer" ? npcs === true : role !== "player";
  const fits =
    (role === "owner") === (chronicle === null) &&
    (role === "player") === characters.length > 0 &&
    (npcs ?? seesNpcs) === seesNpcs;
  if (!fits) throw new Halt("invalid", access.callerShape);
  return { name, role, chronicle: chronicle && idOf(chronicle), characters: characters.map(idOf), npcs: seesNpcs };
};

const RANK: Readonly<Record<Caller["role"], number>> = { viewer: 0, player: 1, storyteller: 2, owner: 3 };

/** A name is a right too: it is the actor in the audit, and it says which entries a player may revert. */
const mayName = (holder: Caller, name: string): boolean =>
  name === holder.name || (runsTheGame(holder) && normalise(name.trim()) !== OWNER.name);

const covers = (holder: Caller, wanted: Caller): boolean =>
  holder.role === "owner" ||
  (RANK[wanted.role] <= RANK[holder.role] &&
    wanted.chronicle === holder.chronicle &&
    (holder.npcs || !wanted.npcs) &&
    (runsTheGame(holder) || wanted.characters.every((id) => holder.characters.includes(id))) &&
    mayName(holder, wanted.name));

/** The caller that `input` describes, provided that it may do nothing that `holder` may not. */
export const narrow = (holder: Caller, input: unknown): Caller => {
  const wanted = callerFrom(input);
  if (!covers(holder, wanted)) throw new Halt("forbidden", access.wider);
  return frozen(wanted);
};
