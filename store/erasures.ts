import * as t from "io-ts";
import pRetry from "p-retry";
import { chain, type Entry, headAfter, NO_HEAD, type Typed } from "./entry.ts";
import { SCHEMA } from "./envelope.ts";
import { type EventLog, type StoredEvent, StoreError, unreadable } from "./log.ts";
import { readEntries } from "./read.ts";
import { ERASED_STREAM, ERASURES_STREAM } from "./streams.ts";
import { isSalted } from "./texts.ts";

// What a log keeps of its own erasures. Neither stream is archived, since an archive holds the events as erased.

const ErasureFinished = t.type({ type: t.literal("ErasureFinished"), erasure: t.string });

/** `data` and `envelope` are given only where they change, as in an earlier format. */
const EventReplaced = t.intersection([
  t.type({ type: t.literal("EventReplaced"), hash: t.string, texts: t.string }),
  t.partial({ data: t.string, envelope: t.string }),
]);
type EventReplaced = t.TypeOf<typeof EventReplaced>;

type Reader = Pick<EventLog, "readStream">;

/** An entry for each event. After a conflict some may be written twice, which does no harm to either stream. */
const appendTo = (log: EventLog, stream: string, events: readonly Typed[]): Promise<void> => {
  const overtaken = new StoreError("unavailable", `${stream} kept changing`);
  const attempt = async (): Promise<void> => {
    const last = (await readEntries(log, stream, 0)).at(-1);
    let head = last ? headAfter(last) : NO_HEAD;
    const at = [new Date().toISOString(), head.recordedAt].sort()[1] ?? "";
    const appends = events.map((event) => {
      const { hash: follows, entry } = head;
      const author = { actor: "", commandId: crypto.randomUUID(), commandDigest: "", command: { type: "Erase" } };
      const stamp = {
        ...author,
        schema: SCHEMA,
        entry: entry + 1,
        session: null,
        late: false,
        occurredAt: at,
        recordedAt: at,
      };
      const batch = chain(stream, head, stamp, [event]);
      head = { ...batch[0], entry: stamp.entry, recordedAt: at };
      return { batch, follows };
    });
    if ((await log.append(appends)) === "conflict") throw overtaken;
  };
  return pRetry(attempt, { minTimeout: 10, randomize: true, shouldRetry: ({ error }) => error === overtaken });
};

const eventsOf = <Event>(entries: readonly Entry[], codec: t.Type<Event>): Event[] =>
  entries.map(({ events: [event], last }) => {
    if (!codec.is(event)) throw unreadable(last, "does not decode");
    return event;
  });

/** The erasures that this log has carried out, each by the hash of its entry. */
export const finishedErasures = async (log: Reader): Promise<string[]> =>
  eventsOf(await readEntries(log, ERASURES_STREAM, 0), ErasureFinished).map(({ erasure }) => erasure);

/** Whatever was derived from the log before such a mark may hold erased text, and is made again. */
export const markFinished = (log: EventLog, erasures: readonly string[]): Promise<void> =>
  appendTo(
    log,
    ERASURES_STREAM,
    erasures.map((erasure) => ({ type: "ErasureFinished", erasure })),
  );

export interface ErasingLog extends EventLog {
  readonly erase: NonNullable<EventLog["erase"]>;
  /** Whether erased text is only hidden, and its bytes are still in the store. */
  readonly keepsBytes: boolean;
  /** Says that another ledger may have erased something. */
  readonly lookAgain: () => void;
}

const overlaid = (log: EventLog): ErasingLog => {
  let known: Promise<Map<string, EventReplaced>> | undefined;
  const lookAgain = (): void => (known = undefined);
  const replacements = (): Promise<Map<string, EventReplaced>> =>
    (known ??= readEntries(log, ERASED_STREAM, 0)
      .then((entries) => new Map(eventsOf(entries, EventReplaced).map((each) => [each.hash, each])))
      .catch((error: unknown) => {
        lookAgain();
        throw error;
      }));

  const replaced = async <Event extends StoredEvent>(events: Event[]): Promise<Event[]> => {
    if (events.length === 0) return events;
    if (events.some(({ stream }) => stream === ERASURES_STREAM)) lookAgain();
    const byHash = await replacements();
    return events.map((event) => {
      const found = byHash.get(event.hash);
      return found ? { ...event, ...found, type: event.type } : event;
    });
  };

  return {
    ...log,
    keepsBytes: true,
    lookAgain,
    readStream: async (...args) => replaced(await log.readStream(...args)),
    readAll: async (after, limit) => {
      // A reader of the whole log meets an event before its erasure.
      if (after === null) lookAgain();
      return replaced(await log.readAll(after, limit));
    },
    eventAt: async (position) => (await replaced([(await log.eventAt(position)) ?? []].flat()))[0] ?? null,
    erase: async (events) => {
      const replacing = events.map(({ hash, data, envelope, texts = "[]" }): EventReplaced => ({
        ...{ type: "EventReplaced", hash, texts },
        ...(!isSalted({ data, envelope }) && { data, envelope }),
      }));
      await appendTo(log, ERASED_STREAM, replacing).finally(lookAgain);
    },
  };
};

/** A store that cannot change an event is given what is left of it in another stream, and every read puts that in its place. */
export const erasing = (log: EventLog): ErasingLog =>
  log.erase ? Object.assign(log, { erase: log.erase, keepsBytes: false, lookAgain: () => undefined }) : overlaid(log);
