import { ChronicleInMemory } from "../../domain/actions/in-memory.ts";
import { type Character, UNREGISTERED } from "../../domain/character/state.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import { findEvent } from "../../domain/events.ts";
import { idOf } from "../../domain/ids.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type ImportedEntry, importedEntries } from "../../projections/queries/imported.ts";
import { countCharacters, findMember } from "../../projections/queries/roster.ts";
import type { Head } from "../../store/entry.ts";
import { chronicleStream } from "../../store/streams.ts";
import { isCalled } from "../commands/address.ts";
import { LoadedCharacters, readEach } from "../commands/loaded-characters.ts";
import type { Loaded } from "../commands/repository.ts";
import { loadChronicle } from "../commands/load-chronicle.ts";
import { Stale, untilSettled } from "../commands/transact.ts";
import { orHalt } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";

/** The chronicle as the log had it when an import began. The file is checked against it, and written only on top of it. */
export interface Baseline {
  readonly id: string;
  readonly chronicle: Chronicle;
  /** The id that each name in the file means, or would get. */
  readonly ids: ReadonlyMap<string, string>;
  /** Those of them who are registered. */
  readonly characters: ReadonlyMap<string, { readonly head: Head; readonly state: Character }>;
  /** When the open session began. */
  readonly openSince: string | undefined;
  /** How many more characters the chronicle can take. */
  readonly room: number;
}

export const inMemory = ({ chronicle, characters, room }: Baseline): ChronicleInMemory =>
  new ChronicleInMemory({
    chronicle,
    room,
    stateOf: (character) => characters.get(character)?.state ?? UNREGISTERED,
    everyone: () => [...characters.keys()],
  });

const openSince = async ({ core }: Context, id: string, { head, state }: Loaded<Chronicle>) => {
  for (let back = 8; state.session !== null; back *= 4) {
    const entries = await core.chronicles.since(chronicleStream(id), head, head.entry - back);
    const start = entries.findLast(({ events }) => findEvent(events, "SessionStarted"));
    if (start || back >= head.entry) return start?.stamp.occurredAt;
  }
  return undefined;
};

/** As for a command, an id is found in the log, and the views only say who has or had another name. */
const charactersNamed = async (context: Context, id: string, names: readonly string[]) => {
  const others = await within(context, id, (db, scope) => names.map((name) => findMember(db, scope, name)?.id));
  const cast = new LoadedCharacters(context.core, id, true);
  const found = await readEach([...names.entries()], async ([nth, name]) => {
    const own = idOf(name);
    const character = isCalled((await cast.load(own)).state, own, name) ? own : (others[nth] ?? own);
    const { head, state } = await cast.load(character);
    return { name, character, head, state };
  });
  const registered = found.filter(({ state }) => state.entry > 0);
  return {
    ids: new Map(found.map(({ name, character }) => [name, character])),
    characters: new Map(registered.map(({ character, head, state }) => [character, { head, state }])),
  };
};

/**
 * With the command ids of earlier imports, from the index of those. It is read last, so that a row which another
 * import writes meanwhile is either in it or makes this one's append conflict.
 */
export const baselineOf = (
  context: Context,
  id: string,
  names: Iterable<string>,
): Promise<{ baseline: Baseline; imported: readonly ImportedEntry[] }> =>
  untilSettled(id, async () => {
    const named = await charactersNamed(context, id, [...names]);
    const loaded = await loadChronicle(context, id);
    if (loaded instanceof Stale) return loaded;
    const chronicle = orHalt(loaded);
    const fromLog = { id, ...named, chronicle: chronicle.state, openSince: await openSince(context, id, chronicle) };
    return within(context, id, (db, scope) => ({
      baseline: { ...fromLog, room: LIMITS.characters - countCharacters(db, id) },
      imported: importedEntries(db, scope),
    }));
  });
