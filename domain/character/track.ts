import { integer, oneOf, shape, type TypeOf } from "../codec.ts";

/** From lightest to worst. */
export const DAMAGES = ["bashing", "lethal", "aggravated"] as const;
export const Damage = oneOf(...DAMAGES);
export type Damage = TypeOf<typeof Damage>;

export const LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"] as const;
export const Level = oneOf(...LEVELS);
export type Level = TypeOf<typeof Level>;

/** Incapacitated is not a number: the character cannot act. */
export const PENALTY: Readonly<Record<Level, number | null>> = {
  bruised: 0,
  hurt: -1,
  injured: -1,
  wounded: -2,
  mauled: -2,
  crippled: -5,
  incapacitated: null,
};

export const perLevel = <A>(value: (level: Level) => A): Record<Level, A> => ({
  bruised: value("bruised"),
  hurt: value("hurt"),
  injured: value("injured"),
  wounded: value("wounded"),
  mauled: value("mauled"),
  crippled: value("crippled"),
  incapacitated: value("incapacitated"),
});

export const perDamage = <A>(value: (damage: Damage) => A): Record<Damage, A> => ({
  bashing: value("bashing"),
  lethal: value("lethal"),
  aggravated: value("aggravated"),
});

/** How many boxes each level has. */
export const Boxes = shape(perLevel(() => integer));
export type Boxes = TypeOf<typeof Boxes>;

export const Counts = shape(perDamage(() => integer));
export type Counts = TypeOf<typeof Counts>;

/** One filled box, with the entry of the hit that filled it. */
export const Wound = shape({ damage: Damage, hit: integer });
export type Wound = TypeOf<typeof Wound>;

/** The filled boxes from the top: the worst damage first and, within a type, the oldest first. */
export type Track = readonly Wound[];

export const severity = (damage: Damage): number => DAMAGES.indexOf(damage);

export const boxCount = (boxes: Boxes): number => LEVELS.reduce((count, level) => count + boxes[level], 0);

/** The level of the nth box from the top, from 1. */
export const levelOfBox = (boxes: Boxes, nth: number): Level => {
  let passed = 0;
  return LEVELS.find((level) => (passed += boxes[level]) >= nth) ?? "incapacitated";
};

export const ofType = (track: Track, damage: Damage): Track => track.filter((wound) => wound.damage === damage);

export const countsOf = (track: Track): Counts => {
  const counts = perDamage(() => 0);
  for (const { damage } of track) counts[damage]++;
  return counts;
};

export const wounds = (levels: number, damage: Damage, hit: number): Track =>
  new Array<Wound>(levels).fill({ damage, hit });

export const mark = (track: Track, added: Track): Track =>
  [...track, ...added].sort((a, b) => severity(b.damage) - severity(a.damage) || a.hit - b.hit);

/** Takes the wanted wounds off a track, and tells which of them were there. */
export const take = (track: Track, wanted: Track): { rest: Track; taken: Track; missing: Track } => {
  const rest = [...track];
  const taken: Wound[] = [];
  const missing: Wound[] = [];
  for (const wound of wanted) {
    const at = rest.findIndex(({ damage, hit }) => damage === wound.damage && hit === wound.hit);
    if (at < 0) missing.push(wound);
    else taken.push(...rest.splice(at, 1));
  }
  return { rest, taken, missing };
};

export const erase = (track: Track, removed: Track): Track => take(track, removed).rest;
