import type { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { canonical } from "../../store/hash.ts";

const Anything = new c.Codec({}, (u): u is unknown => u !== undefined);

/** A field of a sheet, by its path, such as `track.lethal` or `blood.current`. Null stands for one that a sheet lacks. */
export const Change = c.named("Change", c.shape({ field: c.string, from: Anything, to: Anything }));
export type Change = c.TypeOf<typeof Change>;

/** A sheet without what depends on where it is kept: its chronicle, and the numbers of its entries and cases. */
export const outlineOf = ({ chronicle, entry, track: { boxes, ...counts }, openCases, ...sheet }: Sheet) => ({
  ...sheet,
  track: counts,
  openCases: openCases.map(({ damage, levels }) => ({ damage, levels })),
});

export const isSame = (a: unknown, b: unknown): boolean => canonical([a]) === canonical([b]);

const leavesOf = (value: object, path = ""): [string, unknown][] =>
  Object.entries(value).flatMap(([name, part]: [string, unknown]): [string, unknown][] =>
    c.anyObject.is(part) ? leavesOf(part, `${path}${name}.`) : [[path + name, part]],
  );

const fieldsOf = (sheet: Sheet): Map<string, unknown> =>
  new Map([
    ...leavesOf(outlineOf(sheet)),
    ["track.boxes", sheet.track.boxes.length],
    ["openCases", sheet.openCases.map(({ options, ...open }) => open)],
  ]);

/** Empty if there is no sheet on one side. */
export const changesBetween = (before: Sheet | null, after: Sheet | null): Change[] => {
  if (!before || !after) return [];
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...was.keys(), ...is.keys()])]
    .map((field) => ({ field, from: was.get(field) ?? null, to: is.get(field) ?? null }))
    .filter(({ from, to }) => !isSame(from, to));
};
