import { type Entry, gather, type Head } from "./entry.ts";
import { type EventLog, type LoggedEvent, type Position, type StoredEvent, unreadable } from "./log.ts";

/** Events to a read. Far more than an entry holds, so every full page completes at least one. */
export const PAGE = 1000;

const entriesFrom = async (log: EventLog, stream: string, from: number, first: StoredEvent[]): Promise<Entry[]> => {
  const entries: Entry[] = [];
  for (let next = from, page = first; ; page = await log.readStream(stream, next, PAGE)) {
    const stray = page.find((event, index) => event.revision !== next + index);
    if (stray) throw unreadable(stray, "comes after a missing event");
    const whole = gather(page);
    entries.push(...whole);
    const end = whole.at(-1)?.last;
    const last = page.at(-1);
    if (page.length < PAGE || !end) {
      if (last && last !== end) throw unreadable(last, "lacks the end of its entry");
      return entries;
    }
    next = end.revision + 1;
  }
};

/** A stream's whole entries, from a revision at which one starts. */
export const readEntries = async (log: EventLog, stream: string, fromRevision: number): Promise<Entry[]> =>
  entriesFrom(log, stream, fromRevision, await log.readStream(stream, fromRevision, PAGE));

/** The entries that follow a head. Null if the log no longer holds that head: it was put back to an earlier day. */
export const readEntriesAfter = async (log: EventLog, stream: string, head: Head): Promise<Entry[] | null> => {
  if (head.hash === null) return readEntries(log, stream, 0);
  const [anchor, ...page] = await log.readStream(stream, head.revision, PAGE + 1);
  return anchor?.hash === head.hash ? entriesFrom(log, stream, head.revision + 1, page) : null;
};

/** The whole log in pages, up to wherever it ends by the time that the reader gets there. */
export async function* readPages(log: EventLog): AsyncGenerator<LoggedEvent[]> {
  for (let after: Position | null = null; ;) {
    const page = await log.readAll(after, PAGE);
    const last = page.at(-1);
    if (last) yield page;
    if (!last || page.length < PAGE) return;
    after = last.position;
  }
}

/** More events than any one entry holds. */
const ENTRY = 16;

/** The entry that starts at a revision. */
export const readEntry = async (log: EventLog, stream: string, revision: number): Promise<Entry | undefined> =>
  gather(await log.readStream(stream, revision, ENTRY))[0];
