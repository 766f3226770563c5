import * as c from "../domain/codec.ts";
import { chain, type Entry, type Head, type Secrets, type Typed } from "../store/entry.ts";
import type { Stamp } from "../store/envelope.ts";
import { canonical, hashOf, sha256 } from "../store/hash.ts";
import type { Batch, StoredEvent } from "../store/log.ts";
import { digestOf, revealed, type Slot } from "../store/texts.ts";

// What the journal needs besides its other columns to make an entry's stored events again, should the log lose them.

const Rest = c.shape(
  { schema: c.integer, commandDigest: c.string, salts: c.list(c.string) },
  { action: c.integer, step: c.integer, mark: c.anyObject },
);

/** `shown` is how many of its events the journal has. Any other is the mark that ends the entry. */
export const restOf = ({ stamp, stored, events }: Entry, shown: number): string => {
  const { schema, commandDigest, action, step } = stamp;
  const salts: string[] = [];
  for (const event of stored) for (const salt of revealed(event)?.salts ?? []) salts.push(salt);
  return JSON.stringify({ schema, commandDigest, salts, action, step, mark: events[shown] });
};

const isTyped = (event: unknown): event is Typed => c.anyObject.is(event) && typeof event.type === "string";

/** Gives each text the salt that it had. */
const saltingWith = (salts: string[]) => () => {
  const slots = new Map<string, Slot>();
  return {
    conceal: (field: string, value: unknown) => {
      const key = canonical([field, value]);
      const known = slots.get(key);
      const salt = known ? "" : (salts.shift() ?? "");
      const erased = typeof value === "string" ? value : {};
      const slot = known ?? (salt.length === 64 ? { digest: salt, erased } : ([salt, value] as const));
      slots.set(key, slot);
      return { "#": "left" in slot ? "" : digestOf(slot) };
    },
    texts: () => canonical([...slots.values()]),
  };
};

const unsalted = (stream: string, head: Head, stamp: Stamp, events: readonly Typed[]): StoredEvent[] => {
  let previous = head.hash;
  return events.map(({ type, ...data }, index) => {
    const command = index === 0 ? stamp.command : undefined;
    const envelope = canonical({ ...stamp, command, index, count: events.length });
    const event = { stream, revision: head.revision + 1 + index, type, data: canonical(data), envelope };
    return { ...event, id: crypto.randomUUID(), hash: (previous = hashOf(event, previous)) };
  });
};

export interface Journalled {
  readonly stream: string;
  readonly stamp: Omit<Stamp, "schema" | "commandDigest">;
  readonly events: readonly unknown[];
  readonly hash: string;
  /** The views of 2.0.0 have none, which is often guessed right. */
  readonly rest: unknown;
}

/** The entry as it was stored after a head. Null unless that comes to the very hash that it had. */
export const remake = (entry: Journalled, head: Head, secrets: Secrets): Batch | null => {
  const commandDigest = sha256(canonical(entry.stamp.command));
  const guesses = [2, 1].map((schema): c.TypeOf<typeof Rest> => ({ schema, commandDigest, salts: [] }));
  for (const { salts, mark, ...more } of Rest.is(entry.rest) ? [entry.rest] : guesses) {
    const [stamp, events] = [{ ...entry.stamp, ...more }, [...entry.events, mark].filter(isTyped)];
    if (events.length === 0) return null;
    const [first, ...later] =
      stamp.schema < 3
        ? unsalted(entry.stream, head, stamp, events)
        : chain(entry.stream, head, stamp, events, secrets, saltingWith([...salts]));
    if ((later.at(-1) ?? first).hash === entry.hash) return [first, ...later];
  }
  return null;
};
