import type { ImportReport, Remark } from "../../../ledger/door.ts";
import { FLAG, HEADING } from "../../../wording/help.ts";
import { adviceOn, importing, type Spelling } from "../../../wording/import.ts";
import type { Lang } from "../../../wording/text.ts";
import { templateCsv } from "../../files/import/template.ts";
import { importFile } from "../../files/import-file.ts";
import { drawTable } from "../draw/sheet.ts";
import type { Flags, Shell } from "../shell.ts";
import { complain, jsonLine, paint, plain, print, withProgress, write } from "../terminal.ts";
import { type Flag, readBy, type Verbs } from "../verbs.ts";
import { choice, Misuse } from "../words.ts";

const FLAGS: readonly Flag[] = [
  ["--dry-run", FLAG.dryRun],
  ["--create", importing.flag.create],
  ["--npc", importing.flag.npc],
  ["--dates <order>", importing.flag.dates, readBy(choice(["dmy", "mdy"]))],
  ["--sheet <name>", importing.flag.sheet],
  ["--changed <how>", importing.flag.changed, readBy(choice(["merge", "separate"]))],
  ["--template", importing.flag.template],
];

const asFlag: Spelling = (option, value) => (value ? `--${option} ${value}` : `--${option}`);

/** Such as "2-5, 9". */
const ranges = (numbers: readonly number[]): string =>
  numbers
    .map((number, at) => {
      if (numbers[at - 1] !== number - 1) return `${at === 0 ? "" : ", "}${number}`;
      return numbers[at + 1] === number + 1 ? "" : `-${number}`;
    })
    .join("");

/** One line for each cause, so that a name that is wrong a hundred times does not bury the rest. */
const drawRemarks = (remarks: readonly Remark[], lang: Lang): string[] => {
  const byCause = new Map<string, number[]>();
  for (const { line, detail } of remarks) {
    const lines = byCause.get(detail) ?? [];
    byCause.set(detail, lines);
    if (line !== null) lines.push(line);
  }
  return [...byCause].map(
    ([detail, lines]) => `  ${plain(lines.length > 0 ? importing.atLines(ranges(lines), detail)[lang] : detail)}`,
  );
};

const drawRefusal = (file: string, { problems, warnings, unknownCharacters }: ImportReport, lang: Lang): string[] => [
  `${file}: ${importing.problems(problems.length)[lang]}`,
  ...drawRemarks([...warnings, ...problems], lang),
  ...(unknownCharacters.length > 0 ? [importing.unknown(unknownCharacters)[lang]] : []),
];

const drawReport = (file: string, report: ImportReport, lang: Lang): string[] => [
  `${plain(file)}: ${importing.tally(report)[lang]}.`,
  ...drawRemarks(report.warnings, lang).map(paint.yellow),
  ...drawRemarks(report.skipped, lang),
  ...(report.sessions.length > 0 ? [importing.sessions(ranges(report.sessions))[lang]] : []),
  ...(report.created.length > 0 ? [importing.created(report.created)[lang]] : []),
  ...drawTable(report.sheets, lang),
  ...(report.dryRun ? [paint.dim(importing.dryRun[lang])] : []),
];

/** A later log may build on an earlier one, so none is tried after a refused one. Actors stand alone. */
const importAll = async (shell: Shell, files: readonly string[], flags: Flags): Promise<void> => {
  const { ledger, lang, settings } = shell;
  const chronicle = await shell.chronicle();
  for (const [at, file] of files.entries()) {
    const report = await withProgress(lang, (onProgress) =>
      importFile(ledger, chronicle, file, { ...flags, onProgress }),
    );
    if (settings.json) await print(jsonLine(report));
    else if (report.ok) await write(`${drawReport(file, report, lang).join("\n")}\n`);
    else for (const line of drawRefusal(file, report, lang)) complain(line);
    for (const advice of adviceOn(report, asFlag)) complain(advice[lang]);
    if (report.ok) continue;
    process.exitCode = 1;
    if (report.kind === "log" && at + 1 < files.length) {
      complain(importing.notTried(files.slice(at + 1))[lang]);
      return;
    }
  }
};

export const importCommand = (verbs: Verbs): void => {
  verbs
    .under(HEADING.data)
    .declare("import [files...]", importing.help, FLAGS)
    .action(async (files: string[], { template, ...flags }: Flags) => {
      if (files.length > 0 === Boolean(template)) throw new Misuse(importing.filesOrTemplate);
      await (template ? write(templateCsv(verbs.lang)) : verbs.acting(importAll)(files, flags));
    });
};
