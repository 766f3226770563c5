import { createInterface } from "node:readline/promises";
import type { ImportReport, Remark } from "../../../ledger/door.ts";
import { FLAG, HEADING } from "../../../wording/help.ts";
import { adviceOn, importing, type Spelling } from "../../../wording/import.ts";
import { ranges, sessionChanges } from "../../../wording/import-sessions.ts";
import type { Lang } from "../../../wording/text.ts";
import { TEMPLATE_KINDS, templateCsv } from "../../files/import/template.ts";
import { importFile } from "../../files/import-file.ts";
import { expandWildcards } from "../../files/wildcards.ts";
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
  ["--update", importing.flag.update],
  ["--end-session", importing.flag.endSession],
  ["--encoding <name>", importing.flag.encoding],
  ["--template", importing.flag.template],
];

const asFlag: Spelling = (option, value) =>
  `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}${value ? ` ${value}` : ""}`;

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
  ...(report.sessions.length > 0 ? [importing.sessions(report.sessions)[lang]] : []),
  ...sessionChanges(report).map((line) => line[lang]),
  ...report.changes.map(({ name, detail }) => `  ${plain(`${name}: ${detail}`)}`),
  ...(report.created.length > 0 ? [importing.created(report.created)[lang]] : []),
  ...drawTable(report.sheets, lang),
];

const isConfirmed = async (lang: Lang): Promise<boolean> => {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D reject the question, and mean no.
  const answer = await terminal.question(importing.confirm[lang]).catch(() => "");
  terminal.close();
  return /^(y|yes|s|s[ií])$/i.test(answer.trim());
};

/** At a terminal an update is shown first, and what is recorded is what was shown. Undefined if it is declined. */
const importOne = async (shell: Shell, file: string, flags: Flags): Promise<ImportReport | undefined> => {
  const { ledger, lang, settings } = shell;
  const chronicle = await shell.chronicle();
  const run = (more: Flags): Promise<ImportReport> =>
    withProgress(lang, (onProgress) => importFile(ledger, chronicle, file, { ...flags, ...more, onProgress }));
  if (!flags.update || flags.dryRun || settings.json || !process.stdin.isTTY || !process.stdout.isTTY) return run({});
  const trial = await run({ dryRun: true });
  if (trial.changes.length > 0) {
    await print(...drawReport(file, trial, lang));
    if (!(await isConfirmed(lang))) return undefined;
  }
  return run({ preview: trial.preview ?? undefined });
};

/** A later log may build on an earlier one, so none is tried after a refused one. Rosters and actors stand alone. */
const importAll = async (shell: Shell, files: readonly string[], flags: Flags): Promise<void> => {
  const { lang, settings } = shell;
  for (const [at, file] of files.entries()) {
    const report = await importOne(shell, file, flags);
    if (!report) {
      await print(importing.declined[lang]);
      continue;
    }
    if (settings.json) await print(jsonLine(report));
    else if (report.ok) await write(`${drawReport(file, report, lang).join("\n")}\n`);
    else for (const line of drawRefusal(file, report, lang)) complain(line);
    if (report.ok && report.dryRun && !settings.json) await print(paint.dim(importing.dryRun[lang]));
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
      if (template ? files.length > 1 : files.length === 0) throw new Misuse(importing.filesOrTemplate);
      if (template) await write(templateCsv(verbs.lang, choice(TEMPLATE_KINDS)(files[0] ?? "log")));
      else await verbs.acting(importAll)(await expandWildcards(files), flags);
    });
};
