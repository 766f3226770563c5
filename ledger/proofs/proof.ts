import { anyObject } from "../../domain/codec.ts";
import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import { type Member, roster } from "../../projections/queries/roster.ts";
import type { Scope } from "../../projections/scope.ts";
import { type Sight, sightOf } from "../../projections/sight/sight.ts";
import { headOf } from "../../projections/streams.ts";
import { type Entry, headAfter, NO_HEAD } from "../../store/entry.ts";
import { canonical } from "../../store/hash.ts";
import { type EventLog, type StoredEvent, StoreError } from "../../store/log.ts";
import { readEntriesAfter } from "../../store/read.ts";
import { characterStream, chronicleStream } from "../../store/streams.ts";
import { digestIn, digestOf, isSalted, slotsOf } from "../../store/texts.ts";
import { breathe } from "../../store/timers.ts";
import { readEach } from "../commands/loaded-characters.ts";
import type { Core } from "../core.ts";
import { failingIn } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";
import { type GapLine, type Header, PROOF, type SealLine, type SessionSeal } from "./lines.ts";

// Writes a proof. It holds no rule on who may see what: a text is in it if sight leaves that text in its entry.

/** Entries to a read. It bounds the memory, and how long the thread is held. */
const SLICE = 200;

async function* slicesOf(log: EventLog, stream: string, entries: number): AsyncGenerator<Entry[]> {
  for (let head = NO_HEAD; head.entry < entries;) {
    const slice = await readEntriesAfter(log, stream, head, Math.min(SLICE, entries - head.entry));
    const last = slice?.at(-1);
    if (!slice || !last) throw new StoreError("unavailable", `${stream} changed as it was read`);
    yield slice;
    head = headAfter(last);
    await breathe();
  }
}

/** One state of the views: whom the reader sees, and how far each stream had got. */
interface Seen {
  readonly scope: Scope;
  readonly sight: Sight;
  readonly members: readonly Member[];
  readonly entries: number;
}

const lineOf = ({ stream, revision, type, data, envelope, hash }: StoredEvent, more: object): string =>
  `{"stream":${JSON.stringify(stream)},"revision":${revision},"type":${JSON.stringify(type)},"data":${data},` +
  `"envelope":${envelope},${JSON.stringify({ ...more, hash }).slice(1)}\n`;

const SAYS_NOTHING_OF_ITS_STEPS = new Set<unknown>(["StartNight", "UndoLatest", "RedoLatest"]);

/** The seals, and the actions of earlier formats whose commands the reader may not test a guess against. */
const readChronicle = async ({ log, chronicles }: Core, { scope, sight, members, entries }: Seen) => {
  const ids = new Set(members.map(({ id }) => id));
  const [uncovered, sessions, lines]: [SessionSeal[], number[], string[]] = [[], [], []];
  const secretActions = new Set<number | undefined>();
  let previous = "";
  for await (const slice of slicesOf(log, chronicleStream(scope.chronicle), entries)) {
    for (const { stamp, events, stored, last } of slice.map((entry) => chronicles.decoded(entry))) {
      const [first = last] = stored;
      const steps = isSalted(first) ? undefined : findEvent(events, "ActionStarted")?.steps;
      const { command } = stamp;
      const isOpen = ({ order }: { order: { character: string } }) =>
        ids.has(order.character) || SAYS_NOTHING_OF_ITS_STEPS.has(command.type);
      if (steps && (!steps.every(isOpen) || sight.entry({ command, events: [] }).command !== command))
        secretActions.add(stamp.entry);

      const ended = findEvent(events, "SessionEnded");
      if (ended && !isSalted(first)) uncovered.push({ session: ended.number, seal: first.hash });
      else if (ended) {
        const heads: SealLine["heads"] = await readEach(ended.heads, async ({ character, revision }) => {
          const [head] = await log.readStream(characterStream(scope.chronicle, character), revision, 1);
          return { hash: head?.hash ?? "", ...(ids.has(character) && { character, revision }) };
        });
        sessions.push(ended.number);
        lines.push(lineOf(first, { previous, heads: heads.toSorted((a, b) => (a.hash < b.hash ? -1 : 1)) }));
      }
      previous = last.hash;
    }
  }
  return { uncovered, sessions, lines, secretActions };
};

