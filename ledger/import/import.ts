import * as E from "fp-ts/lib/Either.js";
import { importing } from "../../wording/import.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import { idsAtTable } from "../access/table.ts";
import type { Core } from "../core.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import { KeyedQueue } from "../keyed-queue.ts";
import type { OnProgress } from "../maintenance/progress.ts";
import type { Context } from "../queries/scope.ts";
import { offload } from "../offload.ts";
import { STRIDE, tryPlan } from "./dry-run.ts";
import { Findings } from "./findings.ts";
import { planLog } from "./plan-log.ts";
import { planSheets } from "./plan-sheets.ts";
import { ImportOptions, type ImportReport } from "./report.ts";
import { runImport } from "./run-import.ts";
import { type Source, Unreadable } from "./source.ts";
import { previewOf, recordUpdate } from "./update.ts";
import { writeSteps } from "./write.ts";

const readAndWrite = async (
  context: Context,
  chronicle: string,
  source: Source,
  options: ImportOptions & { readonly name: string },
  onProgress?: OnProgress,
): Promise<Refusable<ImportReport>> => {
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
    return refused("conflict", onSheets.changedSince);
  if (ok && !dryRun) {
    const written = await (plan.asOneAction
      ? recordUpdate(context, plan, onSheets.note(options.name))
      : writeSteps(context, plan, (done) => onProgress?.({ step: "write", done })));
    if (E.isLeft(written)) return written;
  }
  return E.right({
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
  });
};

export const run: typeof readAndWrite = (context, chronicle, source, options, onProgress) =>
  readAndWrite(context, chronicle, source, options, onProgress).catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
    return refused("invalid", importing.refused(options.name, error.detail));
  });

/** Imports into one chronicle take turns, so that a double click finds its rows recorded rather than racing for them. */
const queues = new WeakMap<Core, KeyedQueue>();

/**
 * Imports a campaign log, a roster or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written.
 * A file that cannot be read at all is refused as `invalid`.
 */
export const importFrom = async (
  context: Context,
  chronicle: string,
  source: Source,
  options: unknown,
  onProgress?: OnProgress,
): Promise<Refusable<ImportReport>> => {
  const { chronicle: id } = await idsAtTable(context, chronicle);
  const given = decoded(ImportOptions, options ?? {});
  const name = given.name ?? source.name;
  const queue = queues.get(context.core) ?? new KeyedQueue();
  queues.set(context.core, queue);
  // An import runs to its end even if its sender leaves, and the queue is all the rationing that it needs.
  const unrationed = { ...context, admit: undefined };
  return queue.take(id, () => offload(unrationed, runImport, id, source, { ...given, name }, onProgress));
};
