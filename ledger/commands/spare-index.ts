import { LRUCache } from "lru-cache";
import type { Entry } from "../../store/entry.ts";
import type { EventLog } from "../../store/log.ts";
import { readEntries } from "../../store/read.ts";

/** About 10 MB. */
const MOST_IDS = 50_000;

/** Who sent an entry under which id, and the revision at which it starts. */
export interface Sent {
  readonly id: string | undefined;
  readonly actor: string;
  readonly revision: number;
}

/** The steps of an action carry its command's id, which belongs to the mark that started it. */
export const ownId = ({ stamp }: Entry): string | undefined =>
  stamp.action === undefined ? stamp.commandId : undefined;

export const startOf = ({ stored, last }: Entry): number => last.revision - stored.length + 1;

const sentOf = (entry: Entry): Sent => ({ id: ownId(entry), actor: entry.stamp.actor, revision: startOf(entry) });

/** Stands in for the index of command ids while the views rebuild or fail, so that a stream is read once, not for each command. */
export class SpareIndex {
  readonly #log: EventLog;
  readonly #streams = new LRUCache<string, { readonly through: number; readonly ids: readonly Sent[] }>({
    maxSize: MOST_IDS,
    sizeCalculation: ({ ids }) => 1 + ids.length,
  });

  constructor(log: EventLog) {
    this.#log = log;
  }

  /** Where an actor's latest entry with this id starts, if there is one. */
  async find(stream: string, actor: string, id: string): Promise<number | null> {
    const known = this.#streams.get(stream) ?? { through: -1, ids: [] };
    const entries = await readEntries(this.#log, stream, known.through + 1);
    const ids = known.ids.concat(entries.map(sentOf));
    this.#streams.set(stream, { through: entries.at(-1)?.last.revision ?? known.through, ids });
    return ids.findLast((each) => each.id === id && each.actor === actor)?.revision ?? null;
  }

  clear(): void {
    this.#streams.clear();
  }
}
