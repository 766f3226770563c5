import * as E from "fp-ts/lib/Either.js";
import { type Facts, isNeed, type Known, type Need, type Planned, type Reach } from "../../domain/actions/facts.ts";
import { type ActionPlan, planAction } from "../../domain/actions/plan.ts";
import { Draft } from "../../domain/actions/step.ts";
import type { Made } from "../../domain/actions/undo.ts";
import { applyEntry, type Character, UNREGISTERED } from "../../domain/character/state.ts";
import { applyChronicleEntry, type Chronicle, NO_SEALING } from "../../domain/chronicle/chronicle.ts";
import type { Place } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Decision } from "../../domain/refusal.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { charactersBefore } from "../../projections/queries/actions.ts";
import {
  chronicleAt,
  entriesBetween,
  placesOfAction,
  type RecordedAction,
} from "../../projections/queries/recorded.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { characterAfter, entryAt } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";

interface Life {
  readonly stream: number;
  /** The character's latest entry where the course began. */
  readonly base: number;
  readonly since: Made[];
  state: Character;
}

/** A whole action is planned from its command, and a piece of one is decided from its order. */
const planOf = ({ command, own, entries }: RecordedAction, facts: Facts): Planned<ActionPlan> => {
  if (command) return planAction(command, facts);
  const draft = new Draft(facts);
  return E.as(draft.add(entries.map(({ order, session }) => ({ order, session }))), {
    events: own[0] ?? [],
    steps: draft.steps,
  });
};

/**
 * A chronicle as it stood at a point, going on in memory. It gives the plans their facts, as the log does for a command,
 * and writes nothing. Of the past it reads only what a plan asks for.
 */
export class Rerun {
  readonly #db: Db;
  readonly #scope: Scope;
  readonly #seq: number;
  readonly #lives = new Map<string, Life>();
  readonly #actions = new Map<string, Place[]>();
  #chronicle: Chronicle;

  constructor(db: Db, scope: Scope, seq: number) {
    this.#db = db;
    this.#scope = scope;
    this.#seq = seq;
    this.#chronicle = chronicleAt(db, scope, seq);
  }

  stateOf(character: string): Character {
    return this.#lifeOf(character).state;
  }

  /** The entries that an action has on this course. */
  placesOf(action: string): Place[] {
    const earlier = placesOfAction(this.#db, this.#scope, action).filter(({ seq }) => seq <= this.#seq);
    return [...earlier, ...(this.#actions.get(action) ?? [])];
  }

  /** What today's rules make of an action here. Who may do what was settled when it was sent. */
  decide(action: RecordedAction): Decision<ActionPlan> {
    const cast = new Map<string, Known>();
    this.#reach(cast, action.entries);
    const hits = action.entries.flatMap(({ events }) => findEvent(events, "DamageApplied") ?? []);
    const goesBy = (name: string) => hits.find(({ attacker }) => attacker === name)?.attackerCharacter;
    let facts: Facts = {
      chronicle: this.#chronicle,
      actor: action.actor,
      mendsAny: true,
      room: Infinity,
      cast,
      goesBy,
    };
    for (;;) {
      const planned = planOf(action, facts);
      if (E.isRight(planned)) return planned;
      if (!isNeed(planned.left)) return E.left(planned.left);
      facts = { ...facts, ...this.#supply(planned.left, action, cast) };
    }
  }

  /** Goes past an action, which made these entries. Nothing on a sheet changes what a command does to the chronicle. */
  pass({ action, own }: RecordedAction, entries: readonly Made[]): void {
    this.#chronicle = own.reduce(applyChronicleEntry, this.#chronicle);
    const places = this.#actions.get(action) ?? [];
    this.#actions.set(action, places);
    for (const made of entries) {
      this.#add(made);
      places.push(made);
    }
  }

  /** Takes up an entry's number with nothing, so that later entries keep theirs. */
  skip(character: string): void {
    const { entry } = this.stateOf(character);
    if (entry > 0) this.#add({ character, entry: entry + 1, events: [], actor: "", session: null });
  }

  #add(made: Made): void {
    const life = this.#lifeOf(made.character);
    life.state = applyEntry(life.state, made.events);
    life.since.push(made);
  }

  #lifeOf(character: string): Life {
    let life = this.#lives.get(character);
    if (life) return life;
    const member = findMember(this.#db, this.#scope, character);
    const base = member ? entryAt(this.#db, member, { seq: this.#seq }) : 0;
    const state = member && base > 0 ? characterAfter(this.#db, member.key, base) : UNREGISTERED;
    this.#lives.set(character, (life = { stream: member?.key ?? 0, base, since: [], state }));
    return life;
  }

  #reach(cast: Map<string, Known>, wanted: readonly Reach[]): void {
    for (const { character, from = Infinity } of wanted) {
      const { stream, base, since, state } = this.#lifeOf(character);
      const known = cast.get(character);
      if (known && from >= (known.history[0]?.entry ?? Infinity)) continue;
      const earlier = from > base ? [] : entriesBetween(this.#db, stream, from, base);
      cast.set(character, { state, history: [...earlier, ...since.slice(Math.max(0, from - base - 1))] });
    }
  }

  /** An undo takes back the action that it took back then, and a session ends with the seal that it had. */
  #supply(need: Need, { reverses, own }: RecordedAction, cast: Map<string, Known>): Partial<Facts> {
    switch (need.need) {
      case "characters":
        this.#reach(cast, need.wanted);
        return {};
      case "everyone":
        return { everyone: charactersBefore(this.#db, this.#scope, this.#chronicle.unfinishedNight?.night) };
      case "latest":
        return { latest: reverses === undefined ? null : { action: reverses, entries: this.placesOf(reverses) } };
      case "sealing": {
        const { heads, digest } = findEvent(own.flat(), "SessionEnded") ?? NO_SEALING;
        return { sealing: { heads, digest } };
      }
      case "room":
        return { room: Infinity };
    }
  }
}

export const madeBy = ({ steps }: ActionPlan, actor: string): Made[] =>
  steps.map(({ order: { character }, after: { entry }, events, session }) => ({
    character,
    entry,
    events,
    actor,
    session,
  }));
