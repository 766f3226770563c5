import { isBusy, sqliteCode } from "../../store/busy.ts";
import type { Folder } from "../../store/folder.ts";
import type { EventLog } from "../../store/log.ts";
import { ENTRY } from "../../store/read.ts";
import { breathe } from "../../store/timers.ts";
import { addRewind } from "./rewinds.ts";
import type { Db } from "./sql.ts";
import { VIEWS_FILE } from "./views-file.ts";

// When a log has lost entries, the views hold the last copy of them. That copy is set aside before they are rebuilt.
// The SQL here reads only columns that every released version of the views has.

export type LogReader = Pick<EventLog, "name" | "readStream" | "eventAt">;

/** A stream's entries from `from` on are in the views and not in the log. */
export interface Gap {
  readonly key: number;
  readonly stream: string;
  readonly from: number;
}

/** Leaves out the marks around an action, which are no entries to a reader. */
export const IN_GAP = `stream = :key AND entry >= :from AND events <> '[]' AND type NOT IN ('EndAction', 'CompleteNight')`;

/** Streams are compared, not positions, so that the same history in another store lacks nothing. */
export const endsLackedIn = async (db: Db, log: LogReader): Promise<Gap[]> => {
  const streams = db
    .prepare<[], { key: number; name: string; entry: number }>("SELECT key, name, entry FROM streams")
    .all();
  // A copy of one server's answers lacks the entries that others wrote between them.
  const rowAt = db.prepare<[number, number], { revision: number; hash: string }>(
    "SELECT revision, hash FROM journal WHERE stream = ? AND entry >= ? ORDER BY entry LIMIT 1",
  );
  const gaps: Gap[] = [];
  for (const [nth, { key, name, entry: latest }] of streams.entries()) {
    const isHeld = async (entry: number): Promise<boolean> => {
      const row = rowAt.get(key, entry);
      return !row || (await log.readStream(name, row.revision, ENTRY)).some(({ hash }) => hash === row.hash);
    };
    if (nth % 100 === 99) await breathe();
    if (await isHeld(latest)) continue;
    // Each hash covers those before it, so what the log holds is a prefix.
    let [held, lost] = [0, latest];
    for (let probe = 1; lost - held > 1; probe = (held + lost) >>> 1) {
      if (await isHeld(probe)) held = probe;
      else lost = probe;
    }
    gaps.push({ key, stream: name, from: lost });
  }
  return gaps;
};

/** Those that hold more than marks. */
const gapsIn = async (db: Db, log: LogReader): Promise<Gap[]> => {
  const anyIn = db.prepare<[Gap]>(`SELECT 1 FROM journal WHERE ${IN_GAP}`);
  return (await endsLackedIn(db, log)).filter((gap) => anyIn.get(gap));
};

const COPY = /^lost-[0-9a-f]{16}\.db$/;

const BUSY_TIMEOUT_MS = 5000;

/** While this document is beside a copy, the owner has yet to see to that loss. It names the store that had the entries. */
const flagOf = (copy: string): string => `${copy}.unresolved`;
const STORE = "store.txt";
const textOf = async (folder: Folder, name: string) => (await folder.documents.read(name))?.trim() ?? null;

export interface Copy {
  readonly name: string;
  readonly resolved: boolean;
  /** The `name` of the log that the copy was made from, if that is known. */
  readonly store: string | null;
}

export const copiesIn = (folder: Folder): Promise<Copy[]> =>
  Promise.all(
    folder
      .list()
      .filter((name) => COPY.test(name))
      .map(async (name) => {
        const flag = await textOf(folder, flagOf(name));
        return { name, resolved: flag === null, store: flag || null };
      }),
  );

export const resolveCopy = (folder: Folder, { name }: Copy): Promise<void> => folder.documents.remove(flagOf(name));

const placeOf = (db: Db) =>
  db
    .prepare<[], { position: string | null; hash: string | null; seq: number }>(
      "SELECT position, hash, seq FROM checkpoint",
    )
    .get();

interface Lost {
  readonly hash: string;
  readonly gaps: readonly Gap[];
}

/** A copy is named for what it holds, so the same one is never made twice. */
const copyFor = (hash: string): string => `lost-${hash.slice(0, 16)}.db`;

/** Keeps entries that a store has lost, and that the views never held. */
export const keepCopy = (folder: Folder, db: Db, hash: string, store: string): Promise<void> => {
  folder.keep(db, copyFor(hash));
  return folder.documents.write(flagOf(copyFor(hash)), `${store}\n`);
};

const setAside = async (folder: Folder, db: Db, { hash, gaps }: Lost): Promise<void> => {
  const copy = copyFor(hash);
  folder.keep(db, copy);
  if ((await textOf(folder, flagOf(copy))) !== null) return;
  const first = db.prepare<[Gap], number>("SELECT seq FROM journal WHERE stream = :key AND entry = :from").pluck();
  const reached = placeOf(db)?.seq ?? 0;
  await addRewind(folder, {
    kept: gaps.reduce((kept, gap) => Math.min(kept, (first.get(gap) ?? 1) - 1), reached),
    reached,
  });
  await folder.documents.write(flagOf(copy), `${(await textOf(folder, STORE)) ?? ""}\n`);
};

/** Views that are damaged or have no tables prove nothing. Any other failure must stop them from being rebuilt. */
const provesNothing = (error: unknown): boolean =>
  !isBusy(error) && /^SQLITE_(ERROR|CORRUPT|NOTADB|CANTOPEN)/.test(sqliteCode(error));

const lostIn = async (db: Db, log: LogReader): Promise<Lost | null> => {
  const { position = null, hash = null } = placeOf(db) ?? {};
  if (position === null || hash === null || (await log.eventAt(position))?.hash === hash) return null;
  const gaps = /^[0-9a-f]{64}$/.test(hash) ? await gapsIn(db, log) : [];
  return gaps.length > 0 ? { hash, gaps } : null;
};

/** Sets the views aside if they hold entries that the log lacks, and remembers which store this folder is used with. */
export const keepIfLost = async (folder: Folder, log: LogReader): Promise<void> => {
  if (folder.identify(VIEWS_FILE) === undefined) return;
  let db: Db | undefined;
  let lost: Lost | null = null;
  try {
    db = folder.open(VIEWS_FILE, BUSY_TIMEOUT_MS);
    lost = await lostIn(db, log);
    if (lost && placeOf(db)?.hash === lost.hash) await setAside(folder, db, lost);
  } catch (error) {
    if (lost === null ? !provesNothing(error) : !sqliteCode(error).startsWith("SQLITE_CORRUPT")) throw error;
  } finally {
    db?.close();
  }
  if ((await textOf(folder, STORE)) !== log.name) await folder.documents.write(STORE, `${log.name}\n`);
};
