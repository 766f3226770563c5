import * as t from "io-ts";
import * as codec from "../domain/codec.ts";
import { normalise } from "../domain/ids.ts";
import { DAMAGE } from "../wording/terms.ts";
import type { Text } from "../wording/text.ts";
import { EXPECTED, SWITCH_WORDS } from "../wording/verbs.ts";

// Codecs from what is typed to a value. Whether a value is in range for a command is the ledger's to say.

export interface Word<A> {
  readonly codec: t.Decoder<readonly string[], A>;
  /** For "that is not …". */
  readonly expected: Text;
  /** The names in a `character` or a `point` become ids before they are decoded. */
  readonly kind?: "number" | "switch" | "character" | "point" | "person";
  /** A flag of this kind may be repeated. */
  readonly repeats?: boolean;
  /** What a way in with menus may offer. */
  readonly choices?: Readonly<Record<string, Text>>;
  readonly range?: readonly [least: number, most: number];
}

/** `spelled` gives the value that some words spell, which must then be a `type`. */
export const word = <A>(type: t.Type<A>, expected: Text, spelled: (typed: readonly string[]) => unknown): Word<A> => ({
  codec: new t.Type(
    type.name,
    type.is,
    (typed: readonly string[], at) => type.validate(spelled(typed), at),
    t.identity,
  ),
  expected,
});

const together = (typed: readonly string[]): string => typed.join(" ");

export const isNumber = (typed: string): boolean => /^[-+]?\d+(\.\d+)?$/.test(typed);

const figure = (typed: string): number | undefined => (isNumber(typed) ? Number(typed) : undefined);

/** The items of lists with commas. */
export const listed = (typed: readonly string[]): string[] =>
  typed.flatMap((list) => list.split(",").map((item) => item.trim())).filter(Boolean);

export const text = word(t.string, EXPECTED.text, together);
export const words: Word<string[]> = { ...word(t.array(t.string), EXPECTED.text, t.identity), repeats: true };
export const character: Word<string> = { ...text, kind: "character" };
export const characters: Word<string[]> = { ...words, kind: "character" };
export const point: Word<string> = { ...text, kind: "point" };

export const number: Word<number> = {
  ...word(t.number, EXPECTED.number, (typed) => figure(together(typed))),
  kind: "number",
};

/** For a figure that the ledger does not check. */
export const between = (least: number, most: number): Word<number> => {
  const fitting = (value = NaN): unknown => Number.isInteger(value) && value >= least && value <= most && value;
  const checked = word(t.number, EXPECTED.between(least, most), (typed) => fitting(figure(together(typed))));
  return { ...checked, kind: "number", range: [least, most] };
};

/** A flag without a value is typed as `on`. */
export const toggle: Word<boolean> = {
  ...word(t.boolean, EXPECTED.oneOf(["on", "off"]), (typed) => {
    const said = normalise(together(typed));
    return SWITCH_WORDS.on.includes(said) || (SWITCH_WORDS.off.includes(said) ? false : undefined);
  }),
  kind: "switch",
};

/** The value with that name, singular or plural, or else the only one that starts so. */
export const chosen = <A>(typed: string, values: readonly A[], namesOf: (value: A) => readonly string[]) => {
  const said = normalise(typed);
  const forms = (value: A) => namesOf(value).flatMap((name) => ["", "s", "es"].map((end) => normalise(name) + end));
  const exact = values.filter((value) => forms(value).includes(said));
  const [found, other] =
    exact.length > 0 ? exact : values.filter((each) => forms(each).some((f) => f.startsWith(said)));
  return other === undefined && said !== "" ? found : undefined;
};

/** One of some values, by its key or its name in either language. */
export const choice = <A extends string>(choices: Readonly<Record<A, Text>>): Word<A> => {
  const type = t.keyof(choices);
  const values = Object.keys(choices).filter(type.is);
  const namesOf = (value: A): string[] => [value, choices[value].es];
  const expected = EXPECTED.oneOf([...new Set([...values, ...values.map((value) => choices[value].es)])]);
  return { ...word(type, expected, (typed) => chosen(together(typed), values, namesOf)), choices };
};

/** One of some values that have no translation. */
export const oneOf = <const A extends string>(...values: readonly A[]): Word<A> => {
  const spelled = (typed: readonly string[]) => chosen(together(typed), values, (value) => [value]);
  return word(codec.oneOf(...values), EXPECTED.oneOf(values), spelled);
};

export const damage = choice(DAMAGE);

/** `darkness=-2`. */
export const pairOf = (typed: string): [name: string, count: number | undefined] => {
  const [, name = typed, count = ""] = /^(.+)[=:](.+)$/.exec(typed) ?? [];
  return [name, figure(count)];
};

/** `bruised=2,hurt=1`. A name that is none of `names` is left for the ledger to refuse. */
export const counts = (names: Readonly<Record<string, Text>>, example: string): Word<Record<string, number>> => {
  const keyOf = (typed: string) => chosen(typed, Object.entries(names), ([key, { es }]) => [key, es])?.[0] ?? typed;
  const spelled = (typed: readonly string[]): unknown =>
    Object.fromEntries(
      listed(typed)
        .map(pairOf)
        .map(([name, count]) => [keyOf(name), count]),
    );
  return { ...word(t.record(t.string, t.number), EXPECTED.form(example), spelled), repeats: true };
};

/** `roll=8d10`. */
export const labels: Word<Record<string, string>> = {
  ...word(t.record(t.string, t.string), EXPECTED.form("roll=8d10"), (typed) =>
    Object.fromEntries(typed.map((each) => /^([^=]+)=(.*)$/s.exec(each)).map((pair) => [pair?.[1] ?? "", pair?.[2]])),
  ),
  repeats: true,
};
