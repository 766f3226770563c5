import { RestoreEvent } from "../../projections/restores.ts";
import { assertEvents, gather } from "../../store/entry.ts";
import type { StoredEvent } from "../../store/log.ts";
import { RESTORE_STREAM } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import type { Aggregate } from "../commands/repository.ts";
import { Halt } from "../failure.ts";

/** For each chronicle that is half restored, the digest of its archive. */
export type Unfinished = ReadonlyMap<string, string>;

const evolve = (unfinished: Unfinished, event: RestoreEvent): Unfinished =>
  new Map(
    event.type === "RestoreStarted"
      ? [...unfinished, ...event.chronicles.map((chronicle) => [chronicle, event.archive] as const)]
      : [...unfinished].filter(([, archive]) => archive !== event.archive),
  );

export const restores: Aggregate<Unfinished, RestoreEvent> = {
  initial: new Map(),
  isEvent: RestoreEvent.is,
  evolve: (unfinished, events) => events.reduce(evolve, unfinished),
  weigh: ({ size }) => size,
};

/** For a reader of the whole log: tells whether the prefix that it read ends in the middle of a restore. */
export class RestoreWatch {
  #unfinished = restores.initial;

  see(stored: StoredEvent): void {
    for (const entry of stored.stream === RESTORE_STREAM ? gather([stored]) : []) {
      assertEvents(entry, RestoreEvent.is);
      this.#unfinished = restores.evolve(this.#unfinished, entry.events);
    }
  }

  mustBeFinished(): void {
    const [chronicle] = this.#unfinished.keys();
    if (chronicle !== undefined) throw new Halt("unavailable", say.restoring(chronicle));
  }
}
