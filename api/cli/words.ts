import type { Condition, Kind } from "../../domain/character/profile.ts";
import type { Damage, Level } from "../../domain/character/track.ts";
import { type Outcome, OUTCOMES } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import { DAMAGES, LEVELS } from "../../ledger/door.ts";
import { misuse } from "../../wording/cli.ts";
import { DAMAGE, KIND, LEVEL, OUTCOME } from "../../wording/terms.ts";
import { type Text, text } from "../../wording/text.ts";

// From the words typed at the table to a command's fields. Whether those are in range is the ledger's to say.

/** Wrong usage: the exit status is 2. */
export class Misuse extends Error {
  readonly detail: Text;

  constructor(detail: Text) {
    super(detail.en);
    this.detail = detail;
  }
}

export const isNumber = (word: string): boolean => /^[-+]?\d+(\.\d+)?$/.test(word);

export const number = (word: string): number => {
  if (!isNumber(word)) throw new Misuse(misuse.notANumber(word));
  return Number(word);
};

/** One of some values, by its English or Spanish name, or by a start that fits no other. */
export const choice =
  <A extends string>(values: readonly A[], names: Readonly<Partial<Record<A, Text>>> | null = null) =>
  (word: string): A => {
    const typed = normalise(word);
    const spellings = (value: A): string[] => [value, ...Object.values(names?.[value] ?? {})].map(normalise);
    const exact = values.filter((value) =>
      spellings(value).some((name) => [name, `${name}s`, `${name}es`].includes(typed)),
    );
    const [found, other] =
      exact.length > 0 ? exact : values.filter((value) => spellings(value).some((name) => name.startsWith(typed)));
    if (found !== undefined && other === undefined && typed !== "") return found;
    throw new Misuse(
      misuse.notOneOf(word, [...new Set([...values, ...values.map((value) => spellings(value).at(-1) ?? value)])]),
    );
  };

export const damage = choice<Damage>(DAMAGES, DAMAGE);
export const level = choice<Level>(LEVELS, LEVEL);
export const outcome = choice<Outcome>(OUTCOMES, OUTCOME);
export const kind = choice<Kind>(["vampire", "ghoul", "mortal"], KIND);
export const condition = choice<Condition>(["active", "torpor", "dead"], {
  active: text("active", "activo"),
  torpor: text("torpor", "letargo"),
  dead: text("dead", "muerto"),
});

/** `2 lethal`, or `lethal 2`. */
export const blow = (first: string, second: string): { levels: number; damage: Damage } =>
  isNumber(second) && !isNumber(first)
    ? { levels: number(second), damage: damage(first) }
    : { levels: number(first), damage: damage(second) };

/** `irena#2`, or `irena` alone. */
export const entryOf = (word: string): { name: string; entry: number | undefined } => {
  const [, name = word, entry] = /^(.+)#(\d+)$/.exec(word) ?? [];
  return { name, entry: entry === undefined ? undefined : Number(entry) };
};

/** `bruised=2`. */
export const pair = (word: string, example: string): [string, number] => {
  const [, name, value] = /^(.+)[=:](.+)$/.exec(word) ?? [];
  if (name === undefined || value === undefined) throw new Misuse(misuse.notAPair(word, example));
  return [name, number(value)];
};

/** `roll=8d10`, for a flag that may be repeated. */
export const labelled = (word: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> => {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  if (name === undefined || value === undefined) throw new Misuse(misuse.notAPair(word, "roll=8d10"));
  return { ...earlier, [name]: value };
};

/** For a flag that may be repeated, and whose value may be a list with commas. */
export const listed = (word: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...word
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean),
];

/** Words that need no quotes. Undefined for none. */
export const phrase = (words: readonly string[]): string | undefined =>
  words.length > 0 ? words.join(" ") : undefined;
