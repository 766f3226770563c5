import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import {
  IMPORT_LIMITS,
  type ImportOptions,
  type ImportReport,
  type Ledger,
  type LongWork,
  MIB,
  type Source,
  Unreadable,
} from "../../ledger/door.ts";
import { importing } from "../../wording/import.ts";
import { doorOf } from "../host/open.ts";
import { sourceOf } from "./source.ts";

const bytesAt = async (path: string): Promise<Uint8Array> => {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Unreadable(importing.notAFile);
    if (stats.size > IMPORT_LIMITS.bytes) throw new Unreadable(importing.tooLarge(IMPORT_LIMITS.bytes / MIB));
    return await readFile(path);
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? new Unreadable(importing.cannotOpen(error.message)) : error;
  }
};

export const sourceAt = (path: string): Source => ({ ...sourceOf(basename(path), () => bytesAt(path)), path });

/** Imports a campaign log or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written. */
export const importFile = async (
  ledger: Ledger,
  chronicle: string,
  path: string,
  options: ImportOptions & LongWork = {},
): Promise<ImportReport> => doorOf(ledger).import(chronicle, sourceAt(path), options);
