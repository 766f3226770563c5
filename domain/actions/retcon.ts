import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { type Character, nextEntry } from "../character/state.ts";
import { countsOf, type Track } from "../character/track.ts";
import type { CommandOf } from "../commands.ts";
import type { CharacterEvent, EntryRef } from "../events.ts";
import { LIMITS } from "../limits.ts";
import { demand, provided, refuse } from "../refusal.ts";
import { orderOf } from "./asked.ts";
import type { Spot } from "./course.ts";
import { allOf, fact, type Facts, isNeed, known, lineageOf, needCharacters, type Planned } from "./facts.ts";
import { actionAt, type Shared } from "./marks.ts";
import { remarksOf } from "./mend.ts";
import { pastAt } from "./past.ts";
import type { ActionPlan } from "./plan.ts";
import { type DecidedStep, Draft, type Step } from "./step.ts";
import { type Compared, type Entries, suppose, type Supposition } from "./suppose.ts";

// A retcon mends each entry that the what-if as mended tells otherwise. Every mend must fit today's sheet, as any does,
// so that the action can stop, and be undone, at any step. What is left to find is an order in which they all fit.

const isTakenBack = (facts: Facts, { character, entry }: EntryRef): boolean =>
  known(facts, character).lineage?.stands(entry) === false;

/** Mends made one after another. One that does not fit changes nothing. */
class Mending {
  readonly steps: DecidedStep[] = [];
  facts: Facts;
  /** The number of each entry's new form, or 0 while it has yet to get one. */
  readonly #forms = new Map<string, number>();
  readonly #shared: Shared;
  readonly #occurredAt: string | undefined;

  constructor(facts: Facts, shared: Shared, { occurredAt }: Spot, changes: readonly Compared[]) {
    this.facts = facts;
    this.#shared = shared;
    this.#occurredAt = shared.occurredAt ?? occurredAt;
    for (const { character, now } of changes.flatMap(({ entries }) => entries)) {
      if (now) this.#forms.set(actionAt(character, now.entry), 0);
    }
  }

