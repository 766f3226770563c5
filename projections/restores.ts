import { list, string, type TypeOf, union, variant } from "../domain/codec.ts";
import { assertEvents } from "../store/entry.ts";
import { RESTORE_STREAM } from "../store/streams.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";

/** `archive` is the archive's digest. */
export const RestoreEvent = union(
  variant("RestoreStarted", { archive: string, chronicles: list(string) }),
  variant("RestoreFinished", { archive: string }),
);
export type RestoreEvent = TypeOf<typeof RestoreEvent>;

const start = statement<[string, string]>("INSERT OR REPLACE INTO restoring VALUES (?, ?)");
const finish = statement<[string]>("DELETE FROM restoring WHERE archive = ?");
const find = statement<[string], { archive: string }>("SELECT archive FROM restoring WHERE chronicle = ?");
const all = statement<[], { chronicle: string }>("SELECT chronicle FROM restoring");

/** The chronicles that a restore has begun and not finished. */
export const restores: Projection = {
  name: "restores",
  version: 1,
  tables: "CREATE TABLE restoring (chronicle TEXT PRIMARY KEY, archive TEXT NOT NULL) WITHOUT ROWID;",
  onHousekeeping: (db, entry) => {
    if (entry.last.stream !== RESTORE_STREAM) return;
    assertEvents(entry, RestoreEvent.is);
    for (const event of entry.events) {
      if (event.type === "RestoreFinished") finish(db).run(event.archive);
      else for (const chronicle of event.chronicles) start(db).run(chronicle, event.archive);
    }
  },
};

export const listRestoring = (db: Db): string[] =>
  all(db)
    .all()
    .map(({ chronicle }) => chronicle);

export const isRestoring = (db: Db, chronicle: string): boolean => find(db).get(chronicle) !== undefined;
