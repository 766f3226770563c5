import { entriesIn, type Entry, gather, type Head } from "./entry.ts";
import {
  type EventLog,
  type LoggedEvent,
  type LogPart,
  type Position,
  type StoredEvent,
  StoreError,
  unreadable,
} from "./log.ts";
import { breathe } from "./timers.ts";
import { upcast } from "./upcast.ts";

/** Events to a read. Far more than an entry holds, so every full page completes at least one. */
export const PAGE = 1000;

/** More events than any one entry holds. */
const ENTRY = 16;

const pageFor = (entries: number): number => Math.min(PAGE, entries * ENTRY);

const entriesFrom = async (
  log: EventLog,
  stream: string,
  from: number,
  first: StoredEvent[],
  most: number,
): Promise<Entry[]> => {
  const size = pageFor(most);
  const entries: Entry[] = [];
  for (let next = from, page = first; ; page = await log.readStream(stream, next, size)) {
    const stray = page.find((event, index) => event.revision !== next + index);
    if (stray) throw unreadable(stray, "comes after a missing event");
    let end: StoredEvent | undefined;
    for (const entry of entriesIn(page)) {
      if (entries.push(entry) === most) return entries;
      end = entry.last;
    }
    const last = page.at(-1);
    if (page.length < size || !end) {
      if (last && last !== end) throw unreadable(last, "lacks the end of its entry");
      return entries;
    }
    next = end.revision + 1;
    // SQLite answers at once, so a long stream would otherwise keep every other command waiting.
    await breathe();
  }
};

/** A stream's whole entries, from a revision at which one starts. */
export const readEntries = async (
  log: EventLog,
  stream: string,
  fromRevision: number,
  most = Infinity,
): Promise<Entry[]> =>
  entriesFrom(log, stream, fromRevision, await log.readStream(stream, fromRevision, pageFor(most)), most);

/** The entry that starts at a revision. */
export const readEntry = async (
  log: Pick<EventLog, "readStream">,
  stream: string,
  revision: number,
): Promise<Entry | undefined> => gather(await log.readStream(stream, revision, ENTRY))[0];

/** The entries that follow a head. Null if the log no longer holds that head: it was put back to an earlier day. */
export const readEntriesAfter = async (
  log: EventLog,
  stream: string,
  head: Head,
  most = Infinity,
): Promise<Entry[] | null> => {
  if (head.hash === null) return readEntries(log, stream, 0, most);
  const [anchor, ...page] = await log.readStream(stream, head.revision, pageFor(most) + 1);
  return anchor?.hash === head.hash ? entriesFrom(log, stream, head.revision + 1, page, most) : null;
};

/** The entries from a number up to another, or to a head. Where that one starts is found by stepping back over whole entries. */
export const readTail = async (
  log: EventLog,
  stream: string,
  head: Head,
  from: number,
  to: number,
): Promise<Entry[]> => {
  const first = Math.max(1, from);
  let start = { revision: head.revision + 1, entry: head.entry + 1 };
  while (start.entry > first) {
    // Each entry has at least one event, so this never passes the one that is wanted.
    const [event] = await log.readStream(stream, start.revision - (start.entry - first), 1);
    const envelope = event && upcast(event).envelope;
    if (!envelope || envelope.entry >= start.entry) break;
    start = { revision: event.revision - envelope.index, entry: envelope.entry };
  }
  const entries = await readEntries(log, stream, start.revision, Math.min(to, head.entry) - first + 1);
  const last = entries.at(-1);
  if (to < head.entry ? last?.stamp.entry !== to : last?.last.hash !== head.hash)
    throw new StoreError("unavailable", `${stream} changed as it was read`);
  return entries;
};

/** The whole log in pages, up to wherever it ends by the time that the reader gets there. */
export async function* readPages(log: LogPart): AsyncGenerator<LoggedEvent[]> {
  for (let after: Position | null = null; ;) {
    const page = await log.readAll(after, PAGE);
    const last = page.at(-1);
    if (last) yield page;
    if (!last || page.length < PAGE) return;
    after = last.position;
  }
}

/** The log as it was when it ended at a position. */
export const upTo = (log: LogPart, last: Position): LogPart => ({
  readAll: async (after, limit) => {
    const page = after === last ? [] : await log.readAll(after, limit);
    const end = page.findIndex(({ position }) => position === last);
    return end < 0 ? page : page.slice(0, end + 1);
  },
});

/** One stream and those under it. A store that has no index for that is read whole, and the rest passed over. */
export const partOf = (log: EventLog, stream: string, through?: Position): LogPart => {
  if (log.part) return log.part(stream, through);
  const whole = through === undefined ? log : upTo(log, through);
  return {
    readAll: async (from, limit) => {
      const found: LoggedEvent[] = [];
      for (let after = from; ;) {
        const page = await whole.readAll(after, PAGE);
        found.push(...page.filter((event) => `${event.stream}/`.startsWith(`${stream}/`)));
        const last = page.at(-1);
        if (!last || page.length < PAGE || found.length >= limit) return found.slice(0, limit);
        after = last.position;
      }
    },
  };
};
