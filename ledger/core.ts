import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { applyEntry, Character, UNREGISTERED } from "../domain/character/state.ts";
import { applyChronicleEntry, Chronicle, UNCREATED } from "../domain/chronicle/chronicle.ts";
import { CharacterEvent, ChronicleEvent } from "../domain/events.ts";
import { Runner } from "../projections/engine/runner.ts";
import type { Db } from "../projections/engine/sql.ts";
import { isRestoring, type RestoreEvent } from "../projections/restores.ts";
import { snapshotOf } from "../projections/streams.ts";
import type { EventLog } from "../store/log.ts";
import { openSqliteLog } from "../store/sqlite/sqlite-log.ts";
import { ownerOf } from "../store/streams.ts";
import { say } from "../wording/ledger.ts";
import { access, type AccessEvent, type Grants } from "./access/grants.ts";
import { PendingRegistrations } from "./commands/pending-registrations.ts";
import { Repository } from "./commands/repository.ts";
import { Halt } from "./failure.ts";
import { restores, type Unfinished } from "./maintenance/restores.ts";

/** One open ledger, shared by all its callers. */
export interface Core {
  readonly data: string;
  readonly log: EventLog;
  readonly views: Runner;
  readonly characters: Repository<Character, CharacterEvent>;
  readonly chronicles: Repository<Chronicle, ChronicleEvent>;
  readonly access: Repository<Grants, AccessEvent>;
  readonly restores: Repository<Unfinished, RestoreEvent>;
  readonly pendingRegistrations: PendingRegistrations;
  /** Keeps the views level with other writers from now on, without waiting for a query. */
  readonly follow: () => void;
  readonly close: () => Promise<void>;
}

interface Place {
  readonly data: string;
  readonly esdb?: string;
  readonly namespace?: string;
}

export const mustNotBeRestoring = (db: Db, chronicle: string): void => {
  if (isRestoring(db, chronicle)) throw new Halt("unavailable", say.restoring(chronicle));
};

const openLog = async ({ data, esdb, namespace }: Place): Promise<EventLog> =>
  esdb === undefined
    ? openSqliteLog(join(data, "events.db"))
    : (await import("../store/esdb/esdb-log.ts")).openEsdbLog(esdb, { namespace });

export const openCore = async (place: Place): Promise<Core> => {
  const { data } = place;
  mkdirSync(data, { recursive: true, mode: 0o700 });
  const log = await openLog(place);
  const views = new Runner(join(data, "views.db"), log);
  let unwatch: (() => void) | undefined;
  let closing: Promise<void> | undefined;

  return {
    data,
    log,
    views,
    characters: new Repository(log, views, {
      initial: UNREGISTERED,
      isEvent: CharacterEvent.is,
      apply: applyEntry,
      weigh: ({ cases }) => cases.length,
      // A stream that does not exist yet needs no snapshot, and so need not wait for the views.
      snapshot: async (stream) =>
        (await log.readStream(stream, 0, 1)).length === 0
          ? undefined
          : views.read((db) => snapshotOf(db, stream, Character)),
    }),
    chronicles: new Repository(log, views, {
      initial: UNCREATED,
      isEvent: ChronicleEvent.is,
      apply: applyChronicleEntry,
      weigh: ({ usedSessions }) => usedSessions.length >> 3,
      snapshot: (stream) =>
        views.read((db) => {
          mustNotBeRestoring(db, ownerOf(stream)?.chronicle ?? "");
          return snapshotOf(db, stream, Chronicle);
        }),
    }),
    access: new Repository(log, views, access),
    restores: new Repository(log, views, restores),
    pendingRegistrations: new PendingRegistrations(),
    follow: () => void (unwatch ??= log.watch(views.wake)),
    close: () =>
      (closing ??= (async () => {
        unwatch?.();
        await views.close();
        await log.close();
      })()),
  };
};
