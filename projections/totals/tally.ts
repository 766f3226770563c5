import { LRUCache } from "lru-cache";
import type { Damage } from "../../domain/character/track.ts";
import type { EntryEffects } from "../../domain/history/effects.ts";
import { attackerAlias } from "../attackers.ts";
import { headingOf } from "../effects.ts";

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
  return (words: string | null): Line => known.memo(words ?? "");
};

const LINE = {
  sources: linesOf("sources"),
  purposes: linesOf("purposes"),
  rulings: linesOf("rulings"),
  feeding: linesOf("feeding"),
};

/** Blood that names no source is under whoever gave it: their id as the heading, and no words. */
export const feedingLine = ({ source, partner }: EntryEffects): Line =>
  partner && !headingOf(source) ? lineUnder("feeding", partner.character, "") : LINE.feeding(source);

export const SUMMARY_LINE = lineUnder("summary", "", "");

const HEALED = {
  bashing: "healedBashing",
  lethal: "healedLethal",
  aggravated: "healedAggravated",
} as const satisfies Record<Damage, Measure>;

/** Levels that a ruling applied are credited to their hit, which `hitAt` finds. Whether a hit fells is mended history's to say. */
export const tallyOf = (entry: number, effects: EntryEffects, hitAt: (entry: number) => EntryEffects): Tally => {
  const { hit, damage, applied, overflowed, outcome, spent, gained, surplus } = effects;
  const lines: Line[] = [];
  const amounts: Amount[] = [];
  const count = (measure: Measure, amount: number): void => {
    if (amount > 0) amounts.push({ index: indexOf(measure), amount });
  };
  if (hit !== null && damage !== null && (hit === entry || applied > 0)) {
    const blow = hit === entry ? effects : hitAt(hit);
    count("hits", Number(hit === entry));
    count(damage, applied);
    lines.push(LINE.sources(blow.source), lineUnder("attackers", attackerAlias(blow) ?? "", blow.attacker ?? ""));
  }
  for (const level of effects.levels) {
    if (level.kind === "healed") count(HEALED[level.damage], 1);
    if (level.kind === "upgraded") count("upgraded", 1);
  }
  count("overflowed", overflowed);
  count("overflows", Math.sign(overflowed));
  count("rulings", Number(outcome !== null));
  count("bloodSpent", spent);
  count("bloodGained", gained);
  count("bloodLost", effects.lost);
  if (amounts.length > 0) lines.push(SUMMARY_LINE);
  count("surplus", surplus);
  if (outcome !== null) lines.push(LINE.rulings(outcome));
  if (spent > 0) lines.push(LINE.purposes(effects.purpose));
  if (gained + surplus > 0) lines.push(feedingLine(effects));
  return { lines, amounts };
};
