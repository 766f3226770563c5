import type { Sheet } from "../../../domain/character/sheet.ts";
import { CharacterEvent, ChronicleEvent, findEvent } from "../../../domain/events.ts";
import { toldApart } from "../../../domain/names.ts";
import type { Accepted, AuditRow } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText, entryText } from "../../../wording/entries.ts";
import { IGNORING_PAIN, levelsOf, statusText } from "../../../wording/terms.ts";
import { joined, type Lang, type Text } from "../../../wording/text.ts";
import { paint, plain } from "../terminal.ts";
import { columns } from "./columns.ts";
import { drawCases, drawVitals, vitalsCells } from "./sheet.ts";

const titleOf = (sheet: Sheet, entry: number): string => `${paint.bold(plain(sheet.name))} ${paint.dim(`#${entry}`)}`;

type Deed = readonly [sheet: Sheet, entry: number, said: Text];

/** The entries that an accepted command made. */
export const entriesOf = ({ events, sheet, entries }: Accepted) =>
  entries ?? (sheet ? [{ ...sheet, events: events.filter(CharacterEvent.is) }] : []);

/** What each new entry did. An undo says what the entries that it took back had done. */
const deedsOf = (answer: Accepted, undone: readonly AuditRow[]): Deed[] => {
  const { sheet, sheets = sheet ? [sheet] : [] } = answer;
  const nameOf = toldApart(sheets);
  const byId = new Map(sheets.map((each) => [each.character, { ...each, name: nameOf(each) }]));
  const taken = new Map(undone.map((old) => [`${old.character}#${old.entry}`, old]));
  return entriesOf(answer).flatMap(({ character, entry, events }) => {
    const old = taken.get(`${character}#${findEvent(events, "EntryReverted")?.entry ?? 0}`);
    const rest = entryText(old ? events.slice(1) : events);
    const said = old ? joined([cli.tookBack(old.entry, entryText(old.events)), rest.en !== "" && rest], "; ") : rest;
    const after = byId.get(character);
    return after ? [[after, entry, said] as const] : [];
  });
};

const drawDeeds = (answer: Accepted, undone: readonly AuditRow[], lang: Lang): string[] => {
  const deeds = deedsOf(answer, undone);
  const opened = findEvent(answer.events, "OverflowReferred") !== undefined;
  const casesOf = ([sheet, entry]: Deed): string[] =>
    opened ? drawCases({ ...sheet, openCases: sheet.openCases.filter((open) => open.case === entry) }, lang) : [];
  const told = undone.length > 2 ? undone : entriesOf(answer);
  if (told.every(({ events }) => events[0]?.type === "WakingPaid")) {
    return columns(
      deeds.map(([sheet, entry, said]) => [
        titleOf(sheet, entry),
        plain(said[lang]),
        ...vitalsCells(sheet, lang).slice(2, 3),
      ]),
    );
  }
  return deeds.flatMap((deed) => {
    const [sheet, entry, said] = deed;
    return [
      `${titleOf(sheet, entry)}  ${plain(said[lang])}`,
      entry === sheet.entry ? drawVitals(sheet, lang) : "",
      ...casesOf(deed),
    ];
  });
};

const drawLooseEnds = ({ seal, openCases = [], ignoringPain = [], statuses = [] }: Accepted, lang: Lang): string[] => [
  ...openCases.map(
    (open) => `${plain(open.name)}: ${cli.openCase(open.case, levelsOf(open.levels, open.damage))[lang]}`,
  ),
  ...ignoringPain.map(({ name }) => `${plain(name)}: ${IGNORING_PAIN[lang]}`),
  ...statuses.map(({ name, status }) => plain(`${name}: ${statusText(status)[lang]}`)),
  ...(seal === undefined ? [] : [`${cli.seal[lang]}: ${paint.bold(seal)}`, paint.dim(cli.keepSeal[lang])]),
];

export const drawAnswer = (answer: Accepted, undone: readonly AuditRow[], lang: Lang): string[] =>
  [
    plain(chronicleEntryText(answer.events.filter(ChronicleEvent.is))[lang]),
    ...drawDeeds(answer, undone, lang),
    ...drawLooseEnds(answer, lang),
    ...(answer.notices ?? []).map(({ detail }) => paint.yellow(plain(detail))),
    answer.warning ?? "",
    answer.dryRun ? paint.yellow(cli.dryRun[lang]) : "",
  ].filter(Boolean);
