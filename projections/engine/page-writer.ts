import type { LogPart, StoredEvent } from "../../store/log.ts";
import { PAGE } from "../../store/read.ts";
import { ERASURES_STREAM } from "../../store/streams.ts";
import { Fold, type SeqOf } from "./fold.ts";
import type { ViewsFile } from "./views-file.ts";
import { type Checkpoint, finishViews, PROJECTIONS, samePlace, writeCheckpoint } from "./views.ts";

/** Far behind, larger transactions write each index page and snapshot less often. This much text bounds their memory. */
const CATCH_UP_CHARACTERS = 3_000_000;

const pageSizeAfter = (page: readonly StoredEvent[]): number => {
  const characters = page.reduce(
    (sum, { data, envelope, texts = "" }) => sum + data.length + envelope.length + texts.length,
    0,
  );
  return Math.max(PAGE, Math.floor((page.length * CATCH_UP_CHARACTERS) / characters));
};

/** Folds the log into the views a page at a time, each in one transaction with its checkpoint. */
export class PageWriter {
  readonly #file: ViewsFile;
  readonly #log: LogPart;
  readonly #seqOf: SeqOf | undefined;
  /** The fold's memory, and the checkpoint that it is true for. */
  #memory: { fold: Fold; at: Checkpoint } | null = null;
  #pageSize = PAGE;

  constructor(file: ViewsFile, log: LogPart, seqOf?: SeqOf) {
    this.#file = file;
    this.#log = log;
    this.#seqOf = seqOf;
  }

  forget(): void {
    this.#memory = null;
  }

  /** Gives the new checkpoint if that was the end of the log, and null if there is more to do. "erased" says that the views hold erased text. */
  async next(from: Checkpoint): Promise<Checkpoint | "erased" | null> {
    const limit = this.#pageSize;
    const page = await this.#log.readAll(from.position, limit);
    this.#pageSize = page.length < limit ? PAGE : pageSizeAfter(page);
    if (page.length === 0 && from.indexed) return from;
    if (page.some(({ stream, revision }) => stream === ERASURES_STREAM && revision >= from.erasures)) return "erased";

    let to = from;
    let atEnd = page.length < limit;
    const fold =
      this.#memory && samePlace(this.#memory.at, from) ? this.#memory.fold : new Fold(PROJECTIONS, this.#seqOf);
    this.#memory = null;
    const written = this.#file.writeFrom(from, (db) => {
      const { seq, last } = fold.apply(db, page, from.seq);
      atEnd ||= !last;
      if (atEnd && !from.indexed) finishViews(db);
      const { position, hash } = last ?? from;
      to = { ...from, position, hash, seq, indexed: atEnd ? 1 : from.indexed };
      writeCheckpoint(db, to);
    });
    if (written) this.#memory = { fold, at: to };
    return written && atEnd ? to : null;
  }
}
