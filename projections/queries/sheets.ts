import { boxFields, type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { UNREGISTERED } from "../../domain/character/state.ts";
import { clip, type Sum, sumOf } from "../../domain/character/sum.ts";
import { integer, named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { brokenCharacters } from "../broken.ts";
import { WITH_EFFECTS } from "../effects.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { endOfPlace, MendedSums, spanAt } from "../mended/sums.ts";
import type { Scope } from "../scope.ts";
import { sees } from "../sight/characters.ts";
import { sightOf } from "../sight/sight.ts";
import { characterAfter } from "../states.ts";
import { storyFields, storyTimeAt } from "../story.ts";
import { entryAt, nightAt, type Point, rootOf, seqOf } from "./points.ts";
import { type Member, roster } from "./roster.ts";

export const sheetOfSum = (ids: Pick<Sheet, "chronicle" | "character">, sum: Sum): Sheet => {
  const { character, approximate } = clip(sum);
  return { ...sheetOf(ids, character), ...(approximate && { approximate }) };
};

const lastPlaceBy = statement<
  [{ stream: number; after: number; before: number; time: string }],
  { place: number | null }
>(`
  SELECT max(m.place) AS place FROM mended_entries m CROSS JOIN journal o ON o.seq = m.place
  WHERE m.stream = :stream AND m.place > :after AND m.place < :before AND o.recorded_at <= :time`);

/** A time as a place. After the character's own last entry by then, others of theirs may stand at places elsewhere. */
const placeAt = (db: Db, member: Member, entry: number, point: NonNullable<Point>): number => {
  if ("seq" in point) return point.seq;
  const [after = 0, before = Number.MAX_SAFE_INTEGER] = [seqOf(db, member, entry), seqOf(db, member, entry + 1)];
  return lastPlaceBy(db).get({ stream: member.key, after, before, time: point.time })?.place ?? after;
};

/** A character at a point, in either history. Undefined before their registration, or a hit moved to before that. */
export const stateAt = (db: Db, member: Member, point: Point, mended = false): Sum | undefined => {
  const entry = entryAt(db, member, point);
  const place = mended && point !== null ? placeAt(db, member, entry, point) : undefined;
  const span = place === undefined ? undefined : spanAt(db, member.key, place);
  if (place === undefined || !span || place === span.last) {
    return entry === 0 ? undefined : sumOf(characterAfter(db, member.key, entry));
  }
  const { sum, nth } = new MendedSums(db, member.key).through(span, endOfPlace(place, rootOf(point)));
  return entry === 0 && nth === 0 ? undefined : sum;
};

export const sheetAt = (db: Db, scope: Scope, member: Member, point: Point, mended = false): Sheet | undefined => {
  const sum = stateAt(db, member, point, mended);
  return sum && sightOf(db, scope).sheet(sheetOfSum({ chronicle: scope.chronicle, character: member.id }, sum));
};

/** One whose chain is broken is marked, with the sheet of their last sound entry. With none, they may be an NPC. */
export const tableAt = (db: Db, scope: Scope, point: Point, withRetired: boolean, mended = false): Sheet[] => {
  const broken = brokenCharacters(db, scope.key);
  const unknown = [...broken].flatMap(([character, entry]) => {
    const profile = { ...UNREGISTERED.profile, name: character, npc: true };
    return entry === 1 && sees(scope, { id: character, npc: true })
      ? sheetOf({ ...scope, character }, { ...UNREGISTERED, profile })
      : [];
  });
  return roster(db, scope)
    .filter(({ retired }) => withRetired || point !== null || !retired)
    .flatMap((member) => sheetAt(db, scope, member, point, mended) ?? [])
    .filter(({ retired }) => withRetired || !retired)
    .concat(unknown)
    .map((sheet) => (broken.has(sheet.character) ? { ...sheet, unavailable: broken.get(sheet.character) } : sheet));
};

const origin = { actor: string, recordedAt: string, source: nullable(string), attacker: nullable(string) };

/** A filled box, with who entered its hit and when. `age` is in nights. */
export const TracedBox = named("TracedBox", shape({ ...boxFields, ...origin, ...storyFields, age: integer }));
export type TracedBox = TypeOf<typeof TracedBox>;

const hitAt = statement<[number, number], Pick<TracedBox, keyof typeof origin>>(`
  SELECT j.actor, j.recorded_at AS recordedAt, e.source, e.attacker FROM journal j ${WITH_EFFECTS}
  WHERE j.stream = ? AND j.entry = ?`);

export const traceBoxes = (db: Db, scope: Scope, member: Member, sheet: Sheet, point: Point): TracedBox[] => {
  const tonight = nightAt(db, scope, point);
  const timeOf = (entry: number) => {
    const time = storyTimeAt(db, scope.key, seqOf(db, member, entry));
    return { ...time, age: Math.max(0, tonight - time.night) };
  };
  const { text } = sightOf(db, scope);
  return sheet.track.boxes.flatMap((box) => {
    if (box.entry === null) return [];
    const hit = present(hitAt(db).get(member.key, box.entry));
    const from = { character: member.id, entry: box.entry, actor: hit.actor };
    return {
      ...box,
      ...hit,
      ...timeOf(box.entry),
      source: text(hit.source, "source", from),
      attacker: text(hit.attacker, "attacker", from),
    };
  });
};
