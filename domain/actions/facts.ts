import * as E from "fp-ts/lib/Either.js";
import { Fates, type History, type Past } from "../character/history.ts";
import { type Character, UNREGISTERED } from "../character/state.ts";
import type { Chronicle, Sealing } from "../chronicle/chronicle.ts";
import type { Place } from "../commands.ts";
import type { Refusal } from "../refusal.ts";

// A plan is a pure function of a command and some facts. Where it lacks one it says which, and is asked again.

export interface Known {
  readonly state: Character;
  /** As far back as a plan has asked for. */
  readonly history: History;
}

/** An earlier action, and its entries in the order in which they were made. */
export interface EarlierAction {
  readonly action: string;
  readonly entries: readonly Place[];
}

export interface Facts {
  readonly chronicle: Chronicle;
  readonly actor: string;
  /** False for a player, who may take back only their own latest entry. */
  readonly mendsAny: boolean;
  /** By id. */
  readonly cast: ReadonlyMap<string, Known>;
  /** The ids of all the characters, in order of registration. For an unfinished night, those registered before it. */
  readonly everyone?: readonly string[];
  /** At least how many more characters the chronicle can take. */
  readonly room?: number;
  /** The action that an undo, or a redo, would take back. */
  readonly latest?: EarlierAction | null;
  readonly sealing?: Sealing;
  /** The id of whoever goes by a name just now, where that name is not their id. */
  readonly goesBy?: (name: string) => string | undefined;
}

/** A character's state and, given `from`, their history from that entry on. */
export interface Reach {
  readonly character: string;
  readonly from?: number;
}

export type Need =
  | { readonly need: "characters"; readonly wanted: readonly Reach[] }
  | { readonly need: "everyone" | "room" | "latest" | "sealing" };

export type Planned<A> = E.Either<Refusal | Need, A>;

export const isNeed = (obstacle: Refusal | Need): obstacle is Need => "need" in obstacle;

export const fact = <K extends Exclude<Need["need"], "characters">>(
  facts: Facts,
  name: K,
): Planned<NonNullable<Facts[K]> | (Facts[K] & null)> => {
  const value = facts[name];
  return value === undefined ? E.left({ need: name }) : E.right(value);
};

const NOBODY: Known = { state: UNREGISTERED, history: [] };

/** Someone that `needCharacters` has vouched for. */
export const known = (facts: Facts, character: string): Known => facts.cast.get(character) ?? NOBODY;

const oldestKnown = ({ state, history }: Known): number => history[0]?.entry ?? state.entry + 1;

/** Asks in one go for whichever of these the facts lack. */
export const needCharacters = (facts: Facts, all: readonly Reach[]): Planned<null> => {
  const wanted = all.filter(({ character, from = Infinity }) => {
    const found = facts.cast.get(character);
    return !found || Math.max(from, 1) < oldestKnown(found);
  });
  return wanted.length === 0 ? E.right(null) : E.left({ need: "characters", wanted });
};

/** An entry and what became of it. Undefined if the character has no such entry. */
export const pastAt = (facts: Facts, { character, entry }: Place): Planned<Past | undefined> =>
  E.map(() => new Fates(known(facts, character).history).of(entry))(
    needCharacters(facts, [{ character, from: entry }]),
  );

const FIRST_LOOK = 8;

/** Looks through a character's history, ever further back. Undefined if the whole of it has no such entry. */
export const search = (
  facts: Facts,
  character: string,
  find: (fates: Fates) => Past | undefined,
): Planned<Past | undefined> => {
  const who = known(facts, character);
  const found = find(new Fates(who.history));
  const from = oldestKnown(who) - Math.max(FIRST_LOOK, who.history.length);
  return found ? E.right(found) : E.as(needCharacters(facts, [{ character, from }]), undefined);
};
