import type { ChronicleRecord } from "../../domain/actions/marks.ts";
import type { Character } from "../../domain/character/state.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import type { Action } from "../../domain/history/actions.ts";
import type { EntryEffects } from "../../domain/history/effects.ts";
import type { Entry } from "../../store/entry.ts";
import type { Owner } from "../../store/streams.ts";
import type { Db } from "./sql.ts";

/** One entry, with the state of its stream on either side. */
interface FoldStep<State, Event> {
  /** The entry's place among all entries, from 1. Every server on one log counts alike. */
  readonly seq: number;
  /** The views' own keys for the entry's stream and for its chronicle's stream. */
  readonly stream: number;
  readonly chronicle: number;
  /** The character's id, or the chronicle's. */
  readonly id: string;
  readonly entry: Entry<Event>;
  /** The action that it is part of, as far as that has got, and the actions of several entries that it changed. */
  readonly action: Action;
  readonly changedActions: readonly Action[];
  readonly before: State;
  readonly after: State;
}

export type CharacterStep = FoldStep<Character, CharacterEvent> & {
  readonly effects: EntryEffects;
  /** The chronicle's turn marker, where the log has this entry. */
  readonly marker: number | undefined;
};
export type ChronicleStep = FoldStep<Chronicle, ChronicleRecord>;

/**
 * A fold from the log into tables of its own. It may read those of the projections before it, and writes no other's.
 * Its rows may depend on the log alone, never on how that was paged.
 */
export interface Projection {
  readonly name: string;
  /** Raise it with any change to the tables or the fold, and the views rebuild themselves. */
  readonly version: number;
  readonly tables?: string;
  /** What a rebuild creates last: indexes, which is faster, and public views. The fold must not need them. */
  readonly afterwards?: string;
  readonly onCharacter?: (db: Db, step: CharacterStep) => void;
  readonly onChronicle?: (db: Db, step: ChronicleStep) => void;
  /** Once in each transaction, with the last step of every character that it touched, and all their steps in it. */
  readonly onSettled?: (db: Db, step: CharacterStep, steps: readonly CharacterStep[]) => void;
  /** Once in each transaction, with every character's step in it, in order. */
  readonly onSteps?: (db: Db, steps: readonly CharacterStep[]) => void;
  /** For a stream that is passed over from this entry on, since its chain is broken. */
  readonly onBroken?: (db: Db, stream: string, owner: Owner, entry: number) => void;
  readonly onHousekeeping?: (db: Db, entry: Entry) => void;
}
