import { boxFields, type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { isAttackerHidden } from "../attackers.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { mendedSheetAt } from "./mended.ts";
import { characterAfter, entryAt, type Point } from "./past.ts";
import { type Member, roster } from "./roster.ts";

export { characterAfter, CharacterEvents, entryAt, type Point, seqOf } from "./past.ts";

/** Undefined before the character's registration. */
export const sheetAt = (db: Db, scope: Scope, member: Member, point: Point, mended = false): Sheet | undefined => {
  if (mended && point !== null) return mendedSheetAt(db, scope, member, point);
  const entry = entryAt(db, member, point);
  if (entry === 0) return undefined;
  return sheetOf({ chronicle: scope.chronicle, character: member.id }, characterAfter(db, member.key, entry));
};

export const tableAt = (db: Db, scope: Scope, point: Point, withRetired: boolean, mended = false): Sheet[] =>
  roster(db, scope)
    .filter(({ retired }) => withRetired || point !== null || !retired)
    .flatMap((member) => sheetAt(db, scope, member, point, mended) ?? [])
    .filter(({ retired }) => withRetired || !retired);

const origin = { actor: string, recordedAt: string, source: nullable(string), attacker: nullable(string) };

/** A filled box, with who entered its hit and when. */
export const TracedBox = named("TracedBox", shape({ ...boxFields, ...origin }));
export type TracedBox = TypeOf<typeof TracedBox>;

const originOf = statement<[number, number], Pick<TracedBox, keyof typeof origin> & { alias: string }>(
  "SELECT actor, recorded_at AS recordedAt, source, attacker, attacker_alias AS alias FROM journal WHERE stream = ? AND entry = ?",
);

export const traceBoxes = (db: Db, scope: Scope, member: Member, sheet: Sheet): TracedBox[] =>
  sheet.track.boxes.flatMap((box) => {
    if (box.entry === null) return [];
    const { alias, ...hit } = present(originOf(db).get(member.key, box.entry));
    const blow = { attacker: hit.attacker ?? undefined, attackerCharacter: alias };
    return {
      ...box,
      ...hit,
      attacker: isAttackerHidden(db, scope, blow, () => hit.actor) ? null : hit.attacker,
    };
  });
