import * as E from "fp-ts/lib/Either.js";
import type { Recorded } from "../character/history.ts";
import { applyEntry, type Character, UNREGISTERED } from "../character/state.ts";
import { applyChronicleEntry, type Chronicle, NO_SEALING, UNCREATED } from "../chronicle/chronicle.ts";
import type { Command, EntryRef } from "../commands.ts";
import { findEvent } from "../events.ts";
import { undoStateOf } from "../history/actions.ts";
import { CharacterLineage, type KeptStatuses } from "../history/character-lineage.ts";
import { effectsOf } from "../history/effects.ts";
import { type Candidate, evolveLineage, nextToTakeBack, settle, statusesInMemory } from "../history/lineage.ts";
import { LIMITS } from "../limits.ts";
import { type Decision, refuse } from "../refusal.ts";
import type { Course, Supposing } from "./course.ts";
import { CoursesInMemory } from "./course-in-memory.ts";
import { type FactSource, planOn } from "./fact-source.ts";
import {
  type EarlierAction,
  type Facts,
  type Known,
  type Need,
  NO_ENTRIES,
  type Wanted,
  withEntries,
} from "./facts.ts";
import { actionAt, type ChronicleRecord, endOf, startMark } from "./marks.ts";
import { type ActionPlan, planAction } from "./plan.ts";
import { type Latest, latestFor, type Made } from "./undo.ts";

/** A chronicle at one point. Each part is read only if a plan asks for it. */
export interface StartingPoint {
  readonly chronicle: Chronicle;
  /** How many more characters it can take. */
  readonly room: number;
  readonly stateOf: (character: string) => Character;
  /** The characters' ids, in order of registration. */
  readonly everyone: (chronicle: Chronicle) => readonly string[];
  /** Without this no entry is kept, so that any number can be played, and none of them can be mended. */
  readonly past?: {
    readonly entriesOf: (character: string, from: number, to: number) => readonly Recorded[];
    readonly placesOf: (action: string) => readonly EntryRef[];
    /** What had become of a character's entries by then. */
    readonly statusesOf: (character: string) => KeptStatuses | undefined;
    /** Their latest entry at the end of a session that had ended by then. */
    readonly entryAtEnd: (character: string, session: number) => number;
  };
}

const NOTHING_YET: StartingPoint = {
  chronicle: UNCREATED,
  room: LIMITS.characters,
  stateOf: () => UNREGISTERED,
  everyone: () => [],
  past: { entriesOf: () => [], placesOf: () => [], statusesOf: () => undefined, entryAtEnd: () => 0 },
};

interface MadeAction {
  readonly action: string;
  /** The unfinished action that it goes on with. */
  readonly continues?: string;
  /** The events of each of its entries in the chronicle's own stream. */
  readonly own: readonly (readonly ChronicleRecord[])[];
  readonly entries: readonly Made[];
}

interface Stream {
  /** The character's latest entry at the starting point. */
  readonly base: number;
  readonly since: Recorded[];
  state: Character;
  /** Folded when a mend first needs it. */
  lineage?: CharacterLineage;
}

/** The entries that a plan would make. */
export const madeBy = ({ steps }: ActionPlan, actor: string): Made[] =>
  steps.map(({ order: { character, note, secret, occurredAt }, after: { entry }, events, session }) => ({
    character,
    entry,
    events,
    actor,
    session,
    note,
    secret,
    occurredAt,
  }));

/** A chronicle that goes on in memory. It gives the plans their facts, as the log does for a command. */
export class ChronicleInMemory {
  readonly #start: StartingPoint;
  readonly #streams = new Map<string, Stream>();
  readonly #registered: string[] = [];
  readonly #actions = new Map<string, EntryRef[]>();
  /** Of the commands that were played here, for an undo or a redo to choose from. */
  readonly #played: (EntryRef & { readonly action: string; readonly actor: string })[] = [];
  readonly #statuses = statusesInMemory();
  /** For each session that ended here, the latest entry of everyone who had been met by then. */
  readonly #ends = new Map<number, ReadonlyMap<string, number>>();
  /** Only for one that is played from its start. */
  readonly #courses: CoursesInMemory | undefined;
  #chronicle: Chronicle;

  constructor(start = NOTHING_YET) {
    this.#start = start;
    this.#chronicle = start.chronicle;
    this.#courses = start === NOTHING_YET ? new CoursesInMemory(this.#statuses) : undefined;
  }

  get chronicle(): Chronicle {
    return this.#chronicle;
  }

  stateOf(character: string): Character {
    return this.#streamOf(character).state;
  }

