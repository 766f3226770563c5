import * as E from "fp-ts/lib/Either.js";
import { nameAndEntry, normalise } from "../domain/ids.ts";
import type { Code } from "../ledger/failure.ts";
import type { Text } from "../wording/text.ts";
import { type About, SMALL_WORDS, unclear } from "../wording/verbs.ts";
import type { Word } from "./words.ts";

// A command's parameters, and the way from typed words to their values.

/** Why nothing was done. `usage` is for words that make no command. */
export interface Refusal {
  readonly code: Code | "usage";
  readonly detail: Text;
}

export const misused = (detail: Text): Refusal => ({ code: "usage", detail });

export type Read<A> = E.Either<Refusal, A>;

export interface Param<A = unknown> {
  readonly word: Word<A>;
  readonly about?: About;
  /** How it is typed in its place: `<levels>`, `[points]` or `[source...]`. */
  readonly arg?: string;
  /** How it is typed by name: `-s, --source <text>` or `--spread`. */
  readonly flag?: string;
  readonly needed?: boolean;
  /** Its name works without dashes too, as in `feed irena 2 from elena`. */
  readonly bare?: boolean;
  /** It is not cut short to a word with which free text often starts. */
  readonly beforeText?: boolean;
  /** It may name several characters: `irena,rafael` or `thug*`. */
  readonly several?: boolean;
  /** For the command line: the flag's variable, its `--no-` form, and the flags that it excludes. */
  readonly env?: string;
  readonly negated?: Text;
  readonly conflicts?: readonly string[];
}

export type Params = Readonly<Record<string, Param>>;

/** The words that were typed for each parameter, by its key. */
export type Typed = Readonly<Record<string, readonly string[] | undefined>>;

export type Given<P extends Params> = { readonly [K in keyof P]: P[K] extends Param<infer A> ? A : never };

/** By its syntax, an argument or a flag. Only an argument in angle brackets is needed. */
export function param<A>(syntax: `<${string}`, word: Word<A>, about?: About, more?: Partial<Param<A>>): Param<A>;
export function param<A>(
  syntax: string,
  word: Word<A>,
  about: About | undefined,
  more: Partial<Param<A>> & { needed: true },
): Param<A>;
export function param<A>(syntax: string, word: Word<A>, about?: About, more?: Partial<Param<A>>): Param<A | undefined>;
export function param(syntax: string, word: Word<unknown>, about?: About, more?: Partial<Param>): Param {
  return { word, about, [syntax.startsWith("-") ? "flag" : "arg"]: syntax, needed: syntax.startsWith("<"), ...more };
}

/** In English: `source` for `-s, --source <text>`. */
export const nameOf = ({ flag = "", arg = "" }: Param): string =>
  (/(?<=--)[\w-]+/.exec(flag) ?? /\w+/.exec(arg))?.[0] ?? "";

/** Whether a word is this English name, or one of the Spanish ones. */
export const isCalled = (typed: string, name: string, about: About | undefined): boolean =>
  [name, ...(about?.spanish ?? [])].some((each) => normalise(each) === normalise(typed));

/** Takes out of `words` each flag that `flagOf` finds, with its value, which runs up to the next. */
export const takeFlags = (words: readonly string[], flagOf: (word: string) => [string, Param] | undefined) => {
  const [rest, typed]: [string[], Record<string, string[]>] = [[], {}];
  let taking = rest;
  for (const word of words) {
    const [key, found] = flagOf(word) ?? [];
    if (key === undefined) taking.push(word);
    else if (found?.word.kind === "switch") [typed[key], taking] = [["on"], rest];
    else typed[key] = taking = [];
  }
  return { rest, typed };
};

const fits = (param: Param | undefined, word: string | undefined): boolean =>
  param !== undefined && word !== undefined && E.isRight(param.word.codec.decode([word]));

const notA = (typed: readonly string[], { word }: Param): Refusal =>
  misused(unclear.notA(typed.join(" "), word.expected));

/**
 * Gives each argument that is not yet `known` its words. One that may be left out is passed over if the word does not fit
 * it, two that are the wrong way round change places, and `irena#2` is a character and an entry.
 */
export const place = (params: Params, words: readonly string[], known: Typed = {}): Read<Typed> => {
  const all = Object.entries(params);
  const args = all.filter(([, { arg }]) => arg !== undefined);
  // The words that must come first are never a flag's name: `de` may be short for Delia.
  const start = args.filter(([key, { needed }]) => needed && !known[key]).length;
  const bare = takeFlags(words.slice(start), (word) =>
    all.find(([, each]) => each.bare && isCalled(word, nameOf(each), each.about)),
  );
  const [left, typed] = [[...words.slice(0, start), ...bare.rest], { ...known, ...bare.typed }];
  let passedOver: Refusal | undefined;
  for (const [at, [key, each]] of args.entries()) {
    const [[first, second], next] = [left, args[at + 1]?.[1]];
    if (first === undefined || typed[key]) continue;
    if (each.arg?.includes("...")) {
      typed[key] = left.splice(0, left.length - Number(fits(next, left.at(-1))));
    } else if (each.beforeText && second !== undefined && SMALL_WORDS.includes(normalise(first))) {
      return E.left(misused(unclear.cutShort(first)));
    } else if (each.needed || fits(each, first)) {
      const isSwapped = !fits(each, first) && fits(each, second) && next?.needed === true && fits(next, first);
      typed[key] = left.splice(Number(isSwapped), 1);
    } else passedOver ??= notA([first], each);
    const { name, entry } = nameAndEntry(first);
    if (key === "character" && entry && "entry" in params) Object.assign(typed, { character: [name], entry: [entry] });
  }
  return left[0] === undefined ? E.right(typed) : E.left(passedOver ?? misused(unclear.leftOver(left[0])));
};

export const decode = <P extends Params>(params: P, typed: Typed): Read<Given<P>> => {
  const values: Record<string, unknown> = {};
  for (const [key, each] of Object.entries(params)) {
    const words = typed[key];
    if (words?.length === 0) return E.left(misused(unclear.missing(nameOf(each))));
    const value = words && each.word.codec.decode(words);
    if (value && E.isLeft(value)) return E.left(notA(words, each));
    if (value) values[key] = value.right;
  }
  const [, missing] = Object.entries(params).find(([key, { needed }]) => needed && !(key in values)) ?? [];
  const isWhole = (_: unknown): _ is Given<P> => missing === undefined;
  return isWhole(values) ? E.right(values) : E.left(misused(unclear.missing(missing ? nameOf(missing) : "")));
};
