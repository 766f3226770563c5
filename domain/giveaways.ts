import { idOf, normalise, wordsOf } from "./ids.ts";

// Whether a text would give away someone whom its reader may not know of. The ledger and the app's hints both ask here.

/** Words that are part of too many names to point to anyone, in English and Spanish. */
const COMMON_WORDS = new Set(
  "the and for with from von van der den los las del una uno por con mrs sir don dona".split(" "),
);

/** The ledger's own purposes and statuses, which tell of nobody. */
export const LEDGER_WORDS: ReadonlySet<string> = new Set(["healing", "recovery", "waking", "staked", "frenzy"]);

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Where words meet with nothing between them: at a capital, a digit or another script. */
const SEAM =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})|(?<=\p{sc=Latin})(?=[^\P{L}\p{sc=Latin}])|(?<=[^\P{L}\p{sc=Latin}])(?=\p{sc=Latin})/gu;

const partsOf = (text: string): string[] => wordsOf(text.normalize("NFKC").replace(SEAM, " "));

const isAscii = (word: string): boolean => /^[ -~]*$/.test(word);

/** Numbers, articles and very short words give nobody away by themselves. */
const isTelling = (word: string): boolean =>
  !/^\d*$/.test(word) && !COMMON_WORDS.has(word) && (word.length > 2 || !isAscii(word));

/** Whether a word tells even inside another. "Ana" in "banana" does not. */
const isUnmistakable = (word: string): boolean =>
  isTelling(word) && (UNSPACED.test(word) || word.length >= (isAscii(word) ? 5 : 3));

/**
 * Whether a text holds one of the `hidden` names, or a telling word of one, however it is spaced. A text that is just
 * one of the `known` names means that character.
 */
export const givesAway = (hidden: readonly string[], known: readonly string[]): ((text: string) => boolean) => {
  if (hidden.length === 0) return () => false;
  const innocent = new Set(known.map(idOf));
  const sought = new Set(
    hidden.flatMap((name) => [wordsOf(name).join(""), ...[...wordsOf(name), ...partsOf(name)].filter(isTelling)]),
  );
  const longest = [...sought].reduce((most, word) => Math.max(most, word.length), 0);
  // Words are only letters and digits, so none needs escaping.
  const inside = new RegExp([...sought].filter(isUnmistakable).join("|") || "(?!)");
  const isSought = (run: string): boolean =>
    sought.has(run) || (run.length > 3 && run.endsWith("s") && sought.has(run.slice(0, -1)));
  const startsAt = (parts: readonly string[], start: number): boolean => {
    let run = "";
    for (let at = start; at < parts.length && run.length < longest; at++) {
      if (isSought((run += parts[at] ?? ""))) return true;
    }
    return false;
  };
  return (text) => {
    if (LEDGER_WORDS.has(text) || innocent.has(idOf(text))) return false;
    const parts = partsOf(text);
    return inside.test(normalise(text)) || parts.some((_, start) => startsAt(parts, start));
  };
};
