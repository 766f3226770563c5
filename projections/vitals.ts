import { Condition } from "../domain/character/profile.ts";
import { type Character, levelOf, penaltyOf } from "../domain/character/state.ts";
import { countsOf, Level, perDamage } from "../domain/character/track.ts";
import { integer, named, nullable, shape, type TypeOf } from "../domain/codec.ts";

/** Where a character stands, in the few figures that tables and charts show. */
export const Vitals = named(
  // The name that the OpenAPI document was released with.
  "Standing",
  shape({
    ...perDamage(() => integer),
    level: nullable(Level),
    penalty: nullable(integer),
    blood: nullable(integer),
    condition: Condition,
  }),
);
export type Vitals = TypeOf<typeof Vitals>;

export const VITALS_COLUMNS = `
  bashing INTEGER, lethal INTEGER, aggravated INTEGER, level TEXT, penalty INTEGER, blood INTEGER, condition TEXT`;

/** The values for `VITALS_COLUMNS`. */
export const vitalsValues = (character: Character): (string | number | null)[] => {
  const { bashing, lethal, aggravated } = countsOf(character.track);
  const blood = character.profile.kind === "mortal" ? null : character.blood;
  return [bashing, lethal, aggravated, levelOf(character), penaltyOf(character), blood, character.condition];
};

export const vitalsOf = (character: Character): Vitals => ({
  ...countsOf(character.track),
  level: levelOf(character),
  penalty: penaltyOf(character),
  blood: character.profile.kind === "mortal" ? null : character.blood,
  condition: character.condition,
});
