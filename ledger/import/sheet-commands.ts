import type { Sheet } from "../../domain/character/sheet.ts";
import { statusNamed } from "../../domain/character/statuses.ts";
import { DAMAGES, LEVELS } from "../../domain/character/track.ts";
import { normalise } from "../../domain/ids.ts";
import type { SheetOrder } from "./plan.ts";
import type { SheetInFile } from "./source.ts";

// The orders that make a sheet read as a file has it. What the file does not say stays as it is.

/** The source, purpose or reason of whatever an import changes. */
const WHY = "import";

type Maybe = SheetOrder | false;
const given = (...orders: Maybe[]): SheetOrder[] => orders.filter((order) => order !== false);

const differs = <A>(wanted: A | undefined, held: A): wanted is A => wanted !== undefined && wanted !== held;

export const registration = ({ profile, blood, track }: SheetInFile, character: string): SheetOrder => ({
  type: "RegisterCharacter",
  character,
  ...profile,
  blood,
  track,
});

const profileChange = ({ profile }: SheetInFile, sheet: Sheet): Maybe => {
  const { name, boxes, ...figures } = profile;
  const count = (level: string): number => sheet.track.boxes.filter((box) => box.level === level).length;
  const changes = [
    differs(profile.kind, sheet.kind),
    differs(profile.generation, sheet.generation),
    differs(profile.npc, sheet.npc),
    differs(profile.bloodMax, sheet.blood?.max),
    differs(profile.bloodPerTurn, sheet.blood?.perTurn),
    differs(profile.bloodReserve, sheet.blood?.reserve),
    differs(profile.willpower, sheet.willpower?.max),
    LEVELS.some((level) => differs(boxes?.[level], count(level))),
  ];
  return (
    changes.includes(true) && { type: "ChangeCharacter", character: sheet.character, ...figures, boxes, spill: true }
  );
};

/** First whatever makes room: waking, mending, and a new profile. */
export const makingRoom = (actor: SheetInFile, sheet: Sheet): SheetOrder[] => {
  const { character } = sheet;
  return given(
    differs(actor.condition, sheet.condition) &&
      sheet.condition !== "active" && { type: "SetCondition", character, condition: "active", reason: WHY },
    ...DAMAGES.map((damage): Maybe => {
      const levels = sheet.track[damage] - (actor.track[damage] ?? Infinity);
      return levels > 0 && { type: "GrantRecovery", character, damage, levels, reason: WHY, blood: 0 };
    }),
    profileChange(actor, sheet),
  );
};

const statusChanges = (
  { statuses, switches = new Map<string, boolean>() }: SheetInFile,
  { character, statuses: held }: Sheet,
): SheetOrder[] => {
  const others = held.filter((status) => switches.get(normalise(status)) !== false);
  const wanted = (statuses ?? [...others, ...[...switches.keys()].filter((status) => switches.get(status))]).map(
    statusNamed,
  );
  const set = (these: readonly string[], those: readonly string[], on: boolean): SheetOrder[] => {
    const changed = new Map(these.map((status) => [normalise(status), status]));
    for (const status of those) changed.delete(normalise(status));
    return [...changed.values()].map((status) => ({ type: "SetStatus", character, status, on }));
  };
  return [...set(held, wanted, false), ...set(wanted, held, true)];
};

/** Then the rest, from the sheet that a registration or `makingRoom` has left. The dead take no more, so they die last. */
export const fillingIn = (actor: SheetInFile, sheet: Sheet): SheetOrder[] => {
  const { character } = sheet;
  const { ignoringPain, condition, retired } = actor;
  const blood = actor.blood === undefined ? 0 : actor.blood - (sheet.blood?.current ?? 0);
  const willpower = actor.willpower === undefined ? 0 : actor.willpower - (sheet.willpower?.current ?? 0);
  return given(
    ...DAMAGES.map((damage): Maybe => {
      const levels = (actor.track[damage] ?? 0) - sheet.track[damage];
      return levels > 0 && { type: "ApplyDamage", character, damage, levels, source: WHY };
    }),
    blood > 0 && { type: "GainBlood", character, points: blood, source: WHY },
    blood < 0 && { type: "LoseBlood", character, points: -blood, reason: WHY },
    differs(ignoringPain, sheet.ignoringPain) && { type: "IgnorePain", character, on: ignoringPain },
    willpower > 0 && { type: "RegainWillpower", character, points: willpower, purpose: WHY },
    willpower < 0 && { type: "SpendWillpower", character, points: -willpower, purpose: WHY },
    ...statusChanges(actor, sheet),
    differs(condition, sheet.condition) && { type: "SetCondition", character, condition, reason: WHY },
    differs(retired, sheet.retired) && { type: "ChangeCharacter", character, retired },
  );
};
