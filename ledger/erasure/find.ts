import { actionAt } from "../../domain/actions/marks.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { normalise } from "../../domain/ids.ts";
import { isLabel } from "../../projections/sight/npc-texts.ts";
import { BrokenChain, follows } from "../../store/chain.ts";
import { type Entry, gather, NO_HEAD } from "../../store/entry.ts";
import type { EventLog, StoredEvent } from "../../store/log.ts";
import { partOf, readEntries, readPages } from "../../store/read.ts";
import { ACCESS_STREAM, chronicleStream, DISCORD_STREAM, ownerOf } from "../../store/streams.ts";
import { breathe } from "../../store/timers.ts";
import { upcast } from "../../store/upcast.ts";
import { AccessEvent } from "../access/grants.ts";
import { SeatingEvent } from "../access/seating.ts";
import { actorOf } from "../access/seats.ts";
import { type Doomed, keyOf, type StoredText, textsIn } from "./texts.ts";

// Which texts an erasure takes. They are sought in the log, since the views do not hold them all.

export interface Sought {
  readonly doomed: readonly Doomed[];
  /** Whether it takes a text like this one. */
  readonly takes: (text: StoredText) => boolean;
}

type Linked = Entry & { readonly previous: string | null };

/** A chronicle's entries in log order, each checked against its hash. */
async function* entriesOf(log: EventLog, chronicle: string): AsyncGenerator<Linked[]> {
  const tips = new Map<string, Entry>();
  let open: StoredEvent[] = [];
  for await (const page of readPages(partOf(log, chronicleStream(chronicle)))) {
    const events = [...open, ...page];
    const entries = gather(events).map((entry) => {
      const tip = tips.get(entry.last.stream)?.last ?? NO_HEAD;
      if (!entry.stored.every((event, at) => follows(event, entry.stored[at - 1] ?? tip)))
        throw new BrokenChain(entry.last.stream, entry.stamp.entry);
      tips.set(entry.last.stream, entry);
      return { ...entry, previous: tip.hash };
    });
    open = events.slice(entries.reduce((count, { stored }) => count + stored.length, 0));
    yield entries;
    await breathe();
  }
}

const doomedIn = ({ stored, previous }: Linked, takes: Sought["takes"]): Doomed[] =>
  stored.flatMap((event, at) => {
    const texts = textsIn(event).filter(takes);
    return texts.length === 0 ? [] : { stored: event, previous: stored[at - 1]?.hash ?? previous, texts };
  });

export const nameOfEntry = (stored: StoredEvent): string =>
  actionAt(ownerOf(stored.stream)?.character ?? null, upcast(stored).envelope.entry);

const actionOf = ({ stamp, last }: Entry): string =>
  stamp.action === undefined ? nameOfEntry(last) : actionAt(null, stamp.action);

const isFreeText = ({ field }: StoredText): boolean => field !== "actor" && field !== "commandDigest";

/** Whatever an entry can have copied a text from, or shares one with. A label stays on a sheet, and any later entry may repeat it. */
const tiesOf = (entry: Entry, { field }: StoredText): string[] => {
  const character = ownerOf(entry.last.stream)?.character ?? null;
  const own = [nameOfEntry(entry.last), actionOf(entry)];
  if (character === null) return own;
  const { reverts, reinstates, movedFrom } = effectsOf(entry.events.filter(CharacterEvent.is));
  return [
    ...own,
    ...[reverts, reinstates].flatMap((mended) => (mended === null ? [] : actionAt(character, mended))),
    ...(movedFrom ? [actionAt(movedFrom.character, movedFrom.entry)] : []),
    ...(isLabel(field) ? [`labels of ${character}`] : []),
  ];
};

const reachedFrom = (starts: Iterable<string>, ties: ReadonlyMap<string, readonly string[]>): Set<string> => {
  const reached = new Set(starts);
  for (const node of reached) for (const next of ties.get(node) ?? []) reached.add(next);
  return reached;
};

