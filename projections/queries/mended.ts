import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { clip, type Sum } from "../../domain/character/sum.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { Course, stopAt } from "../mended/course.ts";
import { PLACE, PLACED } from "../mended/placements.ts";
import type { Scope } from "../scope.ts";
import { entryAt, lastThat, type Point } from "./past.ts";
import type { Member } from "./roster.ts";

export const sheetOfSum = (ids: Pick<Sheet, "chronicle" | "character">, sum: Sum): Sheet => {
  const { character, approximate } = clip(sum);
  return { ...sheetOf(ids, character), ...(approximate && { approximate }) };
};

interface Stand {
  readonly place: number;
  /** The stream and the entry that `place` is, and when that was recorded. */
  readonly stream: number;
  readonly entry: number;
  readonly time: string;
}

const standOf = statement<[number, number], Stand>(`
  SELECT o.seq AS place, o.stream, o.entry, o.recorded_at AS time FROM journal j ${PLACED}
  CROSS JOIN journal o ON o.seq = ${PLACE} WHERE j.stream = ? AND j.entry = ?`);

/** The sum of all that stands at or before a point. Undefined until the registration, or a hit moved to before it. */
export const mendedSheetAt = (db: Db, scope: Scope, member: Member, point: NonNullable<Point>): Sheet | undefined => {
  const recorded = "time" in point ? entryAt(db, member, point) : 0;
  const isReached = (entry: number): boolean => {
    const stand = present(standOf(db).get(member.key, entry));
    if ("seq" in point) return stand.place <= point.seq;
    return stand.stream === member.key ? stand.entry <= recorded : stand.time <= point.time;
  };
  const nth = lastThat(member.entry, (at) => isReached(stopAt(db, member.key, at).entry));
  const sum = new Course(db, member.key).sumAt(nth);
  if (sum.character.entry === 1 && !isReached(1)) return undefined;
  return sheetOfSum({ chronicle: scope.chronicle, character: member.id }, sum);
};
