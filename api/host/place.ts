import { shape, string, type TypeOf } from "../../domain/codec.ts";
import { type Ports, portsIn } from "../../ledger/door.ts";
import { folderAt } from "../../store/node/folder.ts";
import { shelfAt } from "../../store/node/shelf.ts";

/** Where a ledger is kept. */
export const Place = shape({ data: string }, { esdb: string, postgresLog: string, namespace: string, backups: string });
export type Place = TypeOf<typeof Place>;

const storesAt = async ({ data, esdb, postgresLog, namespace }: Place): Promise<Ports> => {
  const folder = folderAt(data);
  if (postgresLog !== undefined) {
    const { postgresAt } = await import("../../store/postgres/postgres-log.ts");
    return { ...postgresAt(postgresLog, { namespace }), folder };
  }
  if (esdb === undefined) return portsIn(folder);
  const { openEsdbLog } = await import("../../store/esdb/esdb-log.ts");
  return { log: await openEsdbLog(esdb, { namespace }), folder, documents: folder.documents };
};

/** Chooses the adapters. */
export const portsAt = async (place: Place): Promise<Ports> => ({
  ...(await storesAt(place)),
  shelf: place.backups === undefined ? undefined : shelfAt(place.backups),
});
