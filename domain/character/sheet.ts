import * as E from "fp-ts/lib/Either.js";
import { boolean, freeText, integer, list, named, nullable, shape, string, type TypeOf } from "../codec.ts";
import { Outcome, OUTCOMES } from "../commands.ts";
import type { Case } from "../events.ts";
import { Condition, Kind } from "./profile.ts";
import { consequenceOf } from "./rulings.ts";
import { canAct, type Character, effectivePenaltyOf, evolve, levelOf, penaltyOf } from "./state.ts";
import { Counts, countsOf, Damage, Level, LEVELS, PENALTY, perDamage } from "./track.ts";

const Penalty = nullable(integer);

export const boxFields = { level: Level, penalty: Penalty, damage: nullable(Damage), entry: nullable(integer) };
const Box = shape(boxFields);
type Box = TypeOf<typeof Box>;

/** What one outcome of an open case would leave. */
const RulingOption = shape({
  outcome: Outcome,
  track: Counts,
  level: nullable(Level),
  penalty: Penalty,
  condition: Condition,
  dropped: integer,
});
type RulingOption = TypeOf<typeof RulingOption>;

export const Sheet = named(
  "Sheet",
  shape(
    {
      chronicle: string,
      character: string,
      name: string,
      kind: Kind,
      generation: nullable(integer),
      npc: boolean,
      retired: boolean,
      entry: integer,
      track: shape({ ...perDamage(() => integer), boxes: list(Box) }),
      level: nullable(Level),
      penalty: Penalty,
      effectivePenalty: Penalty,
      ignoringPain: boolean,
      incapacitated: boolean,
      condition: Condition,
      canAct: boolean,
      blood: nullable(shape({ current: integer, max: integer, perTurn: integer, reserve: integer })),
      openCases: list(shape({ case: integer, damage: Damage, levels: integer, options: list(RulingOption) })),
      statuses: list(freeText),
      willpower: nullable(shape({ current: integer, max: integer })),
    },
    {
      /** Only where it is set. Players have rough sight of an NPC who is seen. */
      seen: boolean,
      /** Only as mended, where the recorded effects add up to more or less than the track or the pool holds. */
      approximate: boolean,
      /** Only on the table: the entry from which the character's chain is broken. The sheet is that from before it. */
      unavailable: integer,
    },
  ),
);
export type Sheet = TypeOf<typeof Sheet>;

const boxesOf = ({ profile, track }: Character): Box[] => {
  const boxes: Box[] = [];
  for (const level of LEVELS) {
    for (let nth = 0; nth < profile.boxes[level]; nth++) {
      const wound = track[boxes.length];
      boxes.push({ level, penalty: PENALTY[level], damage: wound?.damage ?? null, entry: wound?.hit ?? null });
    }
  }
  return boxes;
};

const optionsFor = (character: Character, open: Case): RulingOption[] =>
  OUTCOMES.flatMap((outcome) => {
    const consequence = consequenceOf(character, open, outcome);
    if (E.isLeft(consequence)) return [];
    const after = consequence.right.events.reduce(evolve, character);
    return {
      outcome,
      track: countsOf(after.track),
      level: levelOf(after),
      penalty: penaltyOf(after),
      condition: after.condition,
      dropped: open.levels - consequence.right.used,
    };
  });

/** Cases of one type and size have the same outcomes, and a table that never rules may pile up thousands. */
const openCasesOf = (character: Character): Sheet["openCases"] => {
  const previews = new Map<string, RulingOption[]>();
  return character.cases.map((open) => {
    const size = open.damage + String(open.levels);
    const options = previews.get(size) ?? optionsFor(character, open);
    previews.set(size, options);
    return { case: open.case, damage: open.damage, levels: open.levels, options };
  });
};

export const sheetOf = (ids: Pick<Sheet, "chronicle" | "character">, character: Character): Sheet => {
  const { profile, ignoringPain } = character;
  const { bashing, lethal, aggravated } = countsOf(character.track);
  const penalty = penaltyOf(character);
  return {
    chronicle: ids.chronicle,
    character: ids.character,
    name: profile.name,
    kind: profile.kind,
    generation: profile.generation,
    npc: profile.npc,
    ...(profile.seen && { seen: true }),
    retired: profile.retired,
    entry: character.entry,
    track: { bashing, lethal, aggravated, boxes: boxesOf(character) },
    level: levelOf(character),
    penalty,
    effectivePenalty: effectivePenaltyOf(character),
    ignoringPain,
    incapacitated: penalty === null,
    condition: character.condition,
    canAct: canAct(character),
    blood:
      profile.kind === "mortal"
        ? null
        : {
            current: character.blood,
            max: profile.bloodMax,
            perTurn: profile.bloodPerTurn,
            reserve: profile.bloodReserve,
          },
    openCases: openCasesOf(character),
    statuses: character.statuses ?? [],
    willpower: profile.willpower ? { current: character.willpower ?? 0, max: profile.willpower } : null,
  };
};
