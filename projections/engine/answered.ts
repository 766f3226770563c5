import { isChronicleEvent, ChronicleRecord } from "../../domain/actions/marks.ts";
import { numberIn } from "../../store/chain.ts";
import { gather } from "../../store/entry.ts";
import type { Folder } from "../../store/folder.ts";
import type { Batch, EventLog } from "../../store/log.ts";
import { inTransaction } from "../../store/sql.ts";
import { ownerOf } from "../../store/streams.ts";
import { background } from "../../store/timers.ts";
import { addToJournal } from "../journal.ts";
import { saveSnapshot } from "../streams.ts";
import { writeWaitingRows } from "./inserter.ts";
import { copiesIn, keepCopy } from "./lost.ts";
import type { Runner } from "./runner.ts";
import { type Db, statement } from "./sql.ts";
import { resetViews } from "./views.ts";

// The views follow an answer by a moment, and the latest entries are just those that an asynchronous standby lacks. So
// a ledger remembers what it has appended until its views hold that, and keeps a copy of what they never come to hold.

const CHECK_MS = 1000;

/** Only a restore or an import writes more than this between two checks. */
const MOST_ENTRIES = 20_000;

const hashAt = statement<[string, number], { hash: string }>(
  "SELECT j.hash FROM streams s JOIN journal j ON j.stream = s.key WHERE s.name = ? AND j.entry = ?",
);

const lackedBy = (db: Db, batches: readonly Batch[]): Batch[] =>
  batches.filter((batch) => hashAt(db).get(batch[0].stream, numberIn(batch[0], "entry"))?.hash !== batch.at(-1)?.hash);

/** Views with nothing in them but these entries' rows in the journal. They cannot be folded without those before them. */
const fill = (db: Db, batches: readonly Batch[]): void => {
  resetViews(db, 0);
  const keys = new Map<string, number>();
  for (const [at, entry] of gather(batches.flat()).entries()) {
    const name = entry.last.stream;
    const stream = keys.get(name) ?? keys.size + 1;
    keys.set(name, stream);
    const isOfChronicle = ownerOf(name)?.character === null;
    const events = isOfChronicle ? entry.events.filter(ChronicleRecord.is).filter(isChronicleEvent) : entry.events;
    addToJournal(db, { seq: at + 1, chronicle: 0, stream, entry, action: { single: true, id: "" } }, events);
    saveSnapshot(db, stream, entry, {});
  }
  writeWaitingRows();
};

export class Answered {
  readonly #log: EventLog;
  readonly #folder: Folder;
  readonly #views: Runner;
  #batches: Batch[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #checking: Promise<void> = Promise.resolve();

  constructor(log: EventLog, folder: Folder, views: Runner) {
    this.#folder = folder;
    this.#views = views;
    this.#log = log;
  }

  /** The log's `append`, for the ledger to use in its place. */
  readonly append: EventLog["append"] = async (appends) => {
    const result = await this.#log.append(appends);
    if (result === "appended")
      this.#remember(appends.flatMap(({ batch }) => (ownerOf(batch[0].stream) ? [batch] : [])));
    return result;
  };

  /** Once it resolves, each entry appended so far is in the views, or in a copy. */
  check(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const run = async (): Promise<void> => {
      const batches = this.#batches.splice(0);
      try {
        if (batches.length > 0) await this.#keepLost(batches);
      } catch (error) {
        this.#remember([...batches, ...this.#batches.splice(0)]);
        throw error;
      }
    };
    return (this.#checking = this.#checking.then(run, run));
  }

  #remember(batches: readonly Batch[]): void {
    if (this.#views.closed) return;
    for (const batch of batches) this.#batches.push(batch);
    if (this.#batches.length > 2 * MOST_ENTRIES) this.#batches = this.#batches.slice(-MOST_ENTRIES);
    this.#timer ??= background(setTimeout(() => void this.check().catch(() => undefined), CHECK_MS));
  }

  async #keepLost(batches: readonly Batch[]): Promise<void> {
    let lost = await this.#views.read((db) => lackedBy(db, batches));
    // What the views did hold was set aside with them.
    for (const { name } of lost.length > 0 ? await copiesIn(this.#folder) : []) {
      const copy = this.#folder.snapshot(name);
      try {
        lost = lackedBy(copy, lost);
      } finally {
        copy.close();
      }
    }
    const last = lost.at(-1)?.at(-1);
    if (!last) return;
    const db = this.#folder.scratch().open("answered.db", 0);
    try {
      inTransaction(db, "BEGIN", () => fill(db, lost));
      await keepCopy(this.#folder, db, last.hash, this.#log.name);
    } finally {
      db.close();
    }
  }
}
