import type { AuditRow, ChronicleRow, Fight, LevelRow, ReplayStep, Vitals } from "../../../ledger/door.ts";
import { remarksText } from "../../../wording/answers.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleRowText, entryText } from "../../../wording/entries.ts";
import { sight } from "../../../wording/sight.ts";
import { story, storyTimeText } from "../../../wording/story.ts";
import { DAMAGE, MARK, marksOf, sessionText } from "../../../wording/terms.ts";
import { type Lang } from "../../../wording/text.ts";
import { jsonLine, paint, plain } from "../terminal.ts";
import { columns, localTime } from "./columns.ts";
import { vitalsCells } from "./sheet.ts";

type Placed = Pick<AuditRow, "entry" | "session" | "occurredAt" | "actor"> &
  Partial<Pick<AuditRow, "character" | "fight" | "turn">>;

const placeCells = ({ character, entry, session, fight, turn, occurredAt, actor }: Placed): string[] => [
  paint.dim(localTime(occurredAt)),
  [session !== null && `S${session}`, fight && `F${fight}.${String(turn)}`].filter(Boolean).join(" "),
  character === undefined ? "" : paint.bold(`${character}#${entry}`),
  plain(actor),
];

const notesOf = ({ note, secret, withheld }: Pick<AuditRow, "note" | "secret" | "withheld">, lang: Lang): string[] =>
  [
    note && paint.dim(`"${plain(note)}"`),
    secret && paint.dim(`${sight.secret[lang]}: "${plain(secret)}"`),
    withheld && paint.yellow(`[${sight.withheld(withheld)[lang]}]`),
  ].flatMap((each) => each || []);

export const deedOf = (row: Omit<AuditRow, "before" | "after">, lang: Lang): string => {
  const [deed, remarks] = [plain(entryText(row.events)[lang]), remarksText(row)[lang]];
  const said = row.revertedBy === null ? deed : paint.struck(deed);
  return [said, remarks && `[${remarks}]`, ...notesOf(row, lang)].filter(Boolean).join(" ");
};

const afterCells = (after: Vitals, lang: Lang): string[] => [
  marksOf(after).padEnd(7, "."),
  String(after.penalty ?? "--").padStart(2),
  after.blood === null ? "" : `${cli.blood[lang]} ${after.blood}`,
];

const chronicleDeedOf = (row: ChronicleRow, lang: Lang): string => {
  const deed = plain(chronicleRowText(row)[lang]);
  const said = row.undone ? `${paint.struck(deed)} [${cli.undone[lang]}]` : deed;
  return [said, ...notesOf(row, lang)].join(" ");
};

export const drawAudit = (rows: readonly (AuditRow | ChronicleRow)[], lang: Lang): string[] =>
  columns(
    rows.map((row) =>
      "character" in row
        ? [...placeCells(row), ...afterCells(row.after, lang), deedOf(row, lang)]
        : [...placeCells(row), "", "", "", chronicleDeedOf(row, lang)],
    ),
  );

export const drawLevels = (rows: readonly LevelRow[], lang: Lang): string[] =>
  columns(
    rows.map((row) => [
      ...placeCells(row),
      `${["-", " ", "+"][row[row.damage] + 1] ?? ""}${MARK[row.damage]}`,
      DAMAGE[row.damage][lang],
      cli.levelKind[row.kind][lang],
      cli.ofHit(row.hit)[lang],
      row.revertedBy === null ? "" : `[${remarksText({ revertedBy: row.revertedBy })[lang]}]`,
    ]),
  );

const asRecord = ({ type, ...fields }: Readonly<Record<string, unknown>>): string =>
  `${String(type)} ${paint.dim(jsonLine(fields))}`;

const headingOf = (title: string, step: ReplayStep | ChronicleRow, lang: Lang): string =>
  [
    paint.bold(title),
    step.session === null ? "" : sessionText(step.session)[lang],
    storyTimeText(step)[lang],
    localTime(step.occurredAt),
    plain(step.actor),
  ]
    .filter(Boolean)
    .join("  ");

export const drawStep = (step: ReplayStep | ChronicleRow, lang: Lang): string[] =>
  "character" in step
    ? drawEntryStep(step, lang)
    : [headingOf(plain(step.after.name), step, lang), `  ${chronicleDeedOf(step, lang)}`, ""];

const drawEntryStep = (step: ReplayStep, lang: Lang): string[] => [
  headingOf(`${step.character}#${step.entry}`, step, lang),
  `  ${deedOf(step, lang)}`,
  `  > ${asRecord(step.command)}`,
  ...step.events.map((event) => `  < ${asRecord(event)}`),
  ...columns([
    ...(step.before ? [[`  ${cli.before[lang]}`, ...vitalsCells(step.before, lang)]] : []),
    [`  ${cli.after[lang]}`, ...vitalsCells(step.after, lang)],
  ]),
  "",
];

export const drawFights = (fights: readonly Fight[], lang: Lang): string[] =>
  columns(
    fights.map(({ number, title, session, night, turns, endedSeq }) => [
      plain(story.fight(number, title)[lang]),
      session === null ? "" : sessionText(session)[lang],
      story.night(night)[lang],
      story.turns(turns)[lang],
      endedSeq === null ? story.goesOn[lang] : "",
    ]),
  );
