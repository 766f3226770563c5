import type { AuditRow, LevelRow, ReplayStep, Vitals } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { entryText } from "../../../wording/entries.ts";
import { APPROXIMATE, DAMAGE, MARK, marksOf, sessionText } from "../../../wording/terms.ts";
import { joined, type Lang } from "../../../wording/text.ts";
import { jsonLine, paint, plain } from "../terminal.ts";
import { columns, localTime } from "./columns.ts";
import { vitalsCells } from "./sheet.ts";

type Placed = Pick<AuditRow, "character" | "entry" | "session" | "occurredAt" | "actor">;

const placeCells = ({ character, entry, session, occurredAt, actor }: Placed): string[] => [
  paint.dim(localTime(occurredAt)),
  session === null ? "" : `S${session}`,
  paint.bold(`${character}#${entry}`),
  plain(actor),
];

const deedOf = (
  { events, revertedBy, late, note, approximate }: Omit<AuditRow, "before" | "after">,
  lang: Lang,
): string => {
  const deed = plain(entryText(events)[lang]);
  const remarks = joined(
    [revertedBy !== null && cli.revertedBy(revertedBy), late && cli.late, approximate === true && APPROXIMATE],
    ", ",
  )[lang];
  return [
    revertedBy === null ? deed : paint.struck(deed),
    remarks && `[${remarks}]`,
    note && paint.dim(`"${plain(note)}"`),
  ]
    .filter(Boolean)
    .join(" ");
};

const afterCells = (after: Vitals, lang: Lang): string[] => [
  marksOf(after).padEnd(7, "."),
  String(after.penalty ?? "--").padStart(2),
  after.blood === null ? "" : `${cli.blood[lang]} ${after.blood}`,
];

export const drawAudit = (rows: readonly AuditRow[], lang: Lang): string[] =>
  columns(rows.map((row) => [...placeCells(row), ...afterCells(row.after, lang), deedOf(row, lang)]));

export const drawLevels = (rows: readonly LevelRow[], lang: Lang): string[] =>
  columns(
    rows.map((row) => [
      ...placeCells(row),
      `${["-", " ", "+"][row[row.damage] + 1] ?? ""}${MARK[row.damage]}`,
      DAMAGE[row.damage][lang],
      cli.levelKind[row.kind][lang],
      cli.ofHit(row.hit)[lang],
      row.revertedBy === null ? "" : `[${cli.revertedBy(row.revertedBy)[lang]}]`,
    ]),
  );

const asRecord = ({ type, ...fields }: Readonly<Record<string, unknown>>): string =>
  `${String(type)} ${paint.dim(jsonLine(fields))}`;

export const drawStep = (step: ReplayStep, lang: Lang): string[] => [
  [
    paint.bold(`${step.character}#${step.entry}`),
    step.session === null ? "" : sessionText(step.session)[lang],
    localTime(step.occurredAt),
    plain(step.actor),
  ]
    .filter(Boolean)
    .join("  "),
  `  ${deedOf(step, lang)}`,
  `  > ${asRecord(step.command)}`,
  ...step.events.map((event) => `  < ${asRecord(event)}`),
  ...columns([
    ...(step.before ? [[`  ${cli.before[lang]}`, ...vitalsCells(step.before, lang)]] : []),
    [`  ${cli.after[lang]}`, ...vitalsCells(step.after, lang)],
  ]),
  "",
];
