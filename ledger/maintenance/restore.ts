import * as E from "fp-ts/lib/Either.js";
import type { RestoreEvent } from "../../projections/restores.ts";
import { type Append, StoreError } from "../../store/log.ts";
import { chronicleStream, RESTORE_STREAM } from "../../store/streams.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { mustBeOwner } from "../access/caller.ts";
import { transact } from "../commands/transact.ts";
import { Halt, orHalt, type Refusable, refused } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type ArchiveFile, type ArchiveSummary, readArchive } from "./archive.ts";
import type { OnProgress } from "./progress.ts";
import { project } from "./rebuild.ts";
import type { Unfinished } from "./restores.ts";

/** Records a mark in the restore stream, unless `decide` refuses or finds it there already. */
const mark = async (
  { core, caller }: Context,
  decide: (unfinished: Unfinished) => Promise<Refusable<RestoreEvent[]>>,
): Promise<boolean> => {
  const outcome = await transact(core.restores, RESTORE_STREAM, caller.name, { type: "Restore" }, decide);
  return orHalt(outcome).length > 0;
};

/** True for a new restore, false for one to finish. */
const begin = (context: Context, { chronicles, digest }: ArchiveSummary): Promise<boolean> =>
  mark(context, async (unfinished) => {
    if (chronicles.every((chronicle) => unfinished.get(chronicle) === digest)) return E.right([]);
    for (const chronicle of chronicles) {
      if (
        unfinished.has(chronicle) ||
        (await context.core.log.readStream(chronicleStream(chronicle), 0, 1)).length > 0
      ) {
        return refused("already-exists", maintenance.wouldOverwrite(chronicle));
      }
    }
    return E.right([{ type: "RestoreStarted", archive: digest, chronicles }]);
  });

const copy = async (
  context: Context,
  file: ArchiveFile,
  archive: string,
  resumed: boolean,
  onProgress?: OnProgress,
): Promise<void> => {
  const { log } = context.core;
  let skipping = resumed;
  const isThere = async ({ batch: [first] }: Append): Promise<boolean> =>
    (await log.readStream(first.stream, first.revision, 1))[0]?.hash === first.hash;
  const written = await readArchive(file, async (entries, done) => {
    // Entries go in in order, so those already there are a prefix of the archive.
    let there = 0;
    for (const entry of entries) {
      if (!(skipping &&= await isThere(entry))) break;
      there++;
    }
    if (there < entries.length && (await log.append(entries.slice(there))) === "conflict") {
      throw new Halt("conflict", maintenance.disturbed);
    }
    onProgress?.({ step: "write", done });
  });
  if (written.digest !== archive) throw new Halt("conflict", maintenance.disturbed);
  await mark(context, (unfinished) =>
    Promise.resolve(E.right([...unfinished.values()].includes(archive) ? [{ type: "RestoreFinished", archive }] : [])),
  );
};

/**
 * Checks the whole archive, then copies it in between two marks. Until the second, its chronicles answer `unavailable`;
 * running it again with the same archive carries on from where it stopped.
 */
export const restore = async (
  context: Context,
  file: ArchiveFile,
  onProgress?: OnProgress,
): Promise<ArchiveSummary> => {
  mustBeOwner(context.caller);
  const summary = await readArchive(file, (_, done) => onProgress?.({ step: "check", done }));
  const resumed = !(await begin(context, summary));
  await copy(context, file, summary.digest, resumed, onProgress).catch((error: unknown) => {
    // Past the first mark, it is no longer true that nothing was written.
    throw error instanceof StoreError ? new Halt("outcome-unknown", maintenance.stopped(error.message)) : error;
  });
  // The campaign is whole by now, and views that fail here are made by the next query.
  await project(context, "catchUp", onProgress).catch(() => undefined);
  return summary;
};
