import { shape } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import type { LoggedEvent } from "../../store/log.ts";
import { partOf, readPages } from "../../store/read.ts";
import type { AppendText } from "../../store/shelf.ts";
import { chronicleStream, ownerOf, RESTORE_STREAM } from "../../store/streams.ts";
import { breathe } from "../../store/timers.ts";
import { say } from "../../wording/ledger.ts";
import { mayEnter, mustBeOwner, mustRunTheGame } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { decoded, Halt } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type ArchiveSummary, ArchiveWriter, summaryOf } from "./archive.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";
import type { OnProgress } from "./progress.ts";
import { RestoreWatch } from "./restores.ts";

export interface BackupOptions {
  /** That one alone. By default, every chronicle. */
  readonly chronicle?: string;
  readonly overwrite?: boolean;
  readonly onProgress?: OnProgress;
}

/** The chains are checked on the way, since an archive that restore would refuse is no backup. */
export const writeArchive = async (
  pages: AsyncIterable<readonly LoggedEvent[]>,
  append: AppendText,
  onProgress?: OnProgress,
): Promise<{ summary: ArchiveSummary; last: LoggedEvent | undefined }> => {
  const [chains, restores, archive] = [new ChainCheck(), new RestoreWatch(), new ArchiveWriter(append)];
  let last: LoggedEvent | undefined;
  try {
    for await (const page of pages) {
      for (const stored of page) {
        if (ownerOf(stored.stream) === null) restores.see(stored);
        else chains.check(stored);
      }
      await archive.add(page.filter(({ stream }) => ownerOf(stream) !== null));
      last = page.at(-1) ?? last;
      onProgress?.({ step: "write", done: chains.events });
      await breathe();
    }
    chains.end();
  } catch (error) {
    throw error instanceof Flaw ? new Halt("unavailable", say.unreadable(error.message.replace(/\.$/, ""))) : error;
  }
  restores.mustBeFinished();
  return { summary: summaryOf(chains, await archive.close()), last };
};

export const mustBeWhole = async (core: Core, chronicle: string): Promise<void> => {
  if ((await core.restores.load(RESTORE_STREAM)).state.has(chronicle))
    throw new Halt("unavailable", say.restoring(chronicle));
  if ((await core.log.readStream(chronicleStream(chronicle), 0, 1)).length === 0)
    throw new Halt("not-found", say.noChronicle(chronicle));
};

const Asked = shape({}, { chronicle: Name });

/** Writes an archive, which is whole only if this resolves. Writers need not stop. A Storyteller may have their own chronicle's. */
export const backup = async (
  { core, caller }: Context,
  append: AppendText,
  { chronicle, onProgress }: BackupOptions = {},
): Promise<ArchiveSummary> => {
  const named = decoded(Asked, { chronicle }).chronicle;
  const only = named === undefined ? null : idOf(named);
  if (only === null) mustBeOwner(caller);
  else if (!mayEnter(caller, only)) throw new Halt("forbidden", say.forbidden);
  mustRunTheGame(caller);
  if (only !== null) await mustBeWhole(core, only);
  const pages = readPages(only === null ? core.log : partOf(core.log, chronicleStream(only)));
  return (await writeArchive(pages, append, onProgress)).summary;
};
