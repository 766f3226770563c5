import * as E from "fp-ts/lib/Either.js";
import type { Sheet } from "../domain/character/sheet.ts";
import type { CharacterEvent } from "../domain/events.ts";
import { idOf, nameAndEntry } from "../domain/ids.ts";
import { unclear } from "../wording/verbs.ts";
import { decode, type Given, type Params, type Read, type Typed } from "./params.ts";
import { listed } from "./words.ts";

// From the names that are typed to the characters that they mean.

/** What a verb may ask about the chronicle, as whoever typed it may know it. */
export interface Table {
  /** A player's own characters. */
  readonly own: readonly string[];
  /** The id of the character that a name, or the start of one, means. */
  readonly character: (name: string) => Promise<Read<string>>;
  readonly sheets: () => Promise<readonly Sheet[]>;
  readonly sheet: (character: string) => Promise<Sheet | undefined>;
  readonly events: (character: string, entry: number) => Promise<readonly CharacterEvent[]>;
  readonly turn: () => Promise<number | null>;
}

/** A player's only character. */
export const onlyOwn = ({ own }: Table): string | undefined => (own.length === 1 ? own[0] : undefined);

/** Each result, or the first refusal. */
export const readEach = async <A, B>(
  items: readonly A[],
  read: (item: A) => Promise<Read<B>>,
): Promise<Read<readonly B[]>> => E.sequenceArray(await Promise.all(items.map(read)));

/** As `decode`, with ids in place of names. Wrong words are refused before any name is looked up. */
export const decodeAt = async <P extends Params>(table: Table, params: P, typed: Typed): Promise<Read<Given<P>>> => {
  const asTyped = decode(params, typed);
  if (E.isLeft(asTyped)) return asTyped;
  const pointOf = async (at: string): Promise<Read<string>> => {
    const { name, entry } = nameAndEntry(at);
    return entry === undefined ? E.right(at) : E.map((id: string) => `${id}#${entry}`)(await table.character(name));
  };
  const withIds = { ...typed };
  for (const [key, { word }] of Object.entries(params)) {
    const words = typed[key];
    if (!words || (word.kind !== "character" && word.kind !== "point")) continue;
    const names = word.repeats ? listed(words) : [words.join(" ")];
    const ids = await readEach(names, word.kind === "point" ? pointOf : table.character);
    if (E.isLeft(ids)) return ids;
    withIds[key] = ids.right.length > 0 ? ids.right : undefined;
  }
  return decode(params, withIds);
};

/** cmd passes single quotes on as part of the word. */
const unquoted = (word: string): string => word.replace(/^'(.*)'$/, "$1");

/** The ids that names and patterns mean, each once. `thug*` is everyone in `among` whose id or name starts so. */
export const everyoneMeant = async (table: Table, names: readonly string[], among: readonly Sheet[]) => {
  const meant = await readEach(names, async (typed): Promise<Read<string[]>> => {
    if (!unquoted(typed).endsWith("*")) return E.map((id: string) => [id])(await table.character(typed));
    const found = among.filter(({ character, name }) =>
      [character, idOf(name)].some((id) => id.startsWith(idOf(typed))),
    );
    return found.length > 0
      ? E.right(found.map(({ character }) => character))
      : E.left({ code: "not-found", detail: unclear.nobodyMatches });
  });
  return E.map((ids: readonly string[][]) => [...new Set(ids.flat())])(meant);
};

/** The ids in a list or a pattern, which passes over the dead. Null for one name, which may have a comma in it. */
export const severalIn = async (table: Table, typed: string): Promise<Read<string[]> | null> => {
  if (!typed.includes("*") && (!typed.includes(",") || E.isRight(await table.character(typed)))) return null;
  const living = (await table.sheets()).filter(({ condition }) => condition !== "dead");
  return everyoneMeant(table, listed([unquoted(typed)]), living);
};
