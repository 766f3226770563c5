import * as E from "fp-ts/lib/Either.js";
import { unclear } from "../wording/verbs.ts";
import { TABLE_VERBS } from "./catalogue.ts";
import { isCalled, misused, nameOf, place, type Read, takeFlags } from "./params.ts";
import type { Table } from "./table.ts";
import { commandOf, type Draft } from "./verb.ts";

// A line that no shell has split: the verb comes before or after the name, and a hit needs none.

/** One way to cut a line. */
interface Cut {
  readonly verb: string;
  readonly name: readonly string[];
  readonly rest: readonly string[];
}

/** A name may hold spaces and digits, so every place to end it is tried, the last first. */
const cutsOf = (words: readonly string[]): Cut[] =>
  [...words.keys(), words.length].toReversed().flatMap((end) => {
    const [[first = "", ...name], [next = "", ...rest]] = [words.slice(0, end), words.slice(end)];
    const nameFirst = /^\d/.test(next) ? { verb: "hit", rest: [next, ...rest] } : { verb: next, rest };
    return end === 0
      ? []
      : [
          { ...nameFirst, name: [first, ...name] },
          { verb: first, name, rest: words.slice(end) },
        ];
  });

const readCut = async ({ verb: said, name, rest }: Cut, table: Table) => {
  const [, verb] = TABLE_VERBS.find(([each, { help }]) => !each.includes(" ") && isCalled(said, each, help)) ?? [];
  const { character } = verb?.params ?? {};
  if (!verb || (name.length > 0 ? !character : character?.needed)) return undefined;
  const flags = takeFlags(rest, (word) =>
    Object.entries(verb.params).find(([, each]) => each.flag && word === `--${nameOf(each)}`),
  );
  if (flags.rest.some((word) => word.startsWith("--"))) return undefined;
  // `2l` is `2 l`.
  const [, levels, damage] = ("damage" in verb.params && /^(\d+)(\p{L}+)$/u.exec(flags.rest[0] ?? "")) || [];
  const glued = levels && damage ? { levels: [levels], damage: [damage] } : undefined;
  const words = [...(name.length > 0 ? [name.join(" ")] : []), ...flags.rest.slice(glued ? 1 : 0)];
  const typed = place(verb.params, words, { ...flags.typed, ...glued });
  return E.isLeft(typed) ? typed : commandOf(verb, typed.right, table);
};

/** Reads a line such as `irena 2 lethal` or `feed irena 2 from elena`. */
export const readLine = async (line: string, table: Table): Promise<Read<Draft>> => {
  const words = line.trim().split(/\s+/);
  const readings = await Promise.all(cutsOf(words).map((cut) => readCut(cut, table)));
  return (
    readings.find((each) => each && E.isRight(each)) ??
    readings.findLast((each) => each && E.isLeft(each) && each.left.code !== "usage") ??
    E.left(misused(unclear.noVerb))
  );
};
