import * as E from "fp-ts/lib/Either.js";
import { decide } from "../character/decider.ts";
import { applyEntry, type Character } from "../character/state.ts";
import { turnNumber } from "../character/turns.ts";
import { type Chronicle, mustHaveSession } from "../chronicle/chronicle.ts";
import type { StepCommand } from "../commands.ts";
import type { CharacterEvent } from "../events.ts";
import { CharacterLineage } from "../history/character-lineage.ts";
import { LIMITS } from "../limits.ts";
import { demand, provided, type Refusal } from "../refusal.ts";
import {
  fact,
  type Facts,
  isNeed,
  known,
  type Known,
  type Need,
  type Planned,
  needCharacters,
  withEntries,
} from "./facts.ts";
import { placeSetting } from "./late-setting.ts";
import { type Shared, sharing } from "./marks.ts";
import { type Past, pastAt } from "./past.ts";

/** One entry that a plan wants made. An order that mends an earlier entry names it. */
export interface Step {
  readonly order: StepCommand;
  /** The session of the entry that this one stands in for, where the order itself does not tell. */
  readonly session?: number | null;
  /** Whether it mends the half of a transfer that the command did not name. */
  readonly follows?: boolean;
}

export interface DecidedStep extends Step {
  readonly session: number | null;
  readonly late: boolean;
  readonly events: readonly CharacterEvent[];
  readonly before: Character;
  readonly after: Character;
}

/** The entries that an order takes back and puts back. */
const mendsOf = (order: StepCommand): { past?: number; earlier?: number } => {
  if (order.type === "ReinstateEntry") return { past: order.instead, earlier: order.entry };
  return order.type === "RevertEntry" || order.type === "CorrectEntry" ? { past: order.entry } : {};
};

const pastOf = (facts: Facts, { character }: StepCommand, entry: number | undefined): Planned<Past | undefined> =>
  entry === undefined ? E.right(undefined) : pastAt(facts, { character, entry });

/** An entry that stands in for another counts toward that one's session, unless the command names one. */
const sessionOf = ({ order, session }: Step, { chronicle }: Facts, standsFor: Past | undefined): number | null => {
  const inherited = standsFor ? standsFor.session : session;
  return order.forSession ?? (inherited === undefined ? chronicle.session : inherited);
};

const mustBeOwnEntry = (facts: Facts, past: Past | undefined, { entry, profile }: Character): Planned<null> =>
  demand(!past || (past.entry === entry && past.actor === facts.actor && !profile.npc), {
    code: "forbidden",
    reason: "notYourEntry",
  });

/** Only the Storyteller can take a spend out of the turns that the fight has had. */
const mustBeInFight = (order: StepCommand, { turn }: Chronicle, late: boolean): Planned<null> => {
  if (turn === undefined || (order.type !== "SpendBlood" && order.type !== "SpendBloodToHeal")) return E.right(null);
  const named = order.turn?.trim() ? (turnNumber(order.turn) ?? NaN) : turn;
  const hasCome = named === turn || (named >= 1 && named < turn);
  return demand(hasCome && !order.spread && !late, { code: "forbidden", reason: "notInThisFight", turn });
};

const mustHaveRoom = (facts: Facts): Planned<null> =>
  E.flatMap(fact(facts, "room"), (room) =>
    demand(room > 0, { code: "not-allowed", reason: "chronicleFull", limit: LIMITS.characters }),
  );

export const decideStep = (step: Step, facts: Facts): Planned<DecidedStep> => {
  const { order } = step;
  const { chronicle } = facts;
  const before = known(facts, order.character).state;
  const mends = mendsOf(order);
  const past = pastOf(facts, order, mends.past);
  const earlier = pastOf(facts, order, mends.earlier);
  const ready = provided(
    [
      needCharacters(facts, [order]),
      order.forSession === undefined ? E.right(null) : mustHaveSession(chronicle, order.forSession),
    ],
    null,
  );
  if (E.isLeft(ready)) return ready;
  if (E.isLeft(past)) return past;
  if (E.isLeft(earlier)) return earlier;

  const session = sessionOf(step, facts, order.type === "CorrectEntry" ? past.right : earlier.right);
  const late = session !== null && session !== chronicle.session;
  const { houseRules, turn, fights, countsFrom } = chronicle;
  const allowed = facts.mendsAny
    ? E.right(null)
    : provided([mustBeOwnEntry(facts, past.right, before), mustBeInFight(order, chronicle, late)], null);
  const context = { session, late, houseRules, turn, fights, countsFrom, past: past.right, earlier: earlier.right };
  const decided = E.isLeft(allowed) ? allowed : decide(order, before, context);
  const events = E.isLeft(decided) ? decided : placeSetting(decided.right, order, facts);
  if (E.isLeft(events)) return events;
  const after = applyEntry(before, events.right);
  return provided(before.entry === 0 ? [mustHaveRoom(facts)] : [], {
    order,
    session,
    late,
    events: events.right,
    before,
    after,
  });
};

/** Its entry numbers are another character's, so it says whose. A player is not told of one that they may not see. */
const onOtherHalf = (refusal: Refusal | Need, facts: Facts, character: string): Refusal | Need => {
  if (isNeed(refusal) || refusal.code === "forbidden") return refusal;
  if (!facts.mendsAny && facts.chronicle.houseRules.privateSheets) return { code: "forbidden", reason: "notYourEntry" };
  return { code: refusal.code, reason: "onOtherHalf", name: known(facts, character).state.profile.name, refusal };
};

/** Steps decided one after another, each on the sheets that those before it leave. */
export class Draft {
  readonly steps: DecidedStep[] = [];
  readonly #cast: Map<string, Known>;
  readonly #shared: Shared;
  #facts: Facts;

  constructor(facts: Facts, shared: Shared = {}) {
    this.#shared = shared;
    this.#cast = new Map(facts.cast);
    this.#facts = { ...facts, cast: this.#cast };
  }

  get facts(): Facts {
    return this.#facts;
  }

  add(steps: readonly Step[]): Planned<null> {
    for (const step of steps) {
      const decided = decideStep(sharing(step, this.#shared), this.#facts);
      if (E.isLeft(decided)) {
        return step.follows ? E.left(onOtherHalf(decided.left, this.#facts, step.order.character)) : decided;
      }
      this.#keep(decided.right);
    }
    return E.right(null);
  }

  #keep(step: DecidedStep): void {
    const { order, events, session, before, after } = step;
    const { actor, room = 0 } = this.#facts;
    const { occurredAt, note, secret } = order;
    const recorded = { entry: after.entry, events, actor, session, occurredAt, note, secret };
    const who = known(this.#facts, order.character);
    const { lineage } = who;
    this.#cast.set(order.character, {
      ...withEntries(who, [recorded]),
      state: after,
      lineage: lineage && new CharacterLineage(order.character, lineage).add([recorded]),
    });
    if (before.entry === 0) this.#facts = { ...this.#facts, room: room - 1 };
    this.steps.push(step);
  }
}
