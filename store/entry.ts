import { type Envelope, envelopeText, type Stamp } from "./envelope.ts";
import { canonical, hashOf } from "./hash.ts";
import { type Batch, type StoredEvent, unreadable } from "./log.ts";
import { type Conceal, concealer } from "./texts.ts";
import { upcast } from "./upcast.ts";

/** Where a stream ends. */
export interface Head {
  readonly revision: number;
  readonly hash: string | null;
  readonly entry: number;
  readonly recordedAt: string;
}

export const NO_HEAD: Head = { revision: -1, hash: null, entry: 0, recordedAt: "" };

export interface Typed {
  readonly type: string;
}

/** One accepted command: its events, in today's format, and the stored events that they came from. */
export interface Entry<Event = unknown, Stored extends StoredEvent = StoredEvent> {
  readonly stamp: Stamp;
  readonly events: readonly Event[];
  readonly stored: readonly Stored[];
  readonly last: Stored;
}

export const headAfter = ({ last, stamp }: Entry): Head => ({
  revision: last.revision,
  hash: last.hash,
  entry: stamp.entry,
  recordedAt: stamp.recordedAt,
});

/** Gives a copy of an event, and of a command, with each secret value passed through `conceal`. */
export interface Secrets {
  readonly ofEvent: (event: Typed, conceal: Conceal) => object;
  readonly ofCommand: (command: Stamp["command"], conceal: Conceal) => object;
}

const NO_SECRETS: Secrets = { ofEvent: (event) => event, ofCommand: (command) => command };

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** Chains an entry's events onto a head. The ids are random, so that only this very decision can be taken for a retry. */
export const chain = (
  stream: string,
  head: Head,
  stamp: Stamp,
  events: readonly Typed[],
  secrets = NO_SECRETS,
  salting = concealer,
): Batch => {
  let previous = head.hash;
  // A guess at a secret could be tested against the digest of its command, which a step shares with all its action.
  let digestBetrays = stamp.action !== undefined;
  const [first, ...rest] = events.map((whole, index): StoredEvent => {
    const { conceal, texts } = salting();
    const inCommand: Conceal = (field, value) => ((digestBetrays = true), conceal(field, value));
    const data = canonical({ ...secrets.ofEvent(whole, conceal), type: undefined });
    const command = index === 0 ? secrets.ofCommand(stamp.command, inCommand) : {};
    const { actor, commandId, commandDigest } = stamp;
    const concealed = {
      ...stamp,
      command,
      actor: conceal("actor", actor),
      commandId: UUID.test(commandId) ? commandId : conceal("commandId", commandId),
      commandDigest: digestBetrays ? conceal("commandDigest", commandDigest) : commandDigest,
    };
    const event = {
      id: crypto.randomUUID(),
      stream,
      revision: head.revision + 1 + index,
      type: whole.type,
      data,
      envelope: envelopeText(concealed, index, events.length),
      hash: "",
      texts: texts(),
    };
    event.hash = previous = hashOf(event, previous);
    return event;
  });
  if (!first) throw new RangeError("An entry holds at least one event.");
  return [first, ...rest];
};

const opensEntry = (envelope: Envelope): envelope is Envelope & Stamp =>
  envelope.index === 0 && envelope.command !== undefined;

/** The entries in consecutive stored events, each parsed as it is asked for. One that the page cuts short is left out. */
export function* entriesIn<Stored extends StoredEvent>(page: Iterable<Stored>): Generator<Entry<unknown, Stored>> {
  let open: { stamp: Stamp; events: unknown[]; stored: Stored[]; last: Stored } | null = null;
  for (const stored of page) {
    const { type, data, envelope } = upcast(stored);
    if (open === null) {
      if (!opensEntry(envelope)) throw unreadable(stored, "lacks the start of its entry");
      open = { stamp: envelope, events: [], stored: [], last: stored };
    } else if (stored.stream !== open.last.stream || envelope.index !== open.events.length) {
      throw unreadable(open.last, "lacks the end of its entry");
    }
    open.events.push({ type, ...data });
    open.stored.push(stored);
    open.last = stored;
    if (open.events.length === envelope.count) {
      yield open;
      open = null;
    }
  }
}

export const gather = <Stored extends StoredEvent>(page: readonly Stored[]): Entry<unknown, Stored>[] => [
  ...entriesIn(page),
];

/** Narrows an entry to the events of its stream's kind. An event that does not decode is an error, never skipped. */
export function assertEvents<Event, Stored extends StoredEvent>(
  entry: Entry<unknown, Stored>,
  isEvent: (event: unknown) => event is Event,
): asserts entry is Entry<Event, Stored> {
  const bad = entry.events.findIndex((event) => !isEvent(event));
  if (bad >= 0) throw unreadable(entry.stored[bad] ?? entry.last, "does not decode");
}