/** Adds the digests in a hashed value that stand where sight has left the value as it is. */
const gatherShown = (hashed: unknown, whole: unknown, seen: unknown, shown: Set<string>): void => {
  const digest = digestIn(hashed);
  if (digest !== undefined && seen === whole) shown.add(digest);
  if (digest !== undefined || !anyObject.is(hashed) || !anyObject.is(whole) || !anyObject.is(seen)) return;
  for (const [field, value] of Object.entries(hashed)) gatherShown(value, whole[field], seen[field], shown);
};

/** An entry's lines. Null for one of an earlier format, which has no digests, unless the reader may see all of it. */
const linesFor = (
  { scope, sight }: Seen,
  character: string,
  { stamp, events, stored, last }: Entry<CharacterEvent>,
  secretActions: ReadonlySet<number | undefined>,
): string | null => {
  const { entry, actor, command } = stamp;
  const seen = sight.entry({ character, entry, actor, command, events });
  if (!isSalted(last)) {
    const isWhole = seen.command === command && seen.events.every((event, index) => event === events[index]);
    const isAsWritten = stored.every(({ texts }) => texts === undefined);
    return isWhole && isAsWritten && !secretActions.has(stamp.action)
      ? stored.map((each) => lineOf(each, {})).join("")
      : null;
  }
  const envelope = scope.npcs ? stamp : { actor, command: seen.command };
  const lines = stored.map((event, index) => {
    const shown = new Set<string>();
    gatherShown(JSON.parse(event.data), events[index], seen.events[index], shown);
    gatherShown(JSON.parse(event.envelope), stamp, envelope, shown);
    return lineOf(event, { texts: slotsOf(event)?.filter((slot) => !("left" in slot) && shown.has(digestOf(slot))) });
  });
  return lines.join("");
};

async function* linesOf(core: Core, seen: Seen): AsyncGenerator<string> {
  const { chronicle } = seen.scope;
  const { uncovered, sessions, lines, secretActions } = await readChronicle(core, seen);
  const characters = seen.members.map(({ id, entry }) => ({ character: id, entries: entry }));
  yield `${JSON.stringify({ ...PROOF, chronicle, uncovered, sessions, characters } satisfies Header)}\n`;
  yield* lines;
  for (const { character, entries } of characters) {
    const stream = characterStream(chronicle, character);
    let held = "";
    for await (const slice of slicesOf(core.log, stream, entries)) {
      for (const entry of slice) {
        const { revision, hash } = entry.last;
        const gap: GapLine = { stream, revision, hash, leftOut: entry.stamp.entry };
        const more = linesFor(seen, character, core.characters.decoded(entry), secretActions);
        held = more === null ? `${canonical(gap)}\n` : held + more;
      }
      // Entries of earlier formats wait, since a gap after them would take them in.
      if (!slice.some(({ last }) => isSalted(last))) continue;
      yield held;
      held = "";
    }
    if (held !== "") yield held;
  }
}

/** The text of a proof for this reader, in pieces. */
export const proof = async (context: Context, chronicle: string): Promise<AsyncIterable<string>> => {
  const seen = await within(context, chronicle, (db, scope): Seen => {
    const { entry: entries } = headOf(db, chronicleStream(scope.chronicle));
    return { scope, sight: sightOf(db, scope), members: roster(db, scope), entries };
  });
  return (async function* () {
    try {
      yield* linesOf(context.core, seen);
    } catch (error) {
      failingIn(context.lang)(error);
    }
  })();
};
