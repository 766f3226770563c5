import { EventEmitter } from "node:events";
import { statSync } from "node:fs";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { isBusy, sqliteCode } from "../../store/busy.ts";
import { type EventLog, type StoredEvent, StoreError } from "../../store/log.ts";
import { PAGE } from "../../store/read.ts";
import { Fold, type SeqOf } from "./fold.ts";
import { keepIfLost, type LogReader } from "./lost.ts";
import type { Db } from "./sql.ts";
import {
  type Checkpoint,
  createIndexes,
  discardViews,
  isDamage,
  openViews,
  PROJECTIONS,
  readCheckpoint,
  resetViews,
  writeCheckpoint,
} from "./views.ts";

/** How long writes gather before they are projected unasked: less while a feed waits for them. A query never waits for this. */
const LINGER_MS = { watched: 20, unwatched: 200 };

/** How long another process may hold the views without their moving. */
const PATIENCE_MS = 30_000;

/** Far behind, larger transactions write each index page and snapshot less often. This much text bounds their memory. */
const CATCH_UP_CHARACTERS = 3_000_000;

const pageSizeAfter = (page: readonly StoredEvent[]): number => {
  const characters = page.reduce((sum, { data, envelope }) => sum + data.length + envelope.length, 0);
  return Math.max(PAGE, Math.floor((page.length * CATCH_UP_CHARACTERS) / characters));
};

const samePlace = (a: Checkpoint | undefined, b: Checkpoint | undefined): boolean =>
  a?.position === b?.position && a?.hash === b?.hash && a?.indexed === b?.indexed;

/** Tables are only ever dropped together with the checkpoint, so one that is missing is damage too. */
export const needsRepair = (error: unknown): boolean =>
  isDamage(error) || (sqliteCode(error) === "SQLITE_ERROR" && /no such (table|index)/.test(String(error)));

export type Source = Pick<EventLog, "readAll"> & LogReader;

/** Brings the same file level with the log, on another thread. */
export type Projector = (
  fromScratch: boolean,
  listeners: { readonly onProgress: (seq: number) => void; readonly onReset: () => void },
) => Promise<Checkpoint>;

const inodeOf = (file: string): bigint | undefined => statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;

interface Notices {
  /** The views hold this many entries now, by this process's work or another's. */
  progress: [seq: number];
  /** What was derived from the log is void: the views were damaged or outdated, or the log is not the one it was. */
  reset: [];
  /** Unasked projecting failed. The next query will try again, and report it. */
  stalled: [error: unknown];
}

/** Keeps views.db level with the log. Any number of processes may do so at once. */
export class Runner extends EventEmitter<Notices> {
  readonly file: string;
  /** Who projects in this runner's place, if anyone does just now. */
  elsewhere: () => Projector | undefined = () => undefined;
  readonly #log: Source;
  readonly #seqOf: SeqOf | undefined;
  #db: Db | null = null;
  #inode: bigint | undefined;
  /** The fold's memory, and the checkpoint that it is true for. */
  #memory: { fold: Fold; at: Checkpoint } | null = null;
  #seq = 0;
  #pageSize = PAGE;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<Checkpoint> | null = null;
  #linger: NodeJS.Timeout | null = null;
  #closed = false;

  constructor(file: string, log: Source, seqOf?: SeqOf) {
    super();
    this.setMaxListeners(0);
    this.file = file;
    this.#log = log;
    this.#seqOf = seqOf;
  }

