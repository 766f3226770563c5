import * as E from "fp-ts/lib/Either.js";
import type { Recorded } from "../character/history.ts";
import { type Character, UNREGISTERED } from "../character/state.ts";
import type { Chronicle, Sealing } from "../chronicle/chronicle.ts";
import type { EntryRef } from "../commands.ts";
import type { CharacterLineage } from "../history/character-lineage.ts";
import { type Decision, provided, type Refusal } from "../refusal.ts";
import type { Course, Spot } from "./course.ts";

// A plan is a pure function of a command and some facts. Where it lacks one it says which, and is asked again.

export interface Known {
  readonly state: Character;
  /** By number. Like the lineage, they are here only once a plan has asked for them. */
  readonly entries: ReadonlyMap<number, Recorded>;
  readonly lineage?: CharacterLineage;
  /** Their latest entry at the end of a session, by its number. */
  readonly atEndOf?: Readonly<Record<number, number>>;
}

/** An earlier action, and its entries in the order in which they were made. */
export interface EarlierAction {
  readonly action: string;
  readonly entries: readonly EntryRef[];
}

export interface Facts {
  readonly chronicle: Chronicle;
  readonly actor: string;
  /** False for a player, who may take back only what they have just done, and is held to the turns of a fight. */
  readonly mendsAny: boolean;
  /** A player's own characters. */
  readonly plays?: readonly string[];
  /** By id. */
  readonly cast: ReadonlyMap<string, Known>;
  /** The ids of all the characters, in order of registration. For an unfinished night, those registered before it. */
  readonly everyone?: readonly string[];
  /** At least how many more characters the chronicle can take. */
  readonly room?: number;
  /** The action that an undo, or a redo, would take back. */
  readonly latest?: EarlierAction | null;
  readonly sealing?: Sealing;
  /** Where a what-if as mended applies, and by id the history from there on of those whom it has asked for. */
  readonly spot?: Decision<Spot>;
  readonly courses?: ReadonlyMap<string, Decision<Course>>;
  /** The id of whoever goes by a name just now, where that name is not their id. */
  readonly goesBy?: (name: string) => string | undefined;
}

/** A character's state and, if asked for, their lineage and their entries from one number to another. */
export interface Wanted {
  readonly character: string;
  readonly lineage?: boolean;
  readonly entries?: { readonly from: number; readonly to: number };
  /** The session for `atEndOf`. */
  readonly endOf?: number;
}

export type Need =
  | { readonly need: "characters"; readonly wanted: readonly Wanted[] }
  | { readonly need: "course"; readonly character: string }
  | { readonly need: "spot" | "everyone" | "room" | "latest" | "sealing" };

export type Planned<A> = E.Either<Refusal | Need, A>;

export const isNeed = (obstacle: Refusal | Need): obstacle is Need => "need" in obstacle;

export const fact = <K extends Exclude<Need["need"], "characters" | "course">>(
  facts: Facts,
  name: K,
): Planned<NonNullable<Facts[K]> | (Facts[K] & null)> => {
  const value = facts[name];
  return value === undefined ? E.left({ need: name }) : E.right(value);
};

export const NO_ENTRIES: Known["entries"] = new Map();

export const withEntries = (known: Known, more: readonly Recorded[]): Known => ({
  ...known,
  entries: new Map([...known.entries, ...more.map((recorded) => [recorded.entry, recorded] as const)]),
});

const NOBODY: Known = { state: UNREGISTERED, entries: NO_ENTRIES };

/** Someone that `needCharacters` has vouched for. */
export const known = (facts: Facts, character: string): Known => facts.cast.get(character) ?? NOBODY;

const needs = (wanted: readonly Wanted[]): Planned<never> => E.left({ need: "characters", wanted });

/** Asks in one go for whichever of these the facts lack. */
export const needCharacters = (facts: Facts, all: readonly { readonly character: string }[]): Planned<null> => {
  const lacking = all.filter(({ character }) => !facts.cast.has(character));
  return lacking.length === 0 ? E.right(null) : needs(lacking.map(({ character }) => ({ character })));
};

export const lineageOf = (facts: Facts, character: string): Planned<CharacterLineage> => {
  const { lineage } = known(facts, character);
  return lineage ? E.right(lineage) : needs([{ character, lineage: true }]);
};

export const entryAtEnd = (facts: Facts, character: string, session: number): Planned<number> => {
  const entry = known(facts, character).atEndOf?.[session];
  return entry === undefined ? needs([{ character, endOf: session }]) : E.right(entry);
};

export const courseOf = (facts: Facts, character: string): Planned<Course> =>
  facts.courses?.get(character) ?? E.left({ need: "course", character });

/** Those that the character has, from one number to another, or else to their latest. */
export const entriesFrom = (facts: Facts, character: string, first: number, last = Infinity): Planned<Recorded[]> => {
  const { state, entries } = known(facts, character);
  const [from, to] = [Math.max(first, 1), Math.min(last, state.entry)];
  const found: Recorded[] = [];
  for (let entry = from; entry <= to; entry++) {
    const recorded = entries.get(entry);
    if (!recorded) return needs([{ character, entries: { from: entry, to } }]);
    found.push(recorded);
  }
  return provided([needCharacters(facts, [{ character }])], found);
};

export const entryAt = (facts: Facts, { character, entry }: EntryRef): Planned<Recorded | undefined> =>
  E.map(([found]: Recorded[]) => found)(entriesFrom(facts, character, entry, entry));

/** Every result, or all that they lack in one go, so that an action on thousands is not planned once for each. */
export const allOf = <A>(each: readonly Planned<A>[]): Planned<readonly A[]> => {
  const wanted = each.flatMap((planned) => (E.isLeft(planned) && "wanted" in planned.left ? planned.left.wanted : []));
  return wanted.length > 0 ? needs(wanted) : E.sequenceArray(each);
};
