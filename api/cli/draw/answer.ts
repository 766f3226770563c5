import type { Sheet } from "../../../domain/character/sheet.ts";
import { CharacterEvent, ChronicleEvent, findEvent } from "../../../domain/events.ts";
import type { Accepted } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText, entryText } from "../../../wording/entries.ts";
import { IGNORING_PAIN, levelsOf } from "../../../wording/terms.ts";
import type { Lang, Text } from "../../../wording/text.ts";
import { paint, plain } from "../terminal.ts";
import { columns } from "./columns.ts";
import { drawCases, drawVitals, vitalsCells } from "./sheet.ts";

const titleOf = (sheet: Sheet): string => `${paint.bold(plain(sheet.name))} ${paint.dim(`#${sheet.entry}`)}`;

/** What each sheet's new entry did. Where an answer has several sheets, each has one event, but for a move's two halves. */
const deedsOf = ({ events, sheet, sheets = sheet ? [sheet] : [], undone }: Accepted): [Sheet, Text][] => {
  const own = events.filter(CharacterEvent.is);
  const arrival = sheets.length === 2 ? own.findIndex(({ type }) => type === "DamageApplied") : -1;
  const parts =
    arrival >= 0
      ? [own.slice(0, arrival), own.slice(arrival)]
      : sheets.length === 1
        ? [own]
        : own.map((event) => [event]);
  return sheets.map((each, nth) => {
    const old = undone?.[nth];
    return [each, old ? cli.tookBack(old.entry, entryText(old.events)) : entryText(parts[nth] ?? [])];
  });
};

const drawDeeds = (answer: Accepted, lang: Lang): string[] => {
  const deeds = deedsOf(answer);
  if (answer.charges || deeds.length > 2) {
    return columns(
      deeds.map(([sheet, deed]) => [titleOf(sheet), plain(deed[lang]), ...vitalsCells(sheet, lang).slice(2, 3)]),
    );
  }
  const opened = findEvent(answer.events, "OverflowReferred") !== undefined;
  return deeds.flatMap(([sheet, deed]) => [
    `${titleOf(sheet)}  ${plain(deed[lang])}`,
    drawVitals(sheet, lang),
    ...(opened
      ? drawCases({ ...sheet, openCases: sheet.openCases.filter((open) => open.case === sheet.entry) }, lang)
      : []),
  ]);
};

const drawLooseEnds = ({ seal, openCases = [], ignoringPain = [] }: Accepted, lang: Lang): string[] => [
  ...openCases.map(
    (open) => `${plain(open.name)}: ${cli.openCase(open.case, levelsOf(open.levels, open.damage))[lang]}`,
  ),
  ...ignoringPain.map(({ name }) => `${plain(name)}: ${IGNORING_PAIN[lang]}`),
  ...(seal === undefined ? [] : [`${cli.seal[lang]}: ${paint.bold(seal)}`, paint.dim(cli.keepSeal[lang])]),
];

export const drawAnswer = (answer: Accepted, lang: Lang): string[] =>
  [
    plain(chronicleEntryText(answer.events.filter(ChronicleEvent.is))[lang]),
    ...drawDeeds(answer, lang),
    ...drawLooseEnds(answer, lang),
    answer.warning ?? "",
    answer.dryRun ? paint.yellow(cli.dryRun[lang]) : "",
  ].filter(Boolean);
