import { numberIn } from "../../store/chain.ts";
import type { Append, EventLog, StoredEvent } from "../../store/log.ts";
import { partOf, readPages } from "../../store/read.ts";
import { fitsIn, sizeOf } from "../../store/size.ts";
import { chronicleStream, ownerOf } from "../../store/streams.ts";
import { breathe } from "../../store/timers.ts";
import { archives } from "../../wording/archives.ts";
import { Halt } from "../failure.ts";
import type { ArchiveSummary, TakeEntries } from "./archive.ts";

// How an archive's chronicles stand to the log's. Each hash covers those before it, so two streams share a prefix.

/** Reads an archive through, as often as it is called. */
export type Reading = (take: TakeEntries) => Promise<ArchiveSummary>;

/** What the log and the archive each have of one chronicle, in entries. */
export interface Standing {
  readonly chronicle: string;
  shared: number;
  onlyHere: number;
  onlyThere: number;
  /** The first events that the log alone has. */
  readonly firstHere: StoredEvent[];
}

export interface Comparison {
  readonly summary: ArchiveSummary;
  readonly standings: readonly Standing[];
  /** Whether the log lacks one of the archive's entries. */
  readonly lacks: (entry: Append) => boolean;
}

export const FIRST_EVENTS = 64;

/** Enough of a hash to tell it from another, in an eighth of the room. An append still names the whole one that it follows. */
const printOf = ({ hash }: StoredEvent): number => Number.parseInt(hash.slice(0, 13), 16);

export const chronicleOf = ({ stream }: StoredEvent): string => ownerOf(stream)?.chronicle ?? "";

/** The log's events of these chronicles, and perhaps of others. */
async function* pagesOf(log: EventLog, chronicles: readonly string[]): AsyncGenerator<StoredEvent[]> {
  const held = [];
  for (const stream of chronicles.map(chronicleStream))
    if ((await log.readStream(stream, 0, 1)).length > 0) held.push(stream);
  if (log.part) for (const stream of held) yield* readPages(partOf(log, stream));
  else if (held.length > 0) yield* readPages(log);
}

/** Refuses an archive with an entry that the log lacks and could not take, which would stop a restore half-way for good. */
export const compare = async (log: EventLog, read: Reading, onRead: (events: number) => void): Promise<Comparison> => {
  const prints = new Map<string, number[]>();
  const standings = new Map<string, Standing>();
  const { largestBatch = Infinity } = log;
  const oversized: { stream: string; revision: number; entry: number; bytes: number }[] = [];
  const summary = await read((entries, done) => {
    for (const { batch } of entries) {
      const [chronicle, { stream, revision }] = [chronicleOf(batch[0]), batch[0]];
      const standing = standings.get(chronicle) ?? { chronicle, shared: 0, onlyHere: 0, onlyThere: 0, firstHere: [] };
      standings.set(chronicle, standing);
      standing.onlyThere++;
      if (!fitsIn(largestBatch, batch))
        oversized.push({ stream, revision, entry: numberIn(batch[0], "entry"), bytes: sizeOf(batch) });
      if (prints.get(stream)?.push(...batch.map(printOf)) === undefined) prints.set(stream, batch.map(printOf));
    }
    onRead(done);
  });

  const sharedEvents = new Map<string, number>();
  for await (const page of pagesOf(log, [...standings.keys()])) {
    for (const event of page) {
      const standing = standings.get(chronicleOf(event));
      if (!standing) continue;
      const entries = Number(numberIn(event, "index") === 0);
      if (prints.get(event.stream)?.[event.revision] === printOf(event)) {
        sharedEvents.set(event.stream, event.revision + 1);
        standing.shared += entries;
        standing.onlyThere -= entries;
      } else {
        standing.onlyHere += entries;
        if (standing.firstHere.length < FIRST_EVENTS) standing.firstHere.push(event);
      }
    }
    await breathe();
  }
  const isLacked = ({ stream, revision }: Pick<StoredEvent, "stream" | "revision">): boolean =>
    revision >= (sharedEvents.get(stream) ?? 0);
  const [largest] = oversized.filter(isLacked).sort((a, b) => b.bytes - a.bytes);
  if (largest) throw new Halt("invalid", archives.entryTooLarge(largest, largestBatch));
  return { summary, standings: [...standings.values()], lacks: ({ batch }) => isLacked(batch[0]) };
};

export const haveParted = ({ onlyHere, onlyThere }: Standing): boolean => onlyHere > 0 && onlyThere > 0;
