import { LRUCache } from "lru-cache";
import { penaltyOf } from "../../domain/character/state.ts";
import type { Damage } from "../../domain/character/track.ts";
import type { CharacterEvent, EventOf } from "../../domain/events.ts";
import { normalise } from "../../domain/ids.ts";
import { attackerAlias } from "../attackers.ts";
import type { CharacterStep } from "../engine/projection.ts";

// What one entry counts for. Statistics count the entries that stand: a reverted entry and its reversal are both left
// out, and a correction counts as its replacement. Opening balances are in no count.

const BLOWS = ["hits", "bashing", "lethal", "aggravated", "overflowed"] as const;
const SUMMARY = [
  ...BLOWS,
  "upgraded",
  "healedBashing",
  "healedLethal",
  "healedAggravated",
  "bloodSpent",
  "bloodGained",
  "bloodLost",
  "incapacitations",
  "overflows",
  "rulings",
] as const;

export const MEASURES = [...SUMMARY, "surplus"] as const;
export type Measure = (typeof MEASURES)[number];

/** The measures that each report keeps. */
export const KEPT = {
  summary: SUMMARY,
  sources: BLOWS,
  attackers: BLOWS,
  purposes: ["bloodSpent"],
  rulings: [],
  feeding: ["bloodGained", "surplus"],
} as const satisfies Record<string, readonly Measure[]>;
export type Report = keyof typeof KEPT;

/** One row of a report. `heading` groups the spellings of `words`. Both are empty where the entry gave none. */
export interface Line {
  readonly report: Report;
  readonly heading: string;
  readonly words: string;
  /** The other three in one. */
  readonly key: string;
}

/** So much of the measure at this place in `MEASURES`. */
export interface Amount {
  readonly index: number;
  readonly amount: number;
}

const INDEXES = new Map(MEASURES.map((measure, index) => [measure, index]));

export const indexOf = (measure: Measure): number => INDEXES.get(measure) ?? -1;

/** An entry adds its amounts to each of its lines. */
export interface Tally {
  readonly lines: readonly Line[];
  readonly amounts: readonly Amount[];
}

/** What a source or a purpose is grouped by. */
export const headingOf = (words: string | null): string | null =>
  (words && normalise(words).match(/\S+/g)?.join(" ")) || null;

const lineUnder = (report: Report, heading: string, words: string): Line => ({
  report,
  heading,
  words,
  key: `${report} ${heading}\n${words}`,
});

/** A table uses the same few words again and again, and a rebuild would spend much of its time on their headings. */
const linesOf = (report: Report) => {
  const known = new LRUCache<string, Line>({
    max: 500,
    memoMethod: (words) => lineUnder(report, headingOf(words) ?? "", words),
  });
  return (words = ""): Line => known.memo(words);
};

const LINE = {
  sources: linesOf("sources"),
  purposes: linesOf("purposes"),
  rulings: linesOf("rulings"),
  feeding: linesOf("feeding"),
};

/** Blood that names no source is under whoever gave it: their id as the heading, and no words. */
const feedingLine = ({ source, takenFrom }: EventOf<"BloodGained">): Line =>
  takenFrom && !headingOf(source ?? null) ? lineUnder("feeding", takenFrom.character, "") : LINE.feeding(source);

export const SUMMARY_LINE = lineUnder("summary", "", "");

const HEALED = {
  bashing: "healedBashing",
  lethal: "healedLethal",
  aggravated: "healedAggravated",
} as const satisfies Record<Damage, Measure>;

type Hit = EventOf<"DamageApplied">;

/** Levels that a ruling applied are credited to their hit, which `hitAt` finds. */
export const tallyOf = (
  entry: number,
  events: readonly CharacterEvent[],
  hitAt: (entry: number) => Hit | undefined,
): Tally => {
  const lines: Line[] = [];
  const amounts: Amount[] = [];
  const count = (measure: Measure, amount: number): void => {
    if (amount > 0) amounts.push({ index: indexOf(measure), amount });
  };
  for (const event of events) {
    switch (event.type) {
      case "DamageApplied": {
        const hit = event.hit === entry ? event : hitAt(event.hit);
        count("hits", Number(hit === event));
        count(event.damage, event.levels);
        lines.push(LINE.sources(hit?.source));
        lines.push(lineUnder("attackers", attackerAlias(hit) ?? "", hit?.attacker ?? ""));
        break;
      }
      case "OverflowReferred":
        count("overflowed", event.levels);
        count("overflows", 1);
        break;
      case "OverflowRuled":
        count("rulings", 1);
        lines.push(LINE.rulings(event.outcome));
        break;
      case "LevelsUpgraded":
        count("upgraded", event.replaced.length);
        break;
      case "LevelsHealed":
        for (const { damage } of event.healed) count(HEALED[damage], 1);
        break;
      case "BloodSpent":
      case "WakingPaid":
        count("bloodSpent", event.points);
        if (event.points > 0) lines.push(LINE.purposes(event.type === "BloodSpent" ? event.purpose : "waking"));
        break;
      case "BloodGained":
        count("bloodGained", event.points);
        count("surplus", event.surplus);
        lines.push(feedingLine(event));
        break;
      case "BloodLost":
        count("bloodLost", event.points);
        break;
      default:
    }
  }
  if (amounts.some(({ index }) => index < SUMMARY.length)) lines.push(SUMMARY_LINE);
  return { lines, amounts };
};

/** Whether an entry's damage filled the last box, as recorded. Where a mend changes that, mended history has the last word. */
export const fells = ({ entry, before, after }: CharacterStep): boolean =>
  penaltyOf(after) === null &&
  penaltyOf(before) !== null &&
  entry.events.some((event) => event.type === "DamageApplied" && event.levels > 0);
