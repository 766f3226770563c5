import type { Sheet } from "../../../domain/character/sheet.ts";
import type { Damage } from "../../../domain/character/track.ts";
import { toldApart } from "../../../domain/names.ts";
import type { InScene, Scene, TracedBox } from "../../../ledger/door.ts";
import { easedText, latestCases, openCaseText, optionText } from "../../../wording/answers.ts";
import { cli } from "../../../wording/cli.ts";
import { sight } from "../../../wording/sight.ts";
import {
  APPROXIMATE,
  CONDITION,
  EMPTY_POOL,
  IGNORING_PAIN,
  KIND,
  LEVEL,
  levelText,
  MARK,
  marksOf,
  OUTCOME,
  statusText,
  unavailableText,
  WILLPOWER,
} from "../../../wording/terms.ts";
import { dueTexts, inSceneText, story } from "../../../wording/story.ts";
import { joined, type Lang } from "../../../wording/text.ts";
import { suggested } from "../suggest.ts";
import { paint, plain } from "../terminal.ts";
import { columns, localTime } from "./columns.ts";

const INK: Readonly<Record<Damage, (mark: string) => string>> = {
  bashing: paint.yellow,
  lethal: paint.red,
  aggravated: (mark) => paint.bold(paint.red(mark)),
};

const box = ({ damage }: { damage: Damage | null }): string => `[${damage ? INK[damage](MARK[damage]) : " "}]`;

/** The statuses, and whatever lifts the penalty. */
const marks = (sheet: Sheet) =>
  (sheet.ignoringPain || sheet.statuses.length > 0) &&
  joined([...sheet.statuses.map(statusText), sheet.ignoringPain && IGNORING_PAIN, easedText(sheet)], ", ");

/** The track, the level and penalty, the blood, and whatever else is unusual. */
export const vitalsCells = (sheet: Sheet, lang: Lang): string[] => {
  const { blood, willpower, condition, openCases } = sheet;
  const unusual = [
    condition !== "active" && CONDITION[condition],
    marks(sheet),
    sheet.kind === "vampire" && blood?.current === 0 && EMPTY_POOL,
    openCases.length > 0 && cli.openCases(openCases.length),
    sheet.retired && cli.retired,
    sheet.approximate === true && APPROXIMATE,
    sheet.unavailable !== undefined && unavailableText(sheet.unavailable),
  ];
  return [
    sheet.track.boxes.map(box).join(""),
    levelText(sheet)[lang],
    blood ? `${cli.blood[lang]} ${blood.current}/${blood.max}` : "",
    [
      willpower && `${WILLPOWER[lang]} ${willpower.current}/${willpower.max}`,
      paint.yellow(plain(joined(unusual, "; ")[lang])),
    ]
      .filter(Boolean)
      .join("  "),
  ];
};

/** The latest open cases, each with what its outcomes would leave. */
export const drawCases = (sheet: Sheet, lang: Lang): string[] =>
  latestCases(sheet).flatMap((open) => [
    paint.bold(openCaseText(open)[lang]),
    ...columns(
      open.options.map((each) => [`  ${OUTCOME[each.outcome][lang]}`, marksOf(each.track), optionText(each)[lang]]),
    ),
    paint.dim(suggested(cli.ruleWith(sheet.character, open.case)[lang])),
  ]);

const originOf = (hit: TracedBox | undefined, lang: Lang): string[] =>
  hit
    ? [
        `#${hit.entry}`,
        plain([hit.source, hit.attacker].filter(Boolean).join(", ")),
        paint.dim(`${plain(hit.actor)}, ${localTime(hit.recordedAt)}`),
        hit.age > 0 ? story.ago(hit.age)[lang] : "",
      ]
    : [];

/** One character, box by box, with the hit that filled each. */
export const drawSheet = (sheet: Sheet, hits: readonly TracedBox[], lang: Lang, now?: InScene): string[] => {
  const { blood, generation } = sheet;
  const who = [
    KIND[sheet.kind],
    generation !== null && cli.generation(generation),
    blood !== null && joined([cli.blood, cli.perTurn(blood.perTurn)], " "),
    blood !== null && blood.reserve > 0 && cli.reserve(blood.reserve),
    sheet.npc && cli.npc,
    sheet.npc && sheet.seen && sight.seen,
  ];
  return [
    `${paint.bold(plain(sheet.name))} (${sheet.character}#${sheet.entry})  ${joined(who, ", ")[lang]}`,
    ...columns(
      sheet.track.boxes.map((each, nth) => [
        `  ${box(each)} ${LEVEL[each.level][lang]}`,
        String(each.penalty ?? ""),
        ...originOf(hits[nth], lang),
      ]),
      (column) => column === 1,
    ),
    vitalsCells(sheet, lang).slice(1).filter(Boolean).join("  "),
    ...(now ? [plain(inSceneText(now, blood?.perTurn)[lang])].filter(Boolean) : []),
    ...drawCases(sheet, lang),
  ];
};

/** A line for each character, with the NPCs apart. */
export const drawTable = (sheets: readonly Sheet[], lang: Lang): string[] => {
  const ordered = sheets.toSorted((a, b) => Number(a.npc) - Number(b.npc));
  const nameOf = toldApart(sheets);
  const lines = columns(ordered.map((sheet) => [paint.bold(plain(nameOf(sheet))), ...vitalsCells(sheet, lang)]));
  const firstNpc = ordered.findIndex(({ npc }) => npc);
  return firstNpc < 0 ? lines : lines.toSpliced(firstNpc, 0, paint.dim(`${cli.npcs[lang]}:`));
};

export const drawDue = ({ characters }: Scene, lang: Lang): string[] =>
  dueTexts(characters).map((due) => paint.yellow(plain(due[lang])));
