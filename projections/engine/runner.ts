import { EventEmitter } from "eventemitter3";
import pLimit from "p-limit";
import { isBusy, whenFree } from "../../store/busy.ts";
import { finishedErasures } from "../../store/erasures.ts";
import type { Folder } from "../../store/folder.ts";
import type { EventLog } from "../../store/log.ts";
import { purge } from "../../store/purge.ts";
import { inTransaction } from "../../store/sql.ts";
import { background, breathe } from "../../store/timers.ts";
import type { SeqOf } from "./fold.ts";
import { keepIfLost, type LogReader } from "./lost.ts";
import { PageWriter } from "./page-writer.ts";
import type { Db } from "./sql.ts";
import { needsRepair, ViewsFile } from "./views-file.ts";
import { type Checkpoint, readCheckpoint, resetViews } from "./views.ts";

/** How long writes gather before they are projected unasked: less while a feed waits for them. A query never waits for this. */
const LINGER_MS = { watched: 20, unwatched: 200 };

/** How long another process may hold the views without their moving. */
const PATIENCE_MS = 30_000;

export type Source = Pick<EventLog, "readAll"> & LogReader;

/** Brings the same file level with the log, on another thread. */
export type Projector = (
  fromScratch: boolean,
  listeners: { readonly onProgress: (seq: number) => void; readonly onReset: () => void },
) => Promise<Checkpoint>;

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
  readonly file: ViewsFile;
  /** Who projects in this runner's place, if anyone does just now. */
  elsewhere: () => Projector | undefined = () => undefined;
  readonly #log: Source;
  readonly #pages: PageWriter;
  readonly #inTurn = pLimit(1);
  #seq = 0;
  #erasures: number | undefined;
  #queued: Promise<Checkpoint> | null = null;
  #linger: ReturnType<typeof setTimeout> | null = null;

  constructor(folder: Folder, log: Source, seqOf?: SeqOf) {
    super();
    this.file = new ViewsFile(folder);
    this.#log = log;
    this.#pages = new PageWriter(this.file, log, seqOf);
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
        const result = inTransaction(this.file.db, "BEGIN", (db) => {
          const now = readCheckpoint(db);
          // Another process may have started a rebuild since.
          return now?.indexed && now.seq >= seq ? { value: query(db, now) } : null;
        });
        if (result) return result.value;
      } catch (error) {
        if (repaired || !needsRepair(error)) throw error;
        repaired = true;
        await this.#inTurn(() => this.file.discard());
      }
    }
  }

  /**
   * Reads the views as they stand, however far behind. Undefined if they cannot answer just now. Until `seq` is above 0,
   * nothing has shown that they are of this log.
   */
  peek<A>(query: (db: Db) => A): A | undefined {
    try {
      const { db } = this.file;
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
    return this.file.closed;
  }

  /** Says that the log has grown. */
  readonly wake = (): void => {
    if (this.file.closed || this.#linger) return;
    const delay = this.listenerCount("progress") > 0 ? LINGER_MS.watched : LINGER_MS.unwatched;
    this.#linger = setTimeout(() => {
      this.#linger = null;
      this.catchUp().catch((error: unknown) => this.emit("stalled", error));
    }, delay);
    background(this.#linger);
  };

  /** Projects what is pending if it can: the log has it either way. */
  async close(): Promise<void> {
    if (this.#linger) {
      clearTimeout(this.#linger);
      await this.catchUp().catch((error: unknown) => this.emit("stalled", error));
    }
    this.file.close();
    await this.#inTurn(() => undefined);
  }

  /** Takes steps until the views are level. Damaged views are discarded, once. */
  async #pass(fromScratch: boolean): Promise<Checkpoint> {
    const pass = { mustReset: fromScratch, repaired: false };
    const step = async (): Promise<Checkpoint | null> => {
      const before = this.#seq;
      try {
        return await this.#step(pass);
      } catch (error) {
        // Another process holds the views, and is getting on with them.
        if (isBusy(error) && this.#seq !== before) return null;
        if (pass.repaired || !needsRepair(error)) throw error;
        pass.repaired = true;
        this.file.discard();
        return null;
      }
    };
    for (;;) {
      const reached = await whenFree(PATIENCE_MS, step);
      if (reached) return this.#report(reached);
      await breathe();
    }
  }

  /** Hands over, empties the views or writes a page. Null if there is more to do. */
  async #step(pass: { mustReset: boolean }): Promise<Checkpoint | null> {
    this.file.followReplacement();
    const checkpoint = readCheckpoint(this.file.db);
    this.#noticeErasure(checkpoint);
    const projector = this.elsewhere();
    if (projector) {
      const isLevel = checkpoint && !pass.mustReset && (await this.#isLevel(checkpoint));
      return isLevel ? checkpoint : this.#handOver(projector, pass.mustReset);
    }
    if (checkpoint && !pass.mustReset && (await this.#isOfThisLog(checkpoint))) {
      const reached = await this.#pages.next(this.#report(checkpoint));
      if (reached !== "erased") return reached;
    }
    await keepIfLost(this.file.folder, this.#log);
    const { length: erasures } = await finishedErasures(this.#log);
    if (this.file.writeFrom(checkpoint, (db) => resetViews(db, erasures))) pass.mustReset = false;
    this.#reportReset();
    // While they are empty this is quick. It must not stop the views, and whoever erases purges them again.
    if (erasures > 0) await purge(this.file.db, 0).catch(() => undefined);
    return null;
  }

  /** Another process may have rebuilt the views after an erasure, and this one still remembers the text. */
  #noticeErasure(checkpoint: Checkpoint | undefined): void {
    const [known, now] = [this.#erasures, checkpoint?.erasures];
    this.#erasures = now ?? known;
    if (known !== undefined && now !== undefined && now !== known) this.#reportReset();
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
    this.#pages.forget();
    const reached = await projector(fromScratch, {
      onProgress: (seq) => this.#report({ seq }),
      onReset: () => this.#reportReset(),
    });
    this.file.followReplacement();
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
}
