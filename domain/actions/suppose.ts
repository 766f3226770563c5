import * as E from "fp-ts/lib/Either.js";
import { owesWaking } from "../character/blood.ts";
import { ownEvents } from "../character/history.ts";
import { registerOtherwise } from "../character/registration.ts";
import { isSetting } from "../character/settings.ts";
import { type Character, UNREGISTERED } from "../character/state.ts";
import { addEntry, type Sum, sumOf } from "../character/sum.ts";
import { countsOf, DAMAGES } from "../character/track.ts";
import { otherHalfOf } from "../character/transfer.ts";
import { applyChronicleEntry, type Chronicle } from "../chronicle/chronicle.ts";
import type { Anchor, Asked, Supposed } from "../commands.ts";
import { type CharacterEvent, findEvent } from "../events.ts";
import { effectsOf } from "../history/effects.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { askedBy, askedInstead, orderOf } from "./asked.ts";
import { type Course, isClear, type OwnEntry, type Spot, type Standing, type Supposing } from "./course.ts";
import { courseOf, fact, type Facts, isNeed, NO_ENTRIES, type Planned } from "./facts.ts";
import { decideStep } from "./step.ts";

// A what-if as mended. The entries that stand are decided again in their places, but only on the characters whom the
// change reaches: the one that it is about, and whoever shares a transfer that it stops or alters.

/** An entry on the other course. It keeps the number of the one that it stands in for. A new one has an anchor. */
export interface Otherwise {
  readonly entry: number;
  readonly asked: Asked;
  readonly events: readonly CharacterEvent[];
  readonly session: number | null;
  readonly after?: Anchor;
}

export interface Entries {
  readonly character: string;
  readonly was?: Standing;
  readonly now?: Otherwise;
}

/** One command on both courses: an entry, or the two of a transfer. */
export interface Compared {
  readonly place: number;
  readonly entries: readonly Entries[];
  /** `renumbered` is a ruling that is as it was, on a hit that is not. */
  readonly outcome: "same" | "renumbered" | "changed" | "left-out" | "differs" | "refused";
  readonly refusal?: Refusal;
}

export interface Ends {
  recorded: Sum;
  otherwise: Sum;
}

export interface Supposition {
  /** In mended order, from the change on. */
  readonly compared: readonly Compared[];
  /** Where each course leaves everyone that it was run for. */
  readonly ends: ReadonlyMap<string, Ends>;
}

/** What an entry did, without which boxes and entries it points at. That follows from earlier differences. */
const gistOf = (events: readonly CharacterEvent[]): string => {
  const own = ownEvents(events);
  const { levels, blood, willpower, surplus } = effectsOf(own);
  const { from, to } = findEvent(own, "CharacterChanged") ?? {};
  const figures = [levels.map(({ kind, damage, was }) => [kind, damage, was]), blood, willpower, surplus];
  const profiles = [from, to].map((part) => Object.entries(part ?? {}).sort());
  return JSON.stringify([figures, profiles, findEvent(own, "OverflowRuled")?.dropped, askedBy(own)?.type]);
};

export const isAlike = ({ was, now }: Entries): boolean =>
  was !== undefined && now !== undefined && gistOf(was.events) === gistOf(now.events);

const isAskedAlike = ({ was, now }: Entries): boolean =>
  JSON.stringify(askedBy(was?.events ?? [])) === JSON.stringify(askedBy(now?.events ?? []));

/** One entry to decide: what is asked of whom, and the entry that it stands in for. Nothing asked leaves that one out. */
interface Question {
  readonly character: string;
  readonly was?: Standing;
  readonly asked?: Asked;
  /** The other character, if it is half of a transfer. */
  readonly givenTo?: string;
  readonly takenFrom?: string;
}

const questionOn = (was: Standing, asked = askedBy(was.events)): Question => ({
  character: was.character,
  was,
  asked,
  givenTo: findEvent(was.events, "BloodLost")?.givenTo?.character,
  takenFrom: findEvent(was.events, "BloodGained")?.takenFrom?.character,
});

/** Neither a change of nothing, nor what a retcon made of a registration, can be asked again. */
const isFixed = ({ events }: Standing): boolean => {
  const change = findEvent(events, "CharacterChanged");
  return change !== undefined && (change.blood !== undefined || Object.keys(change.to).length === 0);
};

