import { BrokenChain, follows, type Link, numberIn } from "./chain.ts";
import { entriesIn, type Entry, type Head, NO_HEAD } from "./entry.ts";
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
export const ENTRY = 16;

const pageFor = (entries: number): number => Math.min(PAGE, entries * ENTRY);

/** The entries after a link, each checked against its hash. `first` is the first page. */
const entriesFrom = async (
  log: Pick<EventLog, "readStream">,
  stream: string,
  start: Link & { readonly entry: number },
  first: StoredEvent[],
  most: number,
): Promise<Entry[]> => {
  const size = pageFor(most);
  const entries: Entry[] = [];
  function* checked(page: readonly StoredEvent[], after: Link): Generator<StoredEvent> {
    for (const [at, event] of page.entries()) {
      if (!follows(event, page[at - 1] ?? after)) throw new BrokenChain(stream, start.entry + entries.length + 1);
      yield event;
    }
  }
  for (let end: Link = start, page = first; ; page = await log.readStream(stream, end.revision + 1, size)) {
    for (const entry of entriesIn(checked(page, end))) {
      if (entries.push(entry) === most) return entries;
      end = entry.last;
    }
    const last = page.at(-1);
    if (page.length < size || !page.some((event) => event === end)) {
      if (last && last !== end) throw unreadable(last, "lacks the end of its entry");
      return entries;
    }
    // SQLite answers at once, so a long stream would otherwise keep every other command waiting.
    await breathe();
  }
};

/** A stream's whole entries, from a revision at which one starts. */
export const readEntries = async (
  log: Pick<EventLog, "readStream">,
  stream: string,
  from: number,
  most = Infinity,
): Promise<Entry[]> => {
  if (from === 0) return entriesFrom(log, stream, NO_HEAD, await log.readStream(stream, 0, pageFor(most)), most);
  const [before, ...page] = await log.readStream(stream, from - 1, pageFor(most) + 1);
  if (!before) return [];
  const start = { revision: from - 1, hash: before.hash, entry: numberIn(before, "entry") };
  return entriesFrom(log, stream, start, page, most);
};

/** The entries that follow a head. Null if the log no longer holds that head: it was put back to an earlier day. */
export const readEntriesAfter = async (
  log: EventLog,
  stream: string,
  head: Head,
  most = Infinity,
): Promise<Entry[] | null> => {
  if (head.hash === null) return readEntries(log, stream, 0, most);
  const [anchor, ...page] = await log.readStream(stream, head.revision, pageFor(most) + 1);
  return anchor?.hash === head.hash ? entriesFrom(log, stream, head, page, most) : null;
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

/** The log in pages, from its start or after a position, up to wherever it ends by the time that the reader gets there. */
export async function* readPages(log: LogPart, from: Position | null = null): AsyncGenerator<LoggedEvent[]> {
  for (let after = from; ;) {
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