  /** The entries that an action has here. */
  placesOf(action: string): EntryRef[] {
    return [...(this.#start.past?.placesOf(action) ?? []), ...(this.#actions.get(action) ?? [])];
  }

  /** The facts as they are now. `given` goes before them, and naming the `characters` spares the plan from asking. */
  source(given: Partial<Facts>, characters: readonly { character: string }[] = [], supposing?: Supposing): FactSource {
    const cast = new Map<string, Known>();
    const courses = new Map<string, Decision<Course>>();
    const needsViews = refuse({ code: "invalid", reason: "needsPlan", type: "Retcon" });
    this.#load(
      cast,
      characters.map(({ character }) => ({ character })),
    );
    const supply = (need: Need): Partial<Facts> => {
      switch (need.need) {
        case "characters":
          this.#load(cast, need.wanted);
          return {};
        case "everyone":
          return { everyone: [...new Set([...this.#start.everyone(this.#chronicle), ...this.#registered])] };
        case "room":
          return { room: this.#start.room - this.#registered.length };
        case "latest":
          return { latest: null };
        case "spot":
          return { spot: (supposing && this.#courses?.spot(supposing)) ?? needsViews };
        case "course":
          this.#load(cast, [need]);
          return {
            courses: courses.set(
              need.character,
              this.#courses ? E.right(this.#courses.course(need.character)) : needsViews,
            ),
          };
        case "sealing":
          return { sealing: NO_SEALING };
      }
    };
    return { facts: { chronicle: this.#chronicle, actor: "", mendsAny: true, cast, ...given }, supply };
  }

  /** Plans a command and goes past it. One that is refused changes nothing. Characters are named by their ids. */
  play(command: Command, given: Partial<Facts> = {}): Decision<ActionPlan> {
    const character = "character" in command ? command.character : undefined;
    const asksLatest = ["UndoLatest", "RedoLatest", "Retcon"].includes(command.type);
    const source = this.source(
      asksLatest ? { latest: this.#latest(latestFor(command, given.actor ?? "")), ...given } : given,
      character === undefined ? [] : [{ character }],
      command.type === "Retcon" ? command : undefined,
    );
    const decision = planOn(source, (facts) => planAction(command, facts));
    if (E.isLeft(decision)) return decision;
    const plan = decision.right;
    const made = madeBy(plan, source.facts.actor);
    const [only] = plan.shared ? [] : made;
    const action = only ? actionAt(only.character, only.entry) : actionAt(null, this.#chronicle.entry + 1);
    const start = plan.shared && [...plan.events, startMark(action, plan)];
    const numbers = made.map(({ entry }) => entry);
    const own = start ? [start, endOf(start, numbers)] : only ? [] : [plan.events];
    this.record({ action, own, entries: made });
    if (this.#start.past) this.#fold(action, command, plan, made);
    this.#courses?.add(own, made, plan.steps);
    return decision;
  }

  /** Goes past an action without deciding it. */
  record({ action, continues = "", own, entries }: MadeAction): void {
    this.#chronicle = own.reduce(applyChronicleEntry, this.#chronicle);
    const { past } = this.#start;
    const ended = past && findEvent(own.flat(), "SessionEnded");
    if (ended) this.#ends.set(ended.number, new Map([...this.#streams].map(([id, { state }]) => [id, state.entry])));
    const places = this.#actions.get(action) ?? [...(this.#actions.get(continues) ?? [])];
    if (past) this.#actions.set(action, places);
    for (const made of entries) {
      const stream = this.#streamOf(made.character);
      if (stream.state.entry === 0) this.#registered.push(made.character);
      stream.state = applyEntry(stream.state, made.events);
      if (past) stream.since.push(made);
      stream.lineage?.add([made]);
      places.push(made);
    }
  }

  #streamOf(character: string): Stream {
    let stream = this.#streams.get(character);
    if (stream) return stream;
    const state = this.#start.stateOf(character);
    this.#streams.set(character, (stream = { base: state.entry, since: [], state }));
    return stream;
  }

  #fold(action: string, { type }: Command, { reverses }: ActionPlan, entries: readonly Made[]): void {
    for (const { character, entry, events, actor } of entries) {
      evolveLineage(this.#statuses, { character, entry }, effectsOf(events), {
        state: "done",
        undoState: undoStateOf(type),
        reverses,
      });
      this.#played.push({ character, entry, action, actor });
    }
    if (reverses !== undefined) settle(this.#statuses, this.placesOf(reverses));
  }

  *#latestFirst(of?: string): Generator<Candidate & { readonly action: string }> {
    for (let back = 1, played; (played = this.#played.at(-back)); back++) {
      if (of !== undefined && played.actor !== of) continue;
      yield { ...played, retired: this.stateOf(played.character).profile.retired };
    }
  }

  #latest({ which, of }: Latest): EarlierAction | null {
    const action = nextToTakeBack(this.#statuses, which, this.#latestFirst(of))?.action;
    return action === undefined ? null : { action, entries: this.placesOf(action) };
  }

  #entriesOf(character: string, from: number, to: number): Recorded[] {
    const { base, since } = this.#streamOf(character);
    const { past } = this.#start;
    if (!past) throw new RangeError("A chronicle that keeps no entries cannot mend one.");
    return [
      ...(from > base ? [] : past.entriesOf(character, from, Math.min(to, base))),
      ...since.slice(Math.max(0, from - base - 1), Math.max(0, to - base)),
    ];
  }

  /** Where no entry is kept, nothing can be found to be later. */
  #entryAtEnd(character: string, session: number): number {
    const { base, state } = this.#streamOf(character);
    const reached = this.#ends.get(session);
    if (reached) return reached.get(character) ?? base;
    return this.#start.past?.entryAtEnd(character, session) ?? state.entry;
  }

  #lineageOf(character: string): CharacterLineage {
    const since = this.#entriesOf(character, this.#streamOf(character).base + 1, Infinity);
    return new CharacterLineage(character, this.#start.past?.statusesOf(character)).add(since);
  }

  #load(cast: Map<string, Known>, wanted: readonly Wanted[]): void {
    for (const { character, entries, lineage, endOf } of wanted) {
      const stream = this.#streamOf(character);
      if (lineage) stream.lineage ??= this.#lineageOf(character);
      const known = { entries: NO_ENTRIES, ...cast.get(character), state: stream.state, lineage: stream.lineage };
      if (endOf !== undefined) known.atEndOf = { ...known.atEndOf, [endOf]: this.#entryAtEnd(character, endOf) };
      cast.set(character, entries ? withEntries(known, this.#entriesOf(character, entries.from, entries.to)) : known);
    }
  }
}
