import { createInterface } from "node:readline/promises";
import type { ImportOptions, ImportReport, Remark } from "../../../ledger/door.ts";
import { decode, type Given, misused, param } from "../../../verbs/params.ts";
import { oneOf, text, toggle, words } from "../../../verbs/words.ts";
import { adviceOn, importing, type Spelling } from "../../../wording/import.ts";
import { ranges, sessionChanges } from "../../../wording/import-sessions.ts";
import { whoIsPublic } from "../../../wording/sight.ts";
import type { Lang } from "../../../wording/text.ts";
import { TEMPLATE_KINDS, templateCsv } from "../../files/import/template.ts";
import { importFile } from "../../files/import-file.ts";
import { expandWildcards } from "../../files/wildcards.ts";
import { command, given, openChronicle } from "../command.ts";
import { drawTable } from "../draw/sheet.ts";
import { DRY_RUN } from "../record.ts";
import type { InChronicle } from "../shell.ts";
import { complain, jsonLine, paint, plain, print, withProgress, write } from "../terminal.ts";

const OPTIONS = {
  ...DRY_RUN,
  create: param("--create", toggle, importing.flag.create),
  npc: param("--npc", toggle, importing.flag.npc),
  dates: param("--dates <order>", oneOf("dmy", "mdy"), importing.flag.dates),
  sheet: param("--sheet <name>", text, importing.flag.sheet),
  changed: param("--changed <how>", oneOf("merge", "separate"), importing.flag.changed),
  update: param("--update", toggle, importing.flag.update),
  endSession: param("--end-session", toggle, importing.flag.endSession),
  encoding: param("--encoding <name>", text, importing.flag.encoding),
  columns: param("--columns <meanings>", text, importing.flag.columns),
};
type Options = Given<typeof OPTIONS>;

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
  ...whoIsPublic(report).map((line) => plain(line[lang])),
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
const importOne = async (shell: InChronicle, file: string, flags: Options): Promise<ImportReport | undefined> => {
  const { ledger, chronicle, lang, settings } = shell;
  const run = (more: ImportOptions): Promise<ImportReport> =>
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
const importAll = async (shell: InChronicle, files: readonly string[], flags: Options): Promise<void> => {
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

export const importFiles = command(
  importing.help,
  { files: param("[files...]", words), ...OPTIONS, template: param("--template", toggle, importing.flag.template) },
  async (call, { files = [], template, ...options }) => {
    if (template ? files.length > 1 : files.length === 0) return misused(importing.filesOrTemplate);
    if (template) {
      const asked = decode({ kind: param("<kind>", oneOf(...TEMPLATE_KINDS)) }, { kind: [files[0] ?? "log"] });
      return given(asked, ({ kind }) => write(templateCsv(call.lang, kind)));
    }
    const paths = await expandWildcards(files);
    return openChronicle(call, (shell) => importAll(shell, paths, options));
  },
);
