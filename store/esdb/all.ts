import { type AllStreamRecordedEvent, type ReadAllOptions, START, UnknownError } from "@eventstore/db-client";
import { LRUCache } from "lru-cache";
import { type EventLog, type LoggedEvent, type Position, StoreError } from "../log.ts";
import { PREFIX } from "../streams.ts";
import type { Calls } from "./calls.ts";
import { collect } from "./collect.ts";
import { toOffsets, toPosition, toStored } from "./events.ts";

/** Records to a call, while passing over other programs' events. */
const STRIDE = 2000;
const SHORTCUTS = 256;

interface Mark {
  readonly position: Position;
  readonly id: string;
}

interface Seen extends Mark {
  /** Null for a foreign or system event, whose content is let go at once. */
  readonly ours: AllStreamRecordedEvent | null;
}

/** The ledger's part of `$all`, which also holds the server's own events, links, and other programs' streams. */
export const allOf = (calls: Calls, namespace: string, attemptMs: number): Pick<EventLog, "readAll" | "eventAt"> => {
  /** For a position, the furthest record known to have none of ours between them. */
  const shortcuts = new LRUCache<Position, Mark>({ max: SHORTCUTS });

  const see = (event: AllStreamRecordedEvent): Seen => ({
    position: toPosition(event.position),
    id: event.id,
    // The server writes its tombstone into the deleted stream itself. Reading that stream reports the deletion.
    ours: event.streamId.startsWith(namespace + PREFIX) && event.type !== "$streamDeleted" ? event : null,
  });

  const toLogged = (event: AllStreamRecordedEvent): LoggedEvent => ({
    position: toPosition(event.position),
    ...toStored(event, event.streamId.slice(namespace.length)),
  });

  /** The records from a position on, its own included. Null if it is no place in this log. */
  const readFrom = async (position: Position | null, maxCount: number): Promise<Seen[] | null> => {
    const fromPosition = position === null ? START : toOffsets(position);
    if (fromPosition === null) return null;
    return calls.read(async (client) => {
      const read = (options: ReadAllOptions) =>
        collect(client.readAll({ ...options, requiresLeader: true }), attemptMs, see);
      const readOrNull = () =>
        read({ fromPosition, maxCount }).catch((error: unknown) => {
          if (position !== null && error instanceof UnknownError) return null;
          throw error;
        });
      // The client has no name for a refused offset. It is one if it fails twice, around a read that works.
      return (await readOrNull()) ?? read({ fromPosition: START, maxCount: 1 }).then(readOrNull);
    });
  };

  /** A shortcut holds only while its record is there: the server may have been scavenged, or restored from a backup. */
  const firstPage = async (after: Position | null, count: number): Promise<[Position | null, Seen[] | null]> => {
    const shortcut = shortcuts.get(after ?? START);
    if (shortcut) {
      const page = await readFrom(shortcut.position, count);
      if (page?.[0]?.id === shortcut.id && page[0].position === shortcut.position) return [shortcut.position, page];
      shortcuts.delete(after ?? START);
    }
    return [after, await readFrom(after, count)];
  };

  const readAll = async (after: Position | null, limit: number): Promise<LoggedEvent[]> => {
    const found: LoggedEvent[] = [];
    let count = Math.min(limit + 1, STRIDE);
    let [from, page] = await firstPage(after, count);
    for (;;) {
      if (!page) throw new StoreError("unreadable", `${JSON.stringify(from)} is not a position in this log`);
      for (const { position, id, ours } of page) {
        if (found.length === limit) return found;
        if (position === from) continue;
        if (ours) found.push(toLogged(ours));
        else shortcuts.set(found.at(-1)?.position ?? after ?? START, { position, id });
      }
      const last = page.at(-1);
      if (!last || page.length < count || found.length === limit) return found;
      from = last.position;
      count = Math.min(2 * count, STRIDE);
      page = await readFrom(from, count);
    }
  };

  const eventAt = async (position: Position): Promise<LoggedEvent | null> => {
    const [first] = (await readFrom(position, 1)) ?? [];
    return first?.ours && first.position === position ? toLogged(first.ours) : null;
  };

  return { readAll, eventAt };
};