  /** False if they do not fit, or if nothing of them stands. */
  takeBack({ entries }: Compared): Planned<boolean> {
    const steps = entries.flatMap(({ was }) => this.#reversalOf(was));
    return steps.length === 0 ? E.right(false) : this.#add(steps);
  }

  /** Makes a command's entries what they are on the other course. False if they do not fit. */
  mend({ entries, outcome }: Compared): Planned<boolean> {
    const steps = entries.flatMap((each) => (outcome === "same" ? this.#copyOf(each) : this.#mendOf(each)));
    const numbers = entries.map(({ character }) => this.#next(character));
    const added = this.#add(steps);
    if (E.isLeft(added) || !added.right || outcome === "same") return added;
    for (const [nth, { character, now }] of entries.entries()) {
      if (now) this.#forms.set(actionAt(character, now.entry), numbers[nth] ?? 0);
    }
    return added;
  }

  #next(character: string): number {
    return nextEntry(known(this.facts, character).state);
  }

  #add(steps: readonly Step[]): Planned<boolean> {
    const draft = new Draft(this.facts, this.#shared);
    const added = draft.add(steps);
    if (E.isLeft(added)) return isNeed(added.left) ? added : E.right(false);
    this.facts = draft.facts;
    this.steps.push(...draft.steps);
    return E.right(true);
  }

  #reversalOf(was: EntryRef | undefined): Step[] {
    return was && !isTakenBack(this.facts, was)
      ? [{ order: { type: "RevertEntry", character: was.character, entry: was.entry } }]
      : [];
  }

  #copyOf({ character, was }: Entries): Step[] {
    return was && isTakenBack(this.facts, was)
      ? [{ order: { type: "ReinstateEntry", character, entry: was.entry, ...remarksOf(was) } }]
      : [];
  }

  #mendOf({ character, was, now }: Entries): Step[] {
    if (!now) return this.#reversalOf(was);
    const events = now.events.map((event) => this.#renumbered(event, character, now.entry));
    const { asked, after, session } = now;
    if (!was) {
      const order = orderOf(character, asked, { carried: { events, after }, occurredAt: this.#occurredAt });
      return order ? [{ order, session }] : [];
    }
    const mend = { character, entry: was.entry, reason: this.#shared.reason, carried: { events }, ...remarksOf(was) };
    if (isTakenBack(this.facts, was)) return [{ order: { type: "ReinstateEntry", ...mend } }];
    return [{ order: { type: "CorrectEntry", ...mend, with: asked } }];
  }

  /** An event of the other course, with the numbers that the entries which it names have today. */
  #renumbered(event: CharacterEvent, character: string, own: number): CharacterEvent {
    const { lineage } = known(this.facts, character);
    const today = (entry: number): number =>
      entry === own
        ? this.#next(character)
        : (this.#forms.get(actionAt(character, entry)) ?? lineage?.current(entry) ?? entry);
    const boxes = (track: Track): Track => track.map(({ damage, hit }) => ({ damage, hit: today(hit) || hit }));
    const half = (other?: EntryRef) => other && { character: other.character, entry: this.#next(other.character) };
    switch (event.type) {
      case "DamageApplied":
        return { ...event, hit: today(event.hit) };
      case "OverflowReferred":
      case "OverflowRuled":
        return { ...event, case: today(event.case) };
      case "LevelsUpgraded":
        return { ...event, hit: today(event.hit), replaced: boxes(event.replaced) };
      case "LevelsHealed":
        return { ...event, healed: boxes(event.healed) };
      case "BloodLost":
        return { ...event, givenTo: half(event.givenTo) };
      case "BloodGained":
        return { ...event, takenFrom: half(event.takenFrom) };
      default:
        return event;
    }
  }
}

const changesIn = (compared: readonly Compared[]): Compared[] => compared.filter(({ outcome }) => outcome !== "same");

const falls = ({ entries }: Compared): boolean => entries.every(({ now }) => !now);

/**
 * Takes back the commands that are `unwound`, last first, and then makes each mend as soon as it fits. Where none does,
 * it takes back one more of those to be changed. An unchanged one returns once all before it are done. False if stuck.
 */
const mendAll = (mending: Mending, all: readonly Compared[], unwound: ReadonlySet<Compared>): Planned<boolean> => {
  for (const command of [...unwound].reverse()) {
    const taken = mending.takeBack(command);
    if (E.isLeft(taken)) return taken;
  }
  const due = all.filter((command) => command.outcome !== "same" || unwound.has(command));
  let pending = [...due.filter(falls).reverse(), ...due.filter((command) => !falls(command))];
  while (pending.length > 0) {
    const left: Compared[] = [];
    for (const command of pending) {
      const done = command.outcome === "same" && left.length > 0 ? E.right(false) : mending.mend(command);
      if (E.isLeft(done)) return done;
      if (!done.right) left.push(command);
    }
    let moved: Planned<boolean> = E.right(left.length < pending.length);
    for (const command of left.toReversed()) if (E.isRight(moved) && !moved.right) moved = mending.takeBack(command);
    if (E.isLeft(moved) || !moved.right) return moved;
    pending = left;
  }
  return E.right(true);
};

/** A sheet without the numbers of its entries and cases. */
const looksOf = ({ profile, track, blood, condition, ignoringPain, cases, statuses = [], willpower = 0 }: Character) =>
  JSON.stringify([
    Object.entries(profile)
      .filter(([, value]) => value)
      .sort(),
    countsOf(track),
    cases.map(({ damage, levels }) => `${levels} ${damage}`).sort(),
    [blood, condition, ignoringPain, statuses, willpower],
  ]);

const tooLarge = (mends: number) =>
  ({ code: "not-allowed", reason: "retconTooLarge", mends, limit: LIMITS.retcon }) as const;

const mendsIn = (commands: readonly Compared[]): number =>
  commands.reduce((sum, { entries }) => sum + entries.length, 0);

/** Asks in one go for what these commands' mends will read. Each thing asked for later would have the plan made again. */
const pastsOf = (commands: readonly Compared[], facts: Facts): Planned<unknown> =>
  allOf(commands.flatMap(({ entries }) => entries.flatMap(({ was }) => (was ? [pastAt(facts, was)] : []))));

/** The fewest mends are tried first. Unwinding every later command, and playing the other course, is the last resort. */
const stepsFor = ({ compared, ends }: Supposition, start: () => Mending): Planned<DecidedStep[]> => {
  const changes = changesIn(compared);
  if (changes.length === 0) return refuse({ code: "not-allowed", reason: "nothingToRetcon" });
  for (let depth = 0; ; depth = depth * 2 || 1) {
    const unwound = depth === 0 ? [] : compared.slice(-depth);
    const least = mendsIn(changes) + 2 * mendsIn(unwound.filter(({ outcome }) => outcome === "same"));
    if (least > LIMITS.retcon) return refuse(tooLarge(least));
    const mending = start();
    const done = E.flatMap(pastsOf(unwound, mending.facts), () => mendAll(mending, compared, new Set(unwound)));
    if (E.isLeft(done)) return done;
    const { steps, facts } = mending;
    if (
      done.right &&
      [...ends].every(([id, { otherwise }]) => looksOf(known(facts, id).state) === looksOf(otherwise.character))
    ) {
      return provided([demand(steps.length <= LIMITS.retcon, tooLarge(steps.length))], steps);
    }
    if (depth >= compared.length) return refuse({ code: "cannot-revert", reason: "cannotCarry" });
  }
};

/** What was asked for must itself be possible. */
const mustBeAccepted = ({ compared: [asked] }: Supposition): Planned<null> => {
  if (asked?.refusal) return refuse(asked.refusal);
  const isRegistration = asked?.entries[0]?.was?.entry === 1;
  return demand(!isRegistration, { code: "cannot-revert", reason: "neverReverted", entry: 1, what: "registration" });
};

/** Asks in one go for all that the mends will read. */
const readAhead = ({ compared, ends }: Supposition, facts: Facts): Planned<unknown> => {
  const changes = changesIn(compared).slice(0, LIMITS.retcon);
  return E.flatMap(allOf([...ends.keys()].map((character) => lineageOf(facts, character))), () =>
    pastsOf(changes, facts),
  );
};

export const retcon = (command: CommandOf<"Retcon">, facts: Facts): Planned<ActionPlan> => {
  const { note, secret, occurredAt, reason, expectedAction } = command;
  const shared = { note, secret, occurredAt, reason };
  return pipe(
    expectedAction === undefined ? E.right(null) : fact(facts, "latest"),
    E.tap((latest) => demand(latest?.action === expectedAction, { code: "conflict", reason: "staleAction" })),
    E.tap(() => needCharacters(facts, [command])),
    E.tap(() => {
      const latest = known(facts, command.character).state.entry;
      const { expectedEntry: expected = latest } = command;
      return demand(expected === latest, { code: "conflict", reason: "staleEntry", expected, latest });
    }),
    E.flatMap(() => suppose(command, facts)),
    E.tap(mustBeAccepted),
    E.tap((found) => readAhead(found, facts)),
    E.flatMap((found) =>
      E.flatMap(E.flattenW(fact(facts, "spot")), (spot) =>
        stepsFor(found, () => new Mending(facts, shared, spot, changesIn(found.compared))),
      ),
    ),
    E.map((steps) => ({ events: [], steps, shared, isCarried: true })),
  );
};
