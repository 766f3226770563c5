import * as E from "fp-ts/lib/Either.js";
import { setImmediate as breathe } from "node:timers/promises";
import { present } from "../../projections/engine/sql.ts";
import { importing } from "../../wording/import.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import { mustRunTheGame } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { decoded, Halt } from "../failure.ts";
import { KeyedQueue } from "../keyed-queue.ts";
import type { OnProgress } from "../maintenance/progress.ts";
import { type Context, within } from "../queries/scope.ts";
import { offload } from "../threads/offload.ts";
import { Findings } from "./findings.ts";
import { perform, DryRun, type ImportStep } from "./imported.ts";
import type { Plan } from "./plan.ts";
import { planLog } from "./plan-log.ts";
import { planSheets } from "./plan-sheets.ts";
import { ImportOptions, type ImportReport } from "./report.ts";
import { runImport } from "./run-import.ts";
import type { Source } from "./source.ts";
import { Unreadable } from "./unreadable.ts";
import { previewOf, recordUpdate } from "./update.ts";

const STRIDE = 1000;

/** Tries every command on the rules. Later rows are judged without the bad ones. */
const tryPlan = async ({ baseline, script }: Plan, findings: Findings) => {
  const dryRun = new DryRun(baseline);
  const created: string[] = [];
  const unregistered = new Set<string>();
  const sessionsStarted: number[] = [];
  const sessionsEnded: number[] = [];
  let played = 0;
  for (const { line, step } of script()) {
    if (++played % STRIDE === 0) await breathe();
    if ("character" in step && unregistered.has(step.character)) continue;
    const outcome = dryRun.play(step);
    if (E.isLeft(outcome)) findings.problem(line, outcome.left.detail);
    if (step.type === "StartSession" && step.number !== undefined) sessionsStarted.push(step.number);
    if (step.type === "EndSession")
      sessionsEnded.push(present(sessionsStarted.at(-1) ?? baseline.chronicle.session ?? undefined));
    if (step.type !== "RegisterCharacter") continue;
    if (E.isLeft(outcome)) unregistered.add(step.character);
    else created.push(step.character);
  }
  return findings.ok
    ? { created, sessionsStarted, sessionsEnded, sheets: dryRun.sheets }
    : { created: [], sessionsStarted: [], sessionsEnded: [], sheets: [] };
};

function* stepsOf({ script }: Plan): Generator<ImportStep> {
  for (const { step } of script()) yield step;
}

const readAndWrite = async (
  context: Context,
  chronicle: string,
  source: Source,
  options: ImportOptions & { readonly name: string },
  onProgress?: OnProgress,
): Promise<ImportReport> => {
  const { dryRun = false } = options;
  const findings = new Findings(context.lang);
  const onRead = (done: number): void => (done % STRIDE === 0 ? onProgress?.({ step: "check", done }) : undefined);
  const content = await source.read(options, findings, onRead);
  const plan =
    content.kind === "log"
      ? await planLog(context, chronicle, content.log, options, findings)
      : await planSheets(context, chronicle, content, options, findings);
  const outcome = await tryPlan(plan, findings);
  const { ok } = findings;
  const preview = ok && plan.asOneAction ? previewOf(plan) : null;
  // With nothing left to record, this is the retry of an update that went through.
  if (preview && plan.imported > 0 && preview !== (options.preview ?? preview))
    throw new Halt("conflict", onSheets.changedSince);
  if (ok && !dryRun) {
    await (plan.asOneAction
      ? recordUpdate(context, plan, onSheets.note(options.name))
      : perform(context, plan.baseline, stepsOf(plan), (done) => onProgress?.({ step: "write", done })));
  }
  return {
    ok,
    dryRun,
    kind: content.kind,
    rows: plan.rows,
    imported: ok ? plan.imported : 0,
    already: plan.already,
    ...findings.summary,
    unknownCharacters: plan.unknownCharacters,
    sessions: ok ? plan.sessions : [],
    changes: ok ? plan.changes : [],
    preview,
    ...outcome,
  };
};

export const run: typeof readAndWrite = (context, chronicle, source, options, onProgress) =>
  readAndWrite(context, chronicle, source, options, onProgress).catch((error: unknown) => {
    throw error instanceof Unreadable ? new Halt("invalid", importing.refused(options.name, error.detail)) : error;
  });

/** Imports into one chronicle take turns, so that a double click finds its rows recorded rather than racing for them. */
const queues = new WeakMap<Core, KeyedQueue>();

/** The chronicle's id, if the caller may import into it. */
export const destinationOf = (context: Context, chronicle: string): Promise<string> => {
  mustRunTheGame(context.caller);
  return within(context, chronicle, (_db, scope) => scope.chronicle);
};

/**
 * Imports a campaign log, a roster or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written.
 * It halts as `invalid` on a file that cannot be read at all.
 */
export const importFrom = async (
  context: Context,
  chronicle: string,
  source: Source,
  options: unknown,
  onProgress?: OnProgress,
): Promise<ImportReport> => {
  const id = await destinationOf(context, chronicle);
  const given = decoded(ImportOptions, options ?? {});
  const name = given.name ?? source.name;
  const queue = queues.get(context.core) ?? new KeyedQueue();
  queues.set(context.core, queue);
  // An import runs to its end even if its sender leaves, and the queue is all the rationing that it needs.
  const unrationed = { ...context, admit: undefined };
  return queue.take(id, () => offload(unrationed, runImport, id, source, { ...given, name }, onProgress));
};