  /** Resolves once the views hold every write acknowledged before the call. Callers share a pass that has yet to start. */
  catchUp(): Promise<Checkpoint> {
    return (this.#queued ??= this.#inTurn(() => {
      this.#queued = null;
      return this.#pass(false);
    }));
  }

  rebuild(): Promise<Checkpoint> {
    return this.#inTurn(() => this.#pass(true));
  }

  /** Runs a query on one consistent state of the views, which is no older than the call. */
  async read<A>(query: (db: Db, checkpoint: Checkpoint) => A): Promise<A> {
    for (let repaired = false; ;) {
      const { seq } = await this.catchUp();
      try {
        const result = this.#transact("BEGIN", (db) => {
          const now = readCheckpoint(db);
          // Another process may have started a rebuild since.
          return now?.indexed && now.seq >= seq ? { value: query(db, now) } : null;
        });
        if (result) return result.value;
      } catch (error) {
        if (repaired || !needsRepair(error)) throw error;
        repaired = true;
        await this.#inTurn(() => this.#discard());
      }
    }
  }

  /**
   * Reads the views as they stand, however far behind. Undefined if they cannot answer just now. Until `seq` is above 0,
   * nothing has shown that they are of this log.
   */
  peek<A>(query: (db: Db) => A): A | undefined {
    try {
      const db = this.#open();
      return this.#seq > 0 || readCheckpoint(db)?.indexed ? query(db) : undefined;
    } catch {
      return undefined;
    }
  }

  /** How many entries the views held when this process last looked. */
  get seq(): number {
    return this.#seq;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Says that the log has grown. */
  readonly wake = (): void => {
    if (this.#closed || this.#linger) return;
    const delay = this.listenerCount("progress") > 0 ? LINGER_MS.watched : LINGER_MS.unwatched;
    this.#linger = setTimeout(() => {
      this.#linger = null;
      this.catchUp().catch((error: unknown) => this.emit("stalled", error));
    }, delay).unref();
  };

  /** Projects what is pending if it can: the log has it either way. */
  async close(): Promise<void> {
    if (this.#linger) {
      clearTimeout(this.#linger);
      await this.catchUp().catch((error: unknown) => this.emit("stalled", error));
    }
    this.#closed = true;
    await this.#running;
    this.#db?.close();
    this.#db = null;
  }

  #inTurn<A>(work: () => A | Promise<A>): Promise<A> {
    const result = this.#running.then(work);
    this.#running = result.catch(() => undefined);
    return result;
  }

  #open(): Db {
    if (this.#closed) throw new StoreError("unavailable", "the ledger is closed");
    if (!this.#db) {
      const before = inodeOf(this.file);
      this.#db = openViews(this.file);
      this.#inode = before ?? inodeOf(this.file);
    }
    return this.#db;
  }

  /** Another thread or process that found the views damaged has put a new file in their place. */
  #followFile(): void {
    if (!this.#db || inodeOf(this.file) === this.#inode) return;
    this.#db.close();
    this.#db = null;
  }

  #discard(): void {
    this.#db?.close();
    this.#db = null;
    discardViews(this.file);
  }

  #transact<A>(begin: "BEGIN" | "BEGIN IMMEDIATE", work: (db: Db) => A): A {
    const db = this.#open();
    db.exec(begin);
    try {
      const result = work(db);
      db.exec("COMMIT");
      return result;
    } finally {
      if (db.inTransaction) db.exec("ROLLBACK");
    }
  }

  /** Writes only if the checkpoint is still `seen`: another process may have done this very work meanwhile. */
  #writeFrom(seen: Checkpoint | undefined, work: (db: Db) => void): boolean {
    return this.#transact("BEGIN IMMEDIATE", (db) => {
      const unmoved = samePlace(readCheckpoint(db), seen);
      if (unmoved) work(db);
      return unmoved;
    });
  }

  async #pass(fromScratch: boolean): Promise<Checkpoint> {
    let mustReset = fromScratch;
    let repaired = false;
    let waiting = { seq: -1, since: 0 };
    for (;;) {
      try {
        this.#followFile();
        const checkpoint = readCheckpoint(this.#open());
        const projector = this.elsewhere();
        if (projector) {
          const isLevel = checkpoint && !mustReset && (await this.#isLevel(checkpoint));
          return this.#report(isLevel ? checkpoint : await this.#handOver(projector, mustReset));
        }
        if (!checkpoint || mustReset || !(await this.#isOfThisLog(checkpoint))) {
          await keepIfLost(this.file, this.#log);
          if (this.#writeFrom(checkpoint, resetViews)) mustReset = false;
          this.#reportReset();
          continue;
        }
        this.#report(checkpoint);
        const reached = await this.#projectPage(checkpoint);
        if (reached) return this.#report(reached);
        await breathe();
      } catch (error) {
        if (needsRepair(error) && !repaired) {
          repaired = true;
          this.#discard();
          continue;
        }
        if (waiting.seq !== this.#seq) waiting = { seq: this.#seq, since: Date.now() };
        if (!isBusy(error) || Date.now() - waiting.since > PATIENCE_MS) throw error;
        await sleep(5 + Math.random() * 20);
      }
    }
  }

  async #isOfThisLog({ position, hash }: Checkpoint): Promise<boolean> {
    return position === null || (await this.#log.eventAt(position))?.hash === hash;
  }

  async #isLevel(checkpoint: Checkpoint): Promise<boolean> {
    const { indexed, position } = checkpoint;
    return (
      indexed === 1 && (await this.#isOfThisLog(checkpoint)) && (await this.#log.readAll(position, 1)).length === 0
    );
  }

  async #handOver(projector: Projector, fromScratch: boolean): Promise<Checkpoint> {
    this.#memory = null;
    const reached = await projector(fromScratch, {
      onProgress: (seq) => this.#report({ seq }),
      onReset: () => this.#reportReset(),
    });
    this.#followFile();
    return reached;
  }

  #report<Place extends Pick<Checkpoint, "seq">>(place: Place): Place {
    if (place.seq !== this.#seq) this.emit("progress", (this.#seq = place.seq));
    return place;
  }

  #reportReset(): void {
    this.#seq = 0;
    this.emit("reset");
  }

  /** Gives the new checkpoint if that was the end of the log, and null if there is more to do. */
  async #projectPage(from: Checkpoint): Promise<Checkpoint | null> {
    const limit = this.#pageSize;
    const page = await this.#log.readAll(from.position, limit);
    this.#pageSize = page.length < limit ? PAGE : pageSizeAfter(page);
    if (page.length === 0 && from.indexed) return from;

    let to = from;
    let atEnd = page.length < limit;
    const fold =
      this.#memory && samePlace(this.#memory.at, from) ? this.#memory.fold : new Fold(PROJECTIONS, this.#seqOf);
    this.#memory = null;
    const written = this.#writeFrom(from, (db) => {
      const { seq, last } = fold.apply(db, page, from.seq);
      atEnd ||= !last;
      if (atEnd && !from.indexed) createIndexes(db);
      const { position, hash } = last ?? from;
      to = { position, hash, seq, indexed: atEnd ? 1 : from.indexed };
      writeCheckpoint(db, to);
    });
    if (written) this.#memory = { fold, at: to };
    return written && atEnd ? to : null;
  }
}
