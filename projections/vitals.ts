import { Condition } from "../domain/character/profile.ts";
import { type Character, effectivePenaltyOf, levelOf, penaltyOf } from "../domain/character/state.ts";
import { countsOf, Level, perDamage } from "../domain/character/track.ts";
import { integer, named, nullable, shape, type TypeOf } from "../domain/codec.ts";
import type { Projection } from "./engine/projection.ts";
import { type Cell, inserter } from "./engine/inserter.ts";

/** Where a character stands, in the few figures that tables and charts show. */
export const Vitals = named(
  "Vitals",
  shape({
    ...perDamage(() => integer),
    level: nullable(Level),
    penalty: nullable(integer),
    blood: nullable(integer),
    condition: Condition,
  }),
);
export type Vitals = TypeOf<typeof Vitals>;

const poolOf = ({ profile, blood }: Character): number | null => (profile.kind === "mortal" ? null : blood);

export const vitalsOf = (character: Character): Vitals => ({
  ...countsOf(character.track),
  level: levelOf(character),
  penalty: penaltyOf(character),
  blood: poolOf(character),
  condition: character.condition,
});

/** The first six of `VITALS_COLUMNS`, which the view `history` shows on both sides of an entry. */
export const GAUGES = ["bashing", "lethal", "aggravated", "blood", "penalty", "effective_penalty"] as const;

export const VITALS_COLUMNS = `${GAUGES.map((gauge) => `${gauge} INTEGER`).join(", ")},
  level TEXT, condition TEXT, willpower INTEGER, statuses TEXT`;

export const vitalsValues = (character: Character): Cell[] => {
  const { profile, track, condition, willpower = 0, statuses } = character;
  const { bashing, lethal, aggravated } = countsOf(track);
  return [
    bashing,
    lethal,
    aggravated,
    poolOf(character),
    penaltyOf(character),
    effectivePenaltyOf(character),
    levelOf(character),
    condition,
    profile.willpower ? willpower : null,
    statuses?.length ? JSON.stringify(statuses) : null,
  ];
};

export const WITH_VITALS = "CROSS JOIN vitals v ON v.seq = j.seq";

/** Joins to `journal j` the vitals after the character's entry before, as `b`. */
export const WITH_VITALS_BEFORE =
  "LEFT JOIN vitals b ON b.seq = (SELECT seq FROM journal WHERE stream = j.stream AND entry = j.entry - 1)";

const insert = inserter("vitals");

/** A character's figures after each entry as recorded, and how far the entry moved the two pools, a reversal included. */
export const vitals: Projection = {
  name: "vitals",
  version: 1,
  tables: `CREATE TABLE vitals (seq INTEGER PRIMARY KEY, blood_change INTEGER, willpower_change INTEGER, ${VITALS_COLUMNS});`,
  onCharacter: (db, { seq, before, after }) => {
    const willpower = (after.willpower ?? 0) - (before.willpower ?? 0);
    insert(db, [seq, after.blood - before.blood, willpower, ...vitalsValues(after)]);
  },
};
