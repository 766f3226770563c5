/** An event as it is stored. `data` and `envelope` are canonical JSON, the very text that `hash` covers. */
export interface StoredEvent {
  readonly id: string;
  readonly stream: string;
  /** Consecutive within the stream, from 0. */
  readonly revision: number;
  readonly type: string;
  readonly data: string;
  readonly envelope: string;
  readonly hash: string;
  /** The secret values that `data` and `envelope` hold only the digests of: see texts.ts. Earlier formats have none. */
  readonly texts?: string;
}

/** A place in one store's log. Opaque: it is only ever handed back to the store that gave it. */
export type Position = string;

export interface LoggedEvent extends StoredEvent {
  readonly position: Position;
}

/** Consecutive events of one stream. The first one's revision is the expectation: the stream must end just before it. */
export type Batch = readonly [StoredEvent, ...StoredEvent[]];

export interface Append {
  readonly batch: Batch;
  /**
   * The hash of the stream's last event, or null for a new stream. A revision alone cannot tell a log that was put back
   * to an earlier day, and has grown again.
   */
  readonly follows: string | null;
  /** The event at which a stream that the list does not write to must still end. Only an atomic log is given one. */
  readonly provided?: Pick<StoredEvent, "stream" | "revision"> & { readonly hash: string | null };
}

export type LogPart = Pick<EventLog, "readAll">;

export type AppendResult = "appended" | "conflict";

/**
 * The port to the event log. Reads see every append acknowledged before they began, and return fewer than `limit`
 * events only at the end. Every failure is a `StoreError`.
 */
export interface EventLog {
  /** Which store this is, for people: "SQLite", or "EventStoreDB at" and its address. It holds no login. */
  readonly name: string;
  /** Whether one `append` is one transaction. If not, each batch is, and those before a conflict stay. */
  readonly atomic: boolean;
  /** Set if the latest appends can be lost while a ledger runs, as when an asynchronous standby takes over. */
  readonly mayForget?: true;
  /** The bytes of the largest batch that it takes, if it has a limit. */
  readonly largestBatch?: number;
  /** Writes the batches in this order, and is durable once it resolves. A batch may follow one earlier in the list. */
  append(appends: readonly Append[]): Promise<AppendResult>;
  readStream(stream: string, fromRevision: number, limit: number): Promise<StoredEvent[]>;
  /** The ledger's events after a position, or from the start, in log order. */
  readAll(after: Position | null, limit: number): Promise<LoggedEvent[]>;
  /**
   * `readAll` for one stream and those under it (`stream/...`), up to a position or else to now, at a cost that
   * follows their size. Absent from a store that has no index for it.
   */
  readonly part?: (stream: string, through?: Position) => LogPart;
  /** Null where this log holds no event of the ledger's, as at a position that another log gave. */
  eventAt(position: Position): Promise<LoggedEvent | null>;
  /**
   * Gives the events that have these streams, revisions and hashes this `data`, `envelope` and `texts`, in one
   * transaction, and purges what they held from the store's files. Absent from a store that cannot change an event.
   */
  readonly erase?: (events: readonly StoredEvent[]) => Promise<void>;
  /** Calls `wake` soon after anyone appends, and perhaps at other times, until the returned function is called. */
  watch(wake: () => void): () => void;
  close(): Promise<void>;
}

/**
 * `unavailable`: nothing was written. `outcome-unknown`: an append may or may not have landed.
 * `unreadable`: the log holds something that this version cannot take, and the message names it.
 */
export type StoreFailure = "unavailable" | "outcome-unknown" | "unreadable";

export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly failure: StoreFailure;

  constructor(failure: StoreFailure, message: string, options?: ErrorOptions) {
    super(message, options);
    this.failure = failure;
  }
}

export const unreadable = (event: Pick<StoredEvent, "stream" | "revision" | "type">, why: string): StoreError =>
  new StoreError("unreadable", `event ${event.revision} of ${event.stream} (${event.type}) ${why}`);
