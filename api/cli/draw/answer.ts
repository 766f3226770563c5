import type { Sheet } from "../../../domain/character/sheet.ts";
import { CharacterEvent, ChronicleEvent, findEvent } from "../../../domain/events.ts";
import { toldApart } from "../../../domain/names.ts";
import type { Accepted, AuditRow } from "../../../ledger/door.ts";
import { deedText, looseEnds } from "../../../wording/answers.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import { type Lang, type Text } from "../../../wording/text.ts";
import { suggested } from "../suggest.ts";
import { paint, plain } from "../terminal.ts";
import { columns } from "./columns.ts";
import { drawCases, vitalsCells } from "./sheet.ts";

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
    const after = byId.get(character);
    return after ? [[after, entry, deedText(events, old)] as const] : [];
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
      entry === sheet.entry ? vitalsCells(sheet, lang).filter(Boolean).join("  ") : "",
      ...casesOf(deed),
    ];
  });
};

export const drawAnswer = (answer: Accepted, undone: readonly AuditRow[], lang: Lang): string[] =>
  [
    plain(chronicleEntryText(answer.events.filter(ChronicleEvent.is))[lang]),
    ...drawDeeds(answer, undone, lang),
    ...looseEnds(answer).map(([name, what]) => plain(`${name}: ${what[lang]}`)),
    ...(answer.seal ? [`${cli.seal[lang]}: ${paint.bold(answer.seal)}`, paint.dim(suggested(cli.keepSeal[lang]))] : []),
    ...(answer.notices ?? []).map(({ detail }) => paint.yellow(plain(detail))),
    answer.warning ?? "",
    answer.dryRun ? paint.yellow(cli.dryRun[lang]) : "",
  ].filter(Boolean);