interface Line extends Ends {
  readonly standing: readonly Standing[];
  /** The highest number that an entry has on either course. */
  numbered: number;
  /** Whether the change has reached them. */
  touched: boolean;
}

/** A character whose course the walk lacks. It starts again with that. */
interface Lacking {
  readonly lacks: string;
}

type Stop = Refusal | Lacking | undefined;

class Walk {
  readonly compared: Compared[] = [];
  readonly lines = new Map<string, Line>();
  readonly #met = new Set<Standing>();
  readonly #changedHits = new Set<string>();
  readonly #request: Supposing;
  readonly #spot: Spot;
  readonly #facts: Facts;
  #chronicle: Chronicle;

  constructor(request: Supposing, spot: Spot, facts: Facts, courses: ReadonlyMap<string, Course>) {
    this.#request = request;
    this.#spot = spot;
    this.#facts = facts;
    this.#chronicle = spot.chronicle;
    for (const [character, { start, standing }] of courses) {
      const numbered = standing.reduce((highest, { entry }) => Math.max(highest, entry), start.entry);
      this.lines.set(character, {
        recorded: sumOf(start),
        otherwise: sumOf(start),
        standing,
        numbered,
        touched: false,
      });
    }
  }

  run(): Stop {
    const { own, place, target } = this.#spot;
    const isAfter = !target || this.#request.with?.type === "RegisterCharacter";
    const entries = [...this.lines.values()].flatMap(({ standing }) => standing);
    const turns = [
      ...own.map((entry) => ({ place: entry.place, root: 0, go: () => this.#onChronicle(entry) })),
      ...entries.map((entry) => ({ place: entry.place, root: entry.root, go: () => this.#onEntry(entry, isAfter) })),
      ...(isAfter ? [{ place, root: Number.MAX_SAFE_INTEGER, go: () => this.#putIn() }] : []),
    ];
    for (const { go } of turns.sort((a, b) => a.place - b.place || a.root - b.root)) {
      const stop = go();
      if (stop) return stop;
    }
    return undefined;
  }

  #stateOf(character: string): Character {
    return this.lines.get(character)?.otherwise.character ?? UNREGISTERED;
  }

  /** A night charges someone who would not have been in torpor, dead or retired. */
  #onChronicle({ place, entry, events, undone }: OwnEntry): Stop {
    this.#chronicle = applyChronicleEntry(this.#chronicle, events);
    const started = findEvent(events, "NightStarted");
    if (!started || undone) return undefined;
    const { night, due, hunting, except } = started;
    for (const [character, { recorded, otherwise, standing }] of this.lines) {
      const owes = owesWaking(otherwise.character, night) && !owesWaking(recorded.character, night);
      if (!owes || except.includes(character)) continue;
      if (standing.some((each) => findEvent(each.events, "WakingPaid")?.night === night)) continue;
      const charge = { character, asked: { type: "PayWakingCost", night, due, hunting } } as const;
      this.#decide([charge], "differs", { place, anchor: { entry }, session: this.#chronicle.session });
    }
    return undefined;
  }

  #otherHalf({ character, origin, events }: Standing): Standing | undefined {
    const other = otherHalfOf(events);
    const half = other && this.lines.get(other.character)?.standing.find((each) => each.origin === other.entry);
    const back = half && otherHalfOf(half.events);
    return back?.character === character && back.entry === origin ? half : undefined;
  }

  #onEntry(entry: Standing, isAfter: boolean): Stop {
    if (this.#met.has(entry)) return undefined;
    const both = [entry, this.#otherHalf(entry) ?? []].flat();
    const { target, last } = this.#spot;
    const named = isAfter
      ? undefined
      : both.find((is) => is.character === target?.character && is.entry === target.entry);
    if (named) return this.#decide(this.#instead(named, both), this.#request.with ? "changed" : "left-out");
    const isReached = both.some(({ character }) => this.lines.get(character)?.touched);
    if (isReached && entry.place <= last && !isFixed(entry) && entry.entry > 1) {
      return this.#decide(
        both.map((was) => questionOn(was)),
        "differs",
      );
    }
    const entries = both.map((was) => {
      const { character, entry, events, session } = was;
      const asked = askedBy(events);
      return { character, was, now: asked && { entry, asked, events, session } };
    });
    this.#settle({ place: entry.place, entries, outcome: "same" }, this.compared.length > 0 && entry.entry > 1);
    return undefined;
  }

  /** A transfer that names nobody changes on both sides. Anything else leaves the other half out. */
  #instead(named: Standing, both: readonly Standing[]): Question[] {
    const supposed = this.#request.with;
    const { character } = named;
    const taker = both.find(({ events }) => findEvent(events, "BloodGained")?.takenFrom)?.character;
    if (supposed?.type === "TransferBlood" && otherHalfOf(named.events) && (supposed.to ?? taker) === taker) {
      return both.map((was) => questionOn(was, askedInstead(supposed, was.events)));
    }
    const asked = supposed && askedInstead(supposed, named.events);
    const questions = asked ? this.#questionsFor(character, asked) : [];
    return [
      ...questions.map((each) => ({ ...each, was: both.find((was) => was.character === each.character) })),
      ...both.flatMap((was) =>
        questions.some((each) => each.character === was.character) ? [] : [{ ...questionOn(was), asked: undefined }],
      ),
    ];
  }

  #questionsFor(character: string, asked: Asked): Question[] {
    if (asked.type !== "TransferBlood" || asked.to === undefined) return [{ character, asked }];
    return [
      { character, asked, givenTo: asked.to },
      { character: asked.to, asked: { ...asked, harm: undefined }, takenFrom: character },
    ];
  }

  #putIn(): Stop {
    const { character, target } = this.#spot;
    const supposed = this.#request.with;
    if (supposed?.type !== "RegisterCharacter") {
      return supposed && this.#decide(this.#questionsFor(character, supposed), "changed");
    }
    return target?.entry === 1
      ? this.#reopen(supposed)
      : { code: "invalid", reason: "cannotStandIn", type: supposed.type };
  }

  /** A registration is never taken back. Entries just after it make up the difference. */
  #reopen(opening: Extract<Supposed, { type: "RegisterCharacter" }>): Stop {
    const { character, place, anchor, session } = this.#spot;
    const line = this.lines.get(character);
    const decided = registerOtherwise(opening, this.#stateOf(character));
    if (E.isLeft(decided)) return decided.left;
    const events = decided.right;
    const asked = askedBy(events);
    const { blood, to = {} } = findEvent(events, "CharacterChanged") ?? {};
    if (line && asked && (blood !== undefined || Object.keys(to).length > 0 || events.length > 1)) {
      const now = { entry: ++line.numbered, asked, events, session, after: anchor };
      this.#settle({ place, entries: [{ character, now }], outcome: "changed" });
    }
    for (const damage of DAMAGES) {
      const levels = (opening.track?.[damage] ?? 0) - countsOf(this.#stateOf(character).track)[damage];
      if (levels > 0) this.#decide([{ character, asked: { type: "ApplyDamage", damage, levels } }], "changed");
    }
    return undefined;
  }

  #answer(question: Question, where: Pick<Spot, "anchor" | "session">): E.Either<Refusal, Entries> {
    const { character, was, asked, givenTo, takenFrom } = question;
    const line = this.lines.get(character);
    if (!asked || !line) return E.right({ character, was });
    const entry = was?.entry ?? ++line.numbered;
    const session = was ? was.session : where.session;
    const hit = was && findEvent(was.events, "DamageApplied");
    const attacker = asked.type === "ApplyDamage" ? asked.attacker : undefined;
    const more = {
      attackerCharacter:
        attacker && (attacker === hit?.attacker ? hit.attackerCharacter : this.#facts.goesBy?.(attacker)),
      ...(asked.type === "TransferBlood" && {
        givenTo: givenTo && { character: givenTo, entry: 0 },
        takenFrom: takenFrom && { character: takenFrom, entry: 0 },
      }),
    };
    const order = orderOf(character, asked, more);
    const isHalf = asked.type !== "TransferBlood" || (givenTo ?? takenFrom ?? character) !== character;
    if (!order || !isHalf || entry === 1) return refuse({ code: "invalid", reason: "cannotStandIn", type: asked.type });
    const present = line.otherwise.character;
    const state = present.entry === 0 ? present : { ...present, entry: entry - 1 };
    const cast = new Map([[character, { state, entries: NO_ENTRIES }]]);
    const decided = decideStep({ order, session }, { ...this.#facts, chronicle: this.#chronicle, cast });
    if (E.isLeft(decided)) {
      if (isNeed(decided.left)) throw new RangeError("A command that mends nothing needs only its sheet.");
      return E.left(decided.left);
    }
    const { belongs } = this.#spot;
    const events = decided.right.events.map((event) => (isSetting(event) && !was ? { ...event, belongs } : event));
    const { attackerCharacter, ...bare } = { attackerCharacter: undefined, ...asked };
    return E.right({
      character,
      was,
      now: { entry, asked: bare, events, session, after: was ? undefined : where.anchor },
    });
  }

  #decide(
    questions: readonly Question[],
    asked: "changed" | "left-out" | "differs",
    where: Pick<Spot, "place" | "anchor" | "session"> = this.#spot,
  ): Stop {
    const place = questions[0]?.was?.place ?? where.place;
    const answers = E.traverseArray((question: Question) => this.#answer(question, where))(questions);
    const refusal = E.isLeft(answers) ? answers.left : undefined;
    if (refusal?.reason === "cannotStandIn" && asked === "changed") return refusal;
    const entries = E.isRight(answers) ? answers.right : questions.map(({ character, was }) => ({ character, was }));
    const isSame = entries.every((each) => isAlike(each) && (asked === "differs" || isAskedAlike(each)));
    const others = questions.flatMap(({ character, was, givenTo, takenFrom }) =>
      [character, givenTo, takenFrom, was && otherHalfOf(was.events)?.character].flatMap((id) => id ?? []),
    );
    const lacks = isSame ? undefined : others.find((character) => !this.lines.has(character));
    if (lacks !== undefined) return { lacks };

    const isRenumbered = entries.some(({ character, was }) =>
      this.#changedHits.has(`${character}#${String(was && findEvent(was.events, "OverflowRuled")?.case)}`),
    );
    const outcome = refusal ? "refused" : !isSame ? asked : isRenumbered ? "renumbered" : "same";
    this.#settle({ place, entries, outcome, refusal });
    for (const { character } of asked === "differs" ? [] : entries) this.#touch(character);
    return undefined;
  }

  #touch(character: string): void {
    const line = this.lines.get(character);
    if (line) line.touched = true;
  }

  #settle(compared: Compared, isListed = true): void {
    if (isListed) this.compared.push(compared);
    for (const each of compared.entries) {
      const { character, was, now } = each;
      const line = this.lines.get(character);
      if (!line) continue;
      if (was) line.recorded = addEntry(line.recorded, was.entry, was.events);
      if (was) this.#met.add(was);
      if (now) line.otherwise = addEntry(line.otherwise, now.entry, now.events);
      else if (was?.entry === 1) line.otherwise = sumOf(UNREGISTERED);
      if (compared.outcome === "same") continue;
      line.touched ||= !isAlike(each);
      if (was) this.#changedHits.add(`${character}#${was.entry}`);
    }
  }
}

/** Both courses from a change on. It asks for each character's history once the change reaches them. */
export const suppose = (request: Supposing, facts: Facts): Planned<Supposition> => {
  if (!isClear(request)) return refuse({ code: "invalid", reason: "unclearSupposition" });
  return E.flatMap(E.flattenW(fact(facts, "spot")), (spot) => {
    const courses = new Map<string, Course>();
    // Those whom an earlier asking reached are at hand, so the walk starts again once for each character at most.
    for (let wanted = [...new Set([spot.character, ...(facts.courses?.keys() ?? [])])]; ;) {
      for (const character of wanted) {
        const course = courseOf(facts, character);
        if (E.isLeft(course)) return course;
        courses.set(character, course.right);
      }
      const walk = new Walk(request, spot, facts, courses);
      const stop = walk.run();
      if (!stop) return E.right({ compared: walk.compared, ends: walk.lines });
      if (!("lacks" in stop)) return E.left(stop);
      wanted = [stop.lacks];
    }
  });
};
