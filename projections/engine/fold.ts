import { LRUCache } from "lru-cache";
import { ChronicleRecord } from "../../domain/actions/marks.ts";
import { applyEntry, Character, UNREGISTERED } from "../../domain/character/state.ts";
import { applyChronicleEntry, Chronicle, UNCREATED } from "../../domain/chronicle/chronicle.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { assertEvents, entriesIn, type Entry } from "../../store/entry.ts";
import { type LoggedEvent, unreadable } from "../../store/log.ts";
import { chronicleStream, ownerOf } from "../../store/streams.ts";
import { saveSnapshot, snapshotOf } from "../streams.ts";
import type { CharacterStep, Projection } from "./projection.ts";
import type { Db } from "./sql.ts";

const CACHED_CHARACTERS = 20_000;

/** Numbers an entry. A fold of only part of the log cannot simply count. */
export type SeqOf = (entry: Entry, previous: number) => number;

interface Folded<State> {
  /** A stream's key is the `seq` of its first entry. */
  readonly key: number;
  revision: number;
  state: State;
}

const resume = <State>(
  db: Db,
  stream: string,
  codec: { is: (value: unknown) => value is State },
): Folded<State> | undefined => {
  const snapshot = snapshotOf(db, stream, codec);
  return snapshot && { key: snapshot.key, revision: snapshot.head.revision, state: snapshot.state };
};

const advance = <State>(folded: Folded<State>, entry: Entry, state: State): void => {
  if (entry.last.revision - entry.stored.length !== folded.revision) {
    throw unreadable(entry.last, "does not follow the event before it");
  }
  folded.revision = entry.last.revision;
  folded.state = state;
};

/** Folds each entry once and shows it to every projection. Valid only while no one else has written the views. */
export class Fold {
  readonly #projections: readonly Projection[];
  readonly #characters = new LRUCache<string, Folded<Character> & { chronicle: number }>({ max: CACHED_CHARACTERS });

  readonly #seqOf: SeqOf;

  constructor(projections: readonly Projection[], seqOf: SeqOf = (_, previous) => previous + 1) {
    this.#seqOf = seqOf;
    this.#projections = projections;
  }

  /** Projects a page's whole entries, fewer than the cache holds, inside the caller's transaction. */
  apply(db: Db, page: readonly LoggedEvent[], lastSeq: number): { seq: number; last: LoggedEvent | undefined } {
    let seq = lastSeq;
    let last: LoggedEvent | undefined;
    const touched = new Map<number, { step: CharacterStep; steps: CharacterStep[] }>();
    for (const entry of entriesIn(page)) {
      last = entry.last;
      const owner = ownerOf(entry.last.stream);
      if (owner === null) {
        for (const projection of this.#projections) projection.onHousekeeping?.(db, entry);
      } else if (owner.character === null) {
        this.#onChronicle(db, (seq = this.#seqOf(entry, seq)), owner.chronicle, entry);
      } else {
        const step = this.#onCharacter(db, (seq = this.#seqOf(entry, seq)), owner.chronicle, owner.character, entry);
        const steps = touched.get(step.stream)?.steps ?? [];
        steps.push(step);
        touched.set(step.stream, { step, steps });
      }
    }
    for (const { step, steps } of touched.values()) {
      saveSnapshot(db, step.stream, step.entry, step.after);
      for (const projection of this.#projections) projection.onSettled?.(db, step, steps);
    }
    return { seq, last };
  }

  #onChronicle(db: Db, seq: number, id: string, entry: Entry): void {
    assertEvents(entry, ChronicleRecord.is);
    const folded = resume(db, entry.last.stream, Chronicle) ?? { key: seq, revision: -1, state: UNCREATED };
    const { key, state: before } = folded;
    const after = applyChronicleEntry(before, entry.events);
    advance(folded, entry, after);
    saveSnapshot(db, key, entry, after);
    const step = { seq, stream: key, chronicle: key, id, entry, before, after };
    for (const projection of this.#projections) projection.onChronicle?.(db, step);
  }

  #onCharacter(db: Db, seq: number, chronicleId: string, id: string, entry: Entry): CharacterStep {
    assertEvents(entry, CharacterEvent.is);
    const { stream } = entry.last;
    let folded = this.#characters.get(stream);
    if (!folded) {
      const chronicle = snapshotOf(db, chronicleStream(chronicleId), Chronicle)?.key;
      if (chronicle === undefined) throw unreadable(entry.last, "belongs to a chronicle that the log lacks");
      folded = { chronicle, ...(resume(db, stream, Character) ?? { key: seq, revision: -1, state: UNREGISTERED }) };
      this.#characters.set(stream, folded);
    }
    const { key, chronicle, state: before } = folded;
    const after = applyEntry(before, entry.events);
    advance(folded, entry, after);
    const step = { seq, stream: key, chronicle, id, entry, before, after };
    for (const projection of this.#projections) projection.onCharacter?.(db, step);
    return step;
  }
}