/** An entry's free text, and each copy of it that a mend or the rest of its action holds. The same words typed anew stay. */
export const textOfEntry = async (log: EventLog, chronicle: string, target: Entry): Promise<Sought> => {
  const keys = new Set(target.stored.flatMap(textsIn).filter(isFreeText).map(keyOf));
  const takes = (text: StoredText): boolean => isFreeText(text) && keys.has(keyOf(text));
  const nodeOf = (text: StoredText, tie: string): string => `${tie} ${keyOf(text)}`;

  const ties = new Map<string, string[]>();
  const tie = (from: string, to: string): unknown => ties.get(from)?.push(to) ?? ties.set(from, [to]);
  const holders: { text: StoredText; name: string; action: string }[] = [];
  for await (const entries of entriesOf(log, chronicle)) {
    for (const entry of entries) {
      for (const text of entry.stored.flatMap(textsIn).filter(takes)) {
        const name = nameOfEntry(entry.last);
        holders.push({ text, name, action: actionOf(entry) });
        for (const other of tiesOf(entry, text)) {
          tie(nodeOf(text, name), nodeOf(text, other));
          tie(nodeOf(text, other), nodeOf(text, name));
        }
      }
    }
  }
  const copies = reachedFrom(
    [...keys].map((key) => `${nameOfEntry(target.last)} ${key}`),
    ties,
  );
  const actions = new Set(
    holders.filter(({ text, name }) => copies.has(nodeOf(text, name))).map(({ action }) => action),
  );

  const doomed: Doomed[] = [];
  for await (const entries of entriesOf(log, chronicle)) {
    for (const entry of entries.filter((each) => actions.has(actionOf(each)))) {
      const isCopy = (text: StoredText): boolean => takes(text) && copies.has(nodeOf(text, nameOfEntry(entry.last)));
      doomed.push(...doomedIn(entry, (text) => text.field === "commandDigest" || isCopy(text)));
    }
  }
  return { doomed, takes };
};

const chronicleIn = (event: unknown, tokens: ReadonlyMap<string, string | null>): string | null | undefined => {
  if (AccessEvent.is(event)) return event.type === "TokenIssued" ? event.grant.chronicle : tokens.get(event.id);
  if (!SeatingEvent.is(event)) return undefined;
  if (event.type === "ChannelUnlinked") return tokens.get(event.channel);
  if (event.type === "ChannelLinked") return event.link.chronicle;
  return event.type === "SeatGiven" ? event.seat.chronicle : event.chronicle;
};

/** The entries on one chronicle's tokens, links and seats. */
const rightsIn = async (log: EventLog, chronicle: string): Promise<Linked[]> => {
  const owners = new Map<string, string | null>();
  const found: Linked[] = [];
  for (const stream of [ACCESS_STREAM, DISCORD_STREAM]) {
    let previous: string | null = null;
    for (const entry of await readEntries(log, stream, 0)) {
      for (const event of entry.events) {
        if (AccessEvent.is(event) && event.type === "TokenIssued") owners.set(event.grant.id, event.grant.chronicle);
        if (SeatingEvent.is(event) && event.type === "ChannelLinked")
          owners.set(event.link.channel, event.link.chronicle);
      }
      if (entry.events.some((event) => chronicleIn(event, owners) === chronicle)) found.push({ ...entry, previous });
      previous = entry.last.hash;
    }
  }
  return found;
};

/** A person's name as an actor, on a token and on a seat, with their Discord id and every other name that it has had. */
export const nameOfActor = async (log: EventLog, chronicle: string, typed: string): Promise<Sought> => {
  const rights = await rightsIn(log, chronicle);
  const seats = rights.flatMap(({ events }) =>
    events.filter(SeatingEvent.is).flatMap((event) => ("seat" in event ? event.seat : [])),
  );
  const names = new Set([typed.trim(), actorOf(typed)].map(normalise));
  const users = new Set<unknown>(seats.filter(({ name }) => names.has(normalise(name))).map(({ user }) => user));
  for (const { user, name } of seats) if (users.has(user)) names.add(normalise(name));
  const takes = ({ field, value }: StoredText): boolean =>
    field === "user"
      ? users.has(value)
      : (field === "actor" || field === "name") && names.has(normalise(String(value)));

  const doomed = rights.flatMap((entry) => doomedIn(entry, takes));
  for await (const entries of entriesOf(log, chronicle)) {
    for (const entry of entries) if (names.has(normalise(entry.stamp.actor))) doomed.push(...doomedIn(entry, takes));
  }
  return { doomed, takes };
};
