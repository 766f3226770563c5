import { idOf } from "./ids.ts";

// How the table refers to characters, alike on the command line and in the browser. No rule of the game is here.

export interface Named {
  readonly character: string;
  readonly name: string;
}

const idsOf = ({ character, name }: Named): string[] => [character, idOf(name)];

/** Whom a typed name may mean: by whole name, or else by the start of one, or else by the start of a word in one. */
export const meantBy = <N extends Named>(typed: string, everyone: readonly N[]): N[] => {
  const start = idOf(typed);
  if (start === "") return [];
  const tests = [
    (id: string) => id === start,
    (id: string) => id.startsWith(start),
    (id: string) => id.includes(`-${start}`),
  ];
  return tests.map((test) => everyone.filter((one) => idsOf(one).some(test))).find(({ length }) => length > 0) ?? [];
};

/** "Thug 1" to "Thug 3", or on from the highest number ever used, so that last week's thugs are not taken for tonight's. */
export const numbered = (name: string, count: number, everyone: readonly Named[]): string[] => {
  const start = `${idOf(name)}-`;
  const highest = everyone
    .flatMap(idsOf)
    .map((id) => (id.startsWith(start) ? id.slice(start.length) : ""))
    .reduce((most, rest) => (/^\d{1,9}$/.test(rest) ? Math.max(most, Number(rest)) : most), 0);
  return Array.from({ length: count }, (_, nth) => `${name} ${highest + nth + 1}`);
};

/** Gives each character's name, with their id after it where another of these has the same name. */
export const toldApart = (everyone: readonly Named[]): ((one: Named) => string) => {
  const bearers = new Map<string, Set<string>>();
  for (const { character, name } of everyone)
    bearers.set(idOf(name), (bearers.get(idOf(name)) ?? new Set<string>()).add(character));
  return ({ character, name }) => ((bearers.get(idOf(name))?.size ?? 0) > 1 ? `${name} (${character})` : name);
};
