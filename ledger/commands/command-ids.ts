import { LRUCache } from "lru-cache";
import type { Entry, Head } from "../../store/entry.ts";
import type { EventLog } from "../../store/log.ts";
import { readEntries } from "../../store/read.ts";

/** Who sent an entry under which id, and the revision at which it starts. */
export interface Sent {
  readonly id: string | undefined;
  readonly actor: string;
  readonly revision: number;
}

/** The steps of an action carry its command's id, which belongs to the mark that started it. */
export const sentOf = ({ stamp, stored, last }: Entry): Sent => ({
  id: stamp.action === undefined ? stamp.commandId : undefined,
  actor: stamp.actor,
  revision: last.revision - stored.length + 1,
});

export interface Indexed {
  /** Where the command's latest entry starts. */
  readonly revision: number | null;
  /** The last event that the index has seen. */
  readonly through: number;
  /** That event's hash, while it is not known that the index is of this log. */
  readonly unchecked: string | null;
}

/** The views' index of command ids. It never waits, and may have no answer. */
type Index = (stream: string, actor: string, id: string) => Indexed | undefined;

/** Below this many entries, scanning memory is faster than querying the index. */
const SHORT = 32;

/** About 10 MB. */
const MOST_SPARE_IDS = 50_000;

/** Finds the entry that a command made when it was first sent. */
export class CommandIds {
  readonly #log: EventLog;
  readonly #index: Index;
  /** Stands in for the index while the views rebuild or fail, so that a stream is read once, not for each command. */
  readonly #spare = new LRUCache<string, { readonly through: number; readonly ids: readonly Sent[] }>({
    maxSize: MOST_SPARE_IDS,
    sizeCalculation: ({ ids }) => 1 + ids.length,
  });

  constructor(log: EventLog, index: Index) {
    this.#log = log;
    this.#index = index;
  }

  /** The latest entry that an actor's id made: sought among the `recent`, then in the log back to the index, then there. */
  async find(
    stream: string,
    { head, recent }: { readonly head: Head; readonly recent: readonly Sent[] },
    { actor, id }: { readonly actor: string; readonly id: string },
  ): Promise<Entry | undefined> {
    const isIt = (sent: Sent): boolean => sent.id === id && sent.actor === actor;
    const readFrom = async (revision: number, most?: number) =>
      (await readEntries(this.#log, stream, revision, most)).findLast((entry) => isIt(sentOf(entry)));
    const readAt = async (revision: number | null = null) =>
      revision === null ? undefined : ((await readFrom(revision, 1)) ?? readFrom(0));

    const allInMemory = head.entry === recent.length && recent.length < SHORT;
    const indexed = allInMemory ? undefined : await this.#indexed(stream, actor, id);
    const through = indexed?.through ?? -1;
    const met = recent.findLast((sent) => sent.revision <= through || isIt(sent));
    if (met && met.revision > through) return readAt(met.revision);
    const hasGap = through + 1 < (recent[0]?.revision ?? head.revision + 1);
    if (!hasGap) return readAt(indexed?.revision);
    if (indexed) return (await readFrom(through + 1)) ?? readAt(indexed.revision);
    return readAt((await this.#allSent(stream)).findLast(isIt)?.revision);
  }

  forget(): void {
    this.#spare.clear();
  }

  async #indexed(stream: string, actor: string, id: string): Promise<Indexed | undefined> {
    const indexed = this.#index(stream, actor, id);
    if (!indexed?.unchecked) return indexed;
    const [last] = await this.#log.readStream(stream, indexed.through, 1);
    return last?.hash === indexed.unchecked ? indexed : undefined;
  }

  async #allSent(stream: string): Promise<readonly Sent[]> {
    const known = this.#spare.get(stream) ?? { through: -1, ids: [] };
    const entries = await readEntries(this.#log, stream, known.through + 1);
    const ids = known.ids.concat(entries.map(sentOf));
    this.#spare.set(stream, { through: entries.at(-1)?.last.revision ?? known.through, ids });
    return ids;
  }
}
