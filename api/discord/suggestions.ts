import * as E from "fp-ts/lib/Either.js";
import { normalise } from "../../domain/ids.ts";
import type { Sheet } from "../../ledger/door.ts";
import { nameOf, type Param, type Typed } from "../../verbs/params.ts";
import { onlyOwn } from "../../verbs/table.ts";
import { statusText } from "../../wording/terms.ts";
import type { Call } from "./call.ts";

// Autocomplete. Everything is read with the asker's own role, so a player is never offered an NPC.

const MOST = 25;
const LONGEST = 100;
const READING = new Set(["sheet", "log"]);

export interface Suggestion {
  readonly name: string;
  readonly value: string;
}

/** An id that is cut short still finds its character, as any start of a name does. */
const clipped = (words: string): string => words.slice(0, LONGEST).replace(/\p{Cs}$/u, "");

const asTyped = (words: string): Suggestion => ({ name: words, value: words });

export const isSuggested = (param: Param): boolean =>
  param.word.kind === "character" || ["attacker", "purpose", "status"].includes(nameOf(param));

const candidatesFor = async (call: Call, verb: string, option: string, typed: Typed): Promise<Suggestion[]> => {
  const { ledger, chronicle, lang } = call;
  if (option === "purpose") {
    const rows = await ledger.stats(chronicle, "purposes");
    const own = new Set(["healing", "recovery", "waking"]);
    return rows.filter(({ purpose }) => !own.has(purpose)).map(({ purpose }) => asTyped(purpose));
  }
  const sheets = await ledger.table(chronicle);
  if (option === "status") {
    const whose = typed.character
      ? E.toUnion(await call.table.character(typed.character.join(" ")))
      : onlyOwn(call.table);
    const held = sheets.find(({ character }) => character === whose)?.statuses ?? [];
    return [...new Set([...held, "frenzy", "staked"])].map((status) => asTyped(statusText(status)[lang]));
  }
  if (option === "attacker") return sheets.map(({ name }) => asTyped(name));
  const { role, characters } = ledger.caller;
  const isOffered = ({ character, npc }: Sheet): boolean =>
    option === "plays" ? !npc : role !== "player" || READING.has(verb) || characters.includes(character);
  return sheets.filter(isOffered).map(({ name, character }) => ({ name, value: character }));
};

/** Those that start with what was typed come before those that only hold it. */
export const suggest = async (
  call: Call,
  verb: string,
  option: string,
  start: string,
  typed: Typed,
): Promise<Suggestion[]> => {
  const sought = normalise(start.trim());
  return (await candidatesFor(call, verb, option, typed))
    .map((each) => ({ ...each, at: normalise(each.name).indexOf(sought) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => Math.sign(a.at) - Math.sign(b.at))
    .slice(0, MOST)
    .map(({ name, value }) => ({ name: clipped(name.trim()), value: clipped(value) }));
};
