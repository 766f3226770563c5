import type { Sheet } from "../domain/character/sheet.ts";
import type { Counts } from "../domain/character/track.ts";
import type { CharacterEvent } from "../domain/events.ts";
import { chronicleRowText, entryText } from "./entries.ts";
import { inert } from "./markdown.ts";
import {
  APPROXIMATE,
  CONDITION,
  countsText,
  IGNORING_PAIN,
  levelText,
  marksOf,
  purposeText,
  sessionText,
  statusText,
  unavailableText,
  WILLPOWER,
} from "./terms.ts";
import { type FightAccount, fightText, story } from "./story.ts";
import { counted, inEach, joined, type Lang, type Text, text } from "./text.ts";

interface Deeds {
  readonly name: string;
  readonly taken: Counts;
  readonly overflowed: number;
  readonly healed: Counts;
  readonly spent: ReadonlyMap<string, number>;
  readonly gained: number;
  readonly lost: number;
  /** The points spent. */
  readonly willpower: number;
}

export interface Recap {
  readonly chronicle: string;
  readonly session: { readonly number: number; readonly title: string | null; readonly seal: string | null };
  readonly deeds: readonly Deeds[];
  readonly fights: readonly FightAccount[];
  readonly rulings: readonly { readonly name: string; readonly events: readonly CharacterEvent[] }[];
  readonly statuses: Recap["rulings"];
  readonly chronicleEntries: readonly (Parameters<typeof chronicleRowText>[0] & { readonly actor: string })[];
  readonly sheets: readonly Sheet[];
  /** Whether entries of the session were added or reverted after it ended. */
  readonly amended: boolean;
}

const deedsText = ({ taken, overflowed, healed, spent, gained, lost, willpower }: Deeds): Text => {
  const [took, mended] = [countsText(taken), countsText(healed)];
  const total = [...spent.values()].reduce((sum, points) => sum + points, 0);
  const uses = joined(
    [...spent].map(([purpose, points]) => joined([purposeText(purpose), text(`${points}`, `${points}`)], " ")),
    ", ",
  );
  return joined(
    [
      took.en !== "" && text(`took ${took.en}`, `recibió ${took.es}`),
      overflowed > 0 && text(`${overflowed} more overflowed`, `${overflowed} de exceso`),
      mended.en !== "" && text(`healed ${mended.en}`, `curó ${mended.es}`),
      total > 0 && text(`spent ${total} blood (${uses.en})`, `gastó ${total} de sangre (${uses.es})`),
      gained > 0 && text(`gained ${gained} blood`, `ganó ${gained} de sangre`),
      lost > 0 && text(`lost ${lost} blood`, `perdió ${lost} de sangre`),
      willpower > 0 && text(`spent ${willpower} ${WILLPOWER.en}`, `gastó ${willpower} de ${WILLPOWER.es}`),
    ],
    "; ",
  );
};

export const standingText = (sheet: Sheet): Text => {
  const { blood, willpower, openCases } = sheet;
  return joined(
    [
      levelText(sheet),
      sheet.approximate === true && APPROXIMATE,
      sheet.unavailable !== undefined && unavailableText(sheet.unavailable),
      sheet.condition !== "active" && CONDITION[sheet.condition],
      sheet.ignoringPain && IGNORING_PAIN,
      ...sheet.statuses.map(statusText),
      blood !== null && text(`blood ${blood.current}/${blood.max}`, `sangre ${blood.current}/${blood.max}`),
      willpower !== null && inEach((lang) => `${WILLPOWER[lang]} ${willpower.current}/${willpower.max}`),
      openCases.length > 0 &&
        text(
          counted(openCases.length, "open case", "open cases"),
          counted(openCases.length, "caso abierto", "casos abiertos"),
        ),
    ],
    "; ",
  );
};

/** Lists and not tables, which most chats do not draw. */
export const recapMarkdown = (recap: Recap, lang: Lang): string => {
  const { number, title, seal } = recap.session;
  const item = (name: string, words: Text, marks = ""): string[] =>
    words[lang] === "" ? [] : [`- **${inert(name)}**: ${marks && `\`${marks}\` `}${inert(words[lang])}`];
  const section = (heading: Text, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`## ${heading[lang]}\n\n${items.join("\n")}`];
  const amended = text(
    "Changes made after the session ended count above, but not in the seal.",
    "Los cambios hechos tras el cierre cuentan arriba, pero no en el sello.",
  );
  const sealed =
    seal === null
      ? text("The session is still open, so it has no seal yet.", "La sesión sigue abierta y aún no tiene sello.")
      : text(`Seal: \`${seal}\``, `Sello: \`${seal}\``);
  const blocks = [
    `# ${inert(recap.chronicle)}: ${sessionText(number)[lang]}${title ? `, ${inert(title)}` : ""}`,
    ...section(
      text("Nights and house rules", "Noches y reglas de la casa"),
      recap.chronicleEntries.flatMap((row) => item(row.actor, chronicleRowText(row))),
    ),
    ...section(
      story.fights,
      recap.fights.flatMap((fight) => item(story.fight(fight.number, fight.title)[lang], fightText(fight))),
    ),
    ...section(
      text("Wounds and blood", "Heridas y sangre"),
      recap.deeds.flatMap((deeds) => item(deeds.name, deedsText(deeds))),
    ),
    ...section(
      text("Rulings", "Decisiones del Narrador"),
      recap.rulings.flatMap(({ name, events }) => item(name, entryText(events))),
    ),
    ...section(
      text("Statuses", "Estados"),
      recap.statuses.flatMap(({ name, events }) => item(name, entryText(events))),
    ),
    ...section(
      text("Where everyone stands", "Cómo queda cada cual"),
      recap.sheets.flatMap((sheet) => item(sheet.name, standingText(sheet), marksOf(sheet.track))),
    ),
    ...(recap.amended ? [amended[lang]] : []),
    sealed[lang],
  ];
  return `${blocks.join("\n\n")}\n`;
};
