import { ChronicleRecord } from "../domain/actions/marks.ts";
import { blowOf } from "../domain/actions/notices.ts";
import { characterDecider } from "../domain/character/decider.ts";
import type { Character } from "../domain/character/state.ts";
import { Chronicle, chronicleDecider } from "../domain/chronicle/chronicle.ts";
import { CharacterEvent } from "../domain/events.ts";
import { Answered } from "../projections/engine/answered.ts";
import { Runner } from "../projections/engine/runner.ts";
import type { Db } from "../projections/engine/sql.ts";
import { findCommand } from "../projections/queries/actions.ts";
import { isRestoring, type RestoreEvent } from "../projections/restores.ts";
import { snapshotOf } from "../projections/streams.ts";
import { characterSnapshot } from "../projections/states.ts";
import { erasing, type ErasingLog } from "../store/erasures.ts";
import type { Documents, Folder } from "../store/folder.ts";
import type { EventLog } from "../store/log.ts";
import type { Shelf } from "../store/shelf.ts";
import { RefusalLog } from "../store/sqlite/refusal-log.ts";
import { openSqliteLog } from "../store/sqlite/sqlite-log.ts";
import { say } from "../wording/ledger.ts";
import { access, type AccessEvent, type Grants, tokenRights } from "./access/grants.ts";
import { type Seating, seating, type SeatingEvent, seatRights } from "./access/seating.ts";
import { RightsStream } from "./access/withdrawals.ts";
import { ChronicleLock } from "./commands/chronicle-lock.ts";
import { CommandIds } from "./commands/command-ids.ts";
import { PendingRegistrations } from "./commands/pending-registrations.ts";
import { Repository } from "./commands/repository.ts";
import { Halt } from "./failure.ts";
import { AutoBackup } from "./maintenance/auto-backup.ts";
import { restores, type Unfinished } from "./maintenance/restores.ts";
import { FeedChannels } from "./queries/feed-channels.ts";
import type { Offloader } from "./offload.ts";

/** What a ledger is given. */
export interface Ports {
  readonly log: EventLog;
  /** For the views, and all else that may be lost. */
  readonly folder: Folder;
  /** For what must last as long as the log: webhooks and checkpoints. */
  readonly documents: Documents;
  /** For automatic backups. Without it there are none. */
  readonly shelf?: Shelf;
  readonly threads?: (views: Runner) => Offloader | undefined;
}

/** One open ledger, shared by all its callers. */
export interface Core extends Omit<Ports, "threads"> {
  readonly log: ErasingLog;
  readonly views: Runner;
  readonly answered: Answered | undefined;
  readonly feeds: FeedChannels;
  readonly threads: Offloader | undefined;
  readonly characters: Repository<Character, CharacterEvent>;
  readonly chronicles: Repository<Chronicle, ChronicleRecord>;
  readonly commandIds: CommandIds;
  readonly lock: ChronicleLock;
  readonly access: RightsStream<Grants, AccessEvent>;
  readonly seating: RightsStream<Seating, SeatingEvent>;
  readonly restores: Repository<Unfinished, RestoreEvent>;
  readonly backups: AutoBackup;
  readonly refusals: RefusalLog;
  readonly pendingRegistrations: PendingRegistrations;
  /** Keeps the views level with other writers from now on, without waiting for a query. */
  readonly follow: () => void;
  readonly close: () => Promise<void>;
}

export const mustNotBeRestoring = (db: Db, chronicle: string): void => {
  if (isRestoring(db, chronicle)) throw new Halt("unavailable", say.restoring(chronicle));
};

/** Closing the core closes the log. */
export const coreOn = (ports: Ports): Core => {
  const { folder, documents, shelf } = ports;
  const stored = erasing(ports.log);
  const views = new Runner(folder, stored);
  const answered = stored.mayForget && new Answered(stored, folder, views);
  const log = answered ? { ...stored, append: answered.append } : stored;
  const threads = ports.threads?.(views);
  const refusals = new RefusalLog(folder);
  let unwatch: (() => void) | undefined;
  let closing: Promise<void> | undefined;
  const commandIds = new CommandIds(log, (stream, actor, id) => {
    const found = views.peek((db) => findCommand(db, stream, actor, id));
    return found && { ...found, unchecked: views.seq > 0 ? null : found.hash };
  });
  views.on("reset", () => commandIds.forget()).on("reset", log.lookAgain);

  const core: Core = {
    log,
    folder,
    documents,
    shelf,
    backups: new AutoBackup(() => core),
    views,
    answered,
    feeds: new FeedChannels(views),
    threads,
    characters: new Repository(log, views, {
      ...characterDecider,
      isEvent: CharacterEvent.is,
      weigh: ({ cases }) => cases.length,
      gistOf: blowOf,
      snapshot: (stream, before) => views.peek((db) => characterSnapshot(db, stream, before)),
    }),
    chronicles: new Repository(log, views, {
      ...chronicleDecider,
      isEvent: ChronicleRecord.is,
      weigh: ({ usedSessions }) => usedSessions.length >> 3,
      snapshot: (stream, before) => {
        const latest = views.peek((db) => snapshotOf(db, stream, Chronicle));
        return latest && latest.head.entry < before ? latest : undefined;
      },
    }),
    commandIds,
    lock: new ChronicleLock(),
    access: new RightsStream(new Repository(log, views, access), tokenRights, folder.documents),
    seating: new RightsStream(new Repository(log, views, seating), seatRights, folder.documents),
    restores: new Repository(log, views, restores),
    refusals,
    pendingRegistrations: new PendingRegistrations(),
    follow: () => void (unwatch ??= log.watch(views.wake)),
    close: () =>
      (closing ??= (async () => {
        unwatch?.();
        await core.backups.close();
        await refusals.close();
        await answered?.check().catch(() => undefined);
        await views.close();
        await threads?.close();
        await log.close();
      })()),
  };
  return core;
};

/** A ledger that keeps everything in one folder, its log too. */
export const portsIn = async (folder: Folder): Promise<Ports> => ({
  log: await openSqliteLog(folder),
  folder,
  documents: folder.documents,
});
