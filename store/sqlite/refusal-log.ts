import { whenFree } from "../busy.ts";
import type { Folder } from "../folder.ts";
import { type Db, inTransaction, setUp } from "../sql.ts";
import { PATIENCE_MS, purge } from "../purge.ts";

/** For each chronicle. The oldest go first. */
export const KEPT_REFUSALS = 1000;

/** Short, because SQLite waits with the event loop stopped. */
const BUSY_TIMEOUT_MS = 50;

/** Refusals on their way here. More than this are dropped, as when the store that places them is slow. */
const MOST_PENDING = 1000;

const TABLE = `CREATE TABLE IF NOT EXISTS refusals (
  chronicle TEXT, number INTEGER, refusal TEXT NOT NULL, PRIMARY KEY (chronicle, number)
)`;

interface Kept {
  readonly number: number;
  readonly refusal: string;
}

/** The latest refusals, as JSON. They are no part of the log, so they get neither its chain nor its syncs. */
export class RefusalLog {
  readonly #folder: Folder;
  readonly #pending = new Set<Promise<unknown>>();
  #db: Db | undefined;

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  /** Nobody waits for this, and it never fails: a refusal that cannot be kept is lost. Null is one not to keep. */
  keep(chronicle: string, describe: () => Promise<object | null>): void {
    if (this.#pending.size >= MOST_PENDING) return;
    const keeping: Promise<unknown> = describe()
      .then((refusal) => refusal && this.#insert(chronicle, JSON.stringify(refusal)))
      .catch(() => undefined)
      .finally(() => this.#pending.delete(keeping));
    this.#pending.add(keeping);
  }

  /** Oldest first. */
  async all(chronicle: string): Promise<Kept[]> {
    await Promise.all(this.#pending);
    return this.#open()
      .prepare<[string], Kept>("SELECT number, refusal FROM refusals WHERE chronicle = ? ORDER BY number")
      .all(chronicle);
  }

  /** Deletes a chronicle's refusals, and leaves none of their bytes. */
  async forget(chronicle: string): Promise<void> {
    await Promise.all(this.#pending);
    await whenFree(PATIENCE_MS, () => this.#open().prepare("DELETE FROM refusals WHERE chronicle = ?").run(chronicle));
    await purge(this.#open());
  }

  async close(): Promise<void> {
    await Promise.all(this.#pending);
    this.#db?.close();
  }

  #insert(chronicle: string, refusal: string): void {
    const db = this.#open();
    const last = "(SELECT coalesce(max(number), 0) FROM refusals WHERE chronicle = :chronicle)";
    inTransaction(db, "BEGIN IMMEDIATE", () => {
      db.prepare(`INSERT INTO refusals VALUES (:chronicle, ${last} + 1, :refusal)`).run({ chronicle, refusal });
      db.prepare(`DELETE FROM refusals WHERE chronicle = :chronicle AND number <= ${last} - ${KEPT_REFUSALS}`).run({
        chronicle,
      });
    });
  }

  #open(): Db {
    return (this.#db ??= setUp(this.#folder.open("refusals.db", BUSY_TIMEOUT_MS), (db) =>
      db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; ${TABLE}`),
    ));
  }
}
