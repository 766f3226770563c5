import { boolean, integer, nullable, oneOf, shape, string, type TypeOf } from "../codec.ts";
import { Boxes, LEVELS } from "./track.ts";

export const Kind = oneOf("vampire", "ghoul", "mortal");
export type Kind = TypeOf<typeof Kind>;

export const CONDITIONS = ["active", "torpor", "dead"] as const;
export const Condition = oneOf(...CONDITIONS);
export type Condition = TypeOf<typeof Condition>;

export const profileFields = {
  name: string,
  kind: Kind,
  generation: nullable(integer),
  bloodMax: integer,
  bloodPerTurn: integer,
  bloodReserve: integer,
  boxes: Boxes,
  npc: boolean,
  retired: boolean,
};

/** Each of these may be absent, which is the same as its value in `UNSET`. */
export const optionalProfileFields = { willpower: integer, seen: boolean };
const UNSET = { willpower: 0, seen: false };

/** Who a character is, with the limits in force. A mortal's three blood figures are 0. */
export const Profile = shape(profileFields, optionalProfileFields);
export type Profile = TypeOf<typeof Profile>;

export const ProfilePart = shape({}, { ...profileFields, ...optionalProfileFields });
export type ProfilePart = TypeOf<typeof ProfilePart>;

const fieldsOf = (record: object): Map<string, unknown> => new Map(Object.entries(record));

const same = (a: unknown, b: unknown): boolean =>
  Boxes.is(a) && Boxes.is(b) ? LEVELS.every((level) => a[level] === b[level]) : a === b;

/** The fields of `part` that `other` has otherwise. */
export const difference = (part: ProfilePart, other: Profile): ProfilePart => {
  const others = fieldsOf({ ...UNSET, ...other });
  return Object.fromEntries([...fieldsOf(part)].filter(([field, value]) => !same(value, others.get(field))));
};

/** The fields that differ, as they were and as they become. */
export const changeBetween = (before: Profile, after: Profile): { from: ProfilePart; to: ProfilePart } => ({
  from: difference({ ...UNSET, ...before }, after),
  to: difference({ ...UNSET, ...after }, before),
});
