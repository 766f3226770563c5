import { LRUCache } from "lru-cache";
import { ChronicleRecord } from "../../domain/actions/marks.ts";
import { applyEntry, Character, UNREGISTERED } from "../../domain/character/state.ts";
import { applyChronicleEntry, Chronicle, UNCREATED } from "../../domain/chronicle/chronicle.ts";
import type { Codec } from "../../domain/codec.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { type Action, assemble } from "../../domain/history/actions.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { numberIn } from "../../store/chain.ts";
import { assertEvents, entriesIn, type Entry } from "../../store/entry.ts";
import { type LoggedEvent, unreadable } from "../../store/log.ts";
import { chronicleStream, ownerOf } from "../../store/streams.ts";
import { waitingActions } from "../actions.ts";
import { headOf, saveSnapshot, snapshotOf } from "../streams.ts";
import { chainChecker } from "./chains.ts";
import { dropWaitingRows, writeWaitingRows } from "./inserter.ts";
import type { CharacterStep, Projection } from "./projection.ts";
import type { Db } from "./sql.ts";

/** By size, since `max` would make room for them all at once, in every call of the command line. */
const CACHED_STREAMS = { maxSize: 20_000, sizeCalculation: () => 1 };

/** Numbers an entry. A fold of only part of the log cannot simply count. */
export type SeqOf = (entry: Entry, previous: number) => number;

interface Reached {
  readonly seq: number;
  readonly last: LoggedEvent | undefined;
}

interface Folded<State> {
  /** A stream's key is the `seq` of its first entry. */
  readonly key: number;
  state: State;
}

type FoldedChronicle = Folded<Chronicle> & { waiting: readonly Action[] };

const resume = <State>(db: Db, stream: string, codec: Codec<State>, key: number, initial: State): Folded<State> => {
  const snapshot = snapshotOf(db, stream, codec);
  return { key: snapshot?.key ?? key, state: snapshot?.state ?? initial };
};

/**
 * Checks each entry's hashes, folds it once, has the assembler place it in its action, and shows it to every projection.
 * Valid only while no one else has written the views.
 */
export class Fold {
  readonly #projections: readonly Projection[];
  readonly #seqOf: SeqOf;
  readonly #chronicles = new LRUCache<string, FoldedChronicle>(CACHED_STREAMS);
  readonly #characters = new LRUCache<string, Folded<Character>>(CACHED_STREAMS);

  constructor(projections: readonly Projection[], seqOf: SeqOf = (_, previous) => previous + 1) {
    this.#seqOf = seqOf;
    this.#projections = projections;
  }

  /** Projects a page's whole entries, fewer than the cache holds, inside the caller's transaction. */
  apply(db: Db, page: readonly LoggedEvent[], lastSeq: number): Reached {
    try {
      const reached = this.#projectSound(db, page, lastSeq);
      writeWaitingRows();
      return reached;
    } finally {
      dropWaitingRows();
    }
  }

  #projectSound(db: Db, page: readonly LoggedEvent[], lastSeq: number): Reached {
    const isSound = chainChecker(db);
    let reached: Reached = { seq: lastSeq, last: undefined };
    let start = 0;
    for (const [at, event] of page.entries()) {
      if (isSound(event)) continue;
      const { seq, last } = this.#project(db, page.slice(start, at), reached);
      // An entry that is passed over keeps its number, so that every other keeps its own.
      const opensEntry = (start < at && last !== page[at - 1]) || !(numberIn(event, "index") > 0);
      reached = { seq: seq + Number(opensEntry), last: event };
      start = at + 1;
      const [{ stream }, owner] = [event, ownerOf(event.stream)];
      if (owner) for (const each of this.#projections) each.onBroken?.(db, stream, owner, headOf(db, stream).entry + 1);
    }
    return this.#project(db, page.slice(start), reached);
  }

  #project(db: Db, page: readonly LoggedEvent[], from: Reached): Reached {
    let { seq, last } = from;
    const all: CharacterStep[] = [];
    const touched = new Map<number, CharacterStep[]>();
    for (const entry of entriesIn(page)) {
      last = entry.last;
      const owner = ownerOf(entry.last.stream);
      if (owner === null) {
        for (const projection of this.#projections) projection.onHousekeeping?.(db, entry);
      } else if (owner.character === null) {
        this.#onChronicle(db, (seq = this.#seqOf(entry, seq)), owner.chronicle, entry);
      } else {
        const step = this.#onCharacter(db, (seq = this.#seqOf(entry, seq)), owner.chronicle, owner.character, entry);
        all.push(step);
        if (touched.get(step.stream)?.push(step) === undefined) touched.set(step.stream, [step]);
      }
    }
    const settled = [...touched.values()].flatMap((steps) => steps.slice(-1).map((step) => ({ step, steps })));
    for (const { step } of settled) saveSnapshot(db, step.stream, step.entry, step.after);
    for (const { onSettled } of this.#projections) for (const { step, steps } of settled) onSettled?.(db, step, steps);
    for (const { onSteps } of this.#projections) onSteps?.(db, all);
    return { seq, last };
  }

  #chronicle(db: Db, id: string, seq: number): FoldedChronicle {
    let folded = this.#chronicles.get(id);
    if (!folded) {
      const resumed = resume(db, chronicleStream(id), Chronicle, seq, UNCREATED);
      this.#chronicles.set(id, (folded = { ...resumed, waiting: waitingActions(db, resumed.key) }));
    }
    return folded;
  }

  #onChronicle(db: Db, seq: number, id: string, entry: Entry): void {
    assertEvents(entry, ChronicleRecord.is);
    const { stamp, events } = entry;
    const folded = this.#chronicle(db, id, seq);
    const { key, state: before } = folded;
    const after = (folded.state = applyChronicleEntry(before, events));
    const { action, changed, waiting } = assemble(folded.waiting, { seq, character: null, stamp, events });
    folded.waiting = waiting;
    saveSnapshot(db, key, entry, after);
    const step = { seq, stream: key, chronicle: key, id, entry, action, changedActions: changed, before, after };
    for (const projection of this.#projections) projection.onChronicle?.(db, step);
  }

  #onCharacter(db: Db, seq: number, chronicleId: string, id: string, entry: Entry): CharacterStep {
    assertEvents(entry, CharacterEvent.is);
    const { stamp, events, last } = entry;
    const chronicle = this.#chronicle(db, chronicleId, seq);
    if (chronicle.state.entry === 0) throw unreadable(last, "belongs to a chronicle that the log lacks");
    let folded = this.#characters.get(last.stream);
    if (!folded) this.#characters.set(last.stream, (folded = resume(db, last.stream, Character, seq, UNREGISTERED)));
    const { key: stream, state: before } = folded;
    const after = (folded.state = applyEntry(before, events));
    const { action, changed, waiting } = assemble(chronicle.waiting, { seq, character: id, stamp, events });
    chronicle.waiting = waiting;
    const effects = effectsOf(events);
    const step = {
      seq,
      stream,
      chronicle: chronicle.key,
      id,
      entry,
      action,
      changedActions: changed,
      effects,
      marker: chronicle.state.turn,
      before,
      after,
    };
    for (const projection of this.#projections) projection.onCharacter?.(db, step);
    return step;
  }
}
