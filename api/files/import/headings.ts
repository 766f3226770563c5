import { idOf } from "../../../domain/ids.ts";

// How people spell a heading. Its words count, in any order, and so do those in brackets: "Blood (per turn)" is not the blood.

/** Words that change nothing in a heading. */
const FILLERS = new Set(
  `the of per is de del la el por es current cur curr now actual actuales temporary temporal temp left remaining pool
  points point pts puntos dots levels niveles damage dmg dano taken character char personaje yes no si y n x`.split(
    /\s+/,
  ),
);

const SAME_AS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ["maximum", "maxima", "maximo", "permanent", "permanente", "rating"].map((word) => [word, "max"]),
  ),
  bp: "blood",
  vitae: "blood",
  bloodpool: "blood",
  wp: "willpower",
  bash: "bashing",
};

/** `bloodPool` and `Blood pool` alike. */
export const headingOf = (cell: string | null | undefined): string =>
  cell && cell.length < 100 ? idOf(cell.replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, " ")) : "";

export const withoutBrackets = (cell: string | null | undefined): string =>
  headingOf(cell?.replace(/\(.*\)|\[.*\]/, ""));

/** The same for all the spellings of one heading. Empty if it has only fillers. */
export const gistOf = (heading: string): string =>
  heading
    .split("-")
    .flatMap((word) =>
      FILLERS.has(word) || /^\d+$/.test(word) ? [] : Object.hasOwn(SAME_AS, word) ? SAME_AS[word] : word,
    )
    .sort()
    .join(" ");

const anyOf = (words: string): RegExp => new RegExp(`(^|-)(${words.split(/\s+/).join("|")})(-|$)`);

const VITAL =
  anyOf(`blood bloodpool bp vitae sangre damage dmg dano danos health salud hp wounds? heridas? bashing lethal
  aggravated agg contundentes? letal(es)? agravados? npcs? pnjs? pc pj`);
const HARMLESS = anyOf(
  "bonds? bonded bound vinculos? type tipo potency magic soak absorcion weapon arma armou?r armadura dice dados",
);

/** Whether a heading seems to be of damage, of blood, or of who is an NPC. */
export const seemsVital = (heading: string): boolean => VITAL.test(heading) && !HARMLESS.test(heading);
