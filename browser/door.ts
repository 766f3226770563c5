import startSqlite, { type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { doorOn, portsIn } from "../ledger/door.ts";
import { operationsOf } from "../ledger/operations.ts";
import type { AnyDoor } from "../api/http/host.ts";
import { browserFolder, inMemory, memoryFolder } from "../store/wasm/folder.ts";
import type { Place } from "./messages.ts";
import { openPool } from "./storage.ts";

let started: Promise<Sqlite3Static> | undefined;

/** It warns that it cannot start a file system which needs special headers, and which is not used here. */
const quietly = (): Promise<Sqlite3Static> => {
  Object.assign(globalThis, { sqlite3ApiConfig: { warn: () => undefined } });
  return startSqlite();
};

/** Opens a ledger in a worker. Closing it frees its files for another. */
export const openDoor = async ({ name, memory }: Place): Promise<AnyDoor> => {
  const sqlite = await (started ??= quietly());
  const pool = memory ? undefined : await openPool(sqlite, name);
  const stored = pool && browserFolder(sqlite, pool);
  const free = (): void => {
    stored?.close();
    pool?.pauseVfs();
  };
  const ports = await portsIn(stored ?? memoryFolder(sqlite)).catch((error: unknown) => {
    free();
    throw error;
  });
  const door = doorOn(ports, (context, underWay) => ({
    exportSqlite: async (chronicle: string) => {
      const copy = inMemory(sqlite);
      try {
        await operationsOf(context, underWay).exportInto(chronicle, copy.share());
        return { bytes: [copy.bytes()] };
      } finally {
        copy.close();
      }
    },
  }));
  door.follow(() => undefined);
  return { ...door, close: () => door.close().finally(free) };
};
