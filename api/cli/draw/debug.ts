import type { Difference, RefusalRow, Sheet, SheetDiff, Verification, WhatIf } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { caseText, changesText, debug, eventsText, otherwiseText } from "../../../wording/debug.ts";
import type { Lang, Text } from "../../../wording/text.ts";
import { jsonLine, paint, plain } from "../terminal.ts";
import { columns, localTime } from "./columns.ts";
import { deedOf } from "./history.ts";
import { vitalsCells } from "./sheet.ts";

const placeOf = ({ character, entry }: Pick<Difference, "character" | "entry">): string =>
  `${character ?? ""}${entry === null ? "" : `#${entry}`}`;

const sessionCell = ({ session }: Pick<Difference, "session">): string => (session === null ? "" : `S${session}`);

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

const sideBySide = (lang: Lang, ...sides: [Text, Sheet | null][]): string[] =>
  indented(
    columns(
      sides.map(([label, sheet]) => [label[lang], ...(sheet ? vitalsCells(sheet, lang) : [debug.notRegistered[lang]])]),
    ),
  );

export const drawDiff = (diffs: readonly SheetDiff[], lang: Lang): string[] =>
  diffs.flatMap(({ name, before, after, changes, count, entries }) => [
    `${paint.bold(plain(name))}  ${plain(changesText(changes)[lang]) || (before && after ? debug.noChange[lang] : "")}`.trimEnd(),
    ...sideBySide(lang, [cli.before, before], [cli.after, after]),
    ...indented([
      ...(count > entries.length ? [paint.dim(debug.earlierEntries(count - entries.length)[lang])] : []),
      ...columns(entries.map((row) => [placeOf(row), sessionCell(row), plain(row.actor), deedOf(row, lang)])),
    ]),
  ]);

const headOf = (difference: Difference): string =>
  [
    paint.bold(placeOf(difference) || difference.action),
    sessionCell(difference),
    plain(difference.actor),
    difference.type,
  ]
    .filter(Boolean)
    .join("  ");

const bothWays = (difference: Difference, other: Text, lang: Lang, was = debug.recorded): string[] =>
  indented(
    columns([
      [was[lang], plain(eventsText(difference.recorded)[lang])],
      [other[lang], plain(otherwiseText(difference)[lang])],
    ]),
  );

const unlisted = (differing: number, listed: readonly unknown[], lang: Lang): string[] =>
  differing > listed.length ? [debug.more(differing - listed.length)[lang]] : [];

export const drawWhatIf = (
  { commands, differing, differences, cases, sheets }: WhatIf,
  lang: Lang,
  mended = false,
): string[] => {
  const was = mended ? debug.asItStands : debug.recorded;
  const apart = sheets.filter(({ recorded, otherwise, changes }) => changes.length > 0 || !recorded !== !otherwise);
  return [
    ...differences.flatMap((each) => [headOf(each), ...bothWays(each, debug.otherwise, lang, was)]),
    ...unlisted(differing, differences, lang),
    ...cases.map((each) => caseText(placeOf({ ...each, entry: each.case }), each.recorded, each.otherwise)[lang]),
    ...apart.flatMap(({ character, recorded, otherwise, changes }) => [
      `${paint.bold(plain(recorded?.name ?? character))}  ${plain(changesText(changes)[lang])}`.trimEnd(),
      ...sideBySide(lang, [was, recorded], [debug.otherwise, otherwise]),
    ]),
    ...(apart.length === 0 ? [debug.endsTheSame[lang]] : []),
    debug.decidedAgain(commands, differing)[lang],
  ];
};

/** The events are given in full, since a rule may have changed in a figure that the words leave out. */
export const drawRedecision = (found: NonNullable<Verification["redecided"]>, lang: Lang): string[] => [
  ...found.differences.flatMap((each) => [
    `${each.chronicle}  ${headOf(each)}`,
    ...bothWays(each, debug.today, lang),
    ...(each.refusal ? [] : [each.recorded, each.otherwise]).map((events, nth) =>
      paint.dim(`  ${nth === 0 ? "-" : "+"} ${jsonLine(events)}`),
    ),
  ]),
  ...unlisted(found.differing, found.differences, lang),
  debug.redecided(found.commands, found.differing)[lang],
];

export const drawRefusals = (rows: readonly RefusalRow[], lang: Lang): string[] =>
  rows.flatMap((row) => {
    const { type, chronicle, id, ...fields } = row.command;
    const where = debug.after(row.entry === null ? `seq:${row.seq}` : placeOf(row))[lang];
    return [
      [paint.dim(localTime(row.recordedAt)), sessionCell(row), paint.bold(plain(row.actor)), where, row.code]
        .filter(Boolean)
        .join("  "),
      `  > ${paint.dim(jsonLine({ type, ...fields }))}`,
      `  ${plain(row.detail)}`,
    ];
  });
