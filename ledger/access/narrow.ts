import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { boolean, list, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { decode } from "../../domain/refusal.ts";
import { access } from "../../wording/access.ts";
import { type Refusable, refused, worded } from "../failure.ts";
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

const callerFrom = ({ name, role, chronicle = null, characters = [], npcs }: CallerRequest): Refusable<Caller> => {
  const seesNpcs = role === "viewer" ? npcs === true : role !== "player";
  const fits =
    (role === "owner") === (chronicle === null) &&
    (role === "player") === characters.length > 0 &&
    (npcs ?? seesNpcs) === seesNpcs;
  if (!fits) return refused("invalid", access.callerShape);
  return E.right({
    name,
    role,
    chronicle: chronicle && idOf(chronicle),
    characters: characters.map(idOf),
    npcs: seesNpcs,
  });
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
export const narrow = (holder: Caller, input: unknown): Refusable<Caller> =>
  pipe(
    worded(decode(CallerRequest, input)),
    E.flatMap(callerFrom),
    E.flatMap((wanted) => (covers(holder, wanted) ? E.right(frozen(wanted)) : refused("forbidden", access.wider))),
  );
