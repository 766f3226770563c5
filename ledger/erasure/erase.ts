import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import type { Entry } from "../../store/entry.ts";
import { characterStream, chronicleStream, ownerOf } from "../../store/streams.ts";
import { isSalted, standInFor } from "../../store/texts.ts";
import { erasure } from "../../wording/erasure.ts";
import { explain } from "../../wording/rules.ts";
import { mustBeOwner } from "../access/caller.ts";
import { intentOf } from "../commands/entry.ts";
import { loadChronicle } from "../commands/load-chronicle.ts";
import { appendEntry, Stale, untilSettled } from "../commands/transact.ts";
import { decoded, Halt, orHalt } from "../failure.ts";
import { type Context, memberByPrefix, within } from "../queries/scope.ts";
import { nameOfActor, nameOfEntry, type Sought, textOfEntry } from "./find.ts";
import { finishErasures } from "./finish.ts";
import { placeOf } from "./texts.ts";

/** An `entry` such as `irena#5`, or `action:12` for one of the chronicle's own, or else an `actor`. Without `confirm` it is a preview. */
export const EraseRequest = c.named("EraseRequest", c.shape({}, { entry: Name, actor: Name, confirm: c.boolean }));
export type EraseRequest = c.TypeOf<typeof EraseRequest>;

export const Erasure = c.named(
  "Erasure",
  c.shape({
    erased: c.boolean,
    /** What is read in place of the text, once it is erased. */
    standIn: c.nullable(c.string),
    /** Only in a preview: the texts that would go. */
    texts: c.list(c.string),
    /** How many entries hold them, and the first of those. */
    count: c.integer,
    entries: c.list(c.string),
    /** How many events are of an earlier format, and so rest on the erasure's own entry afterwards. */
    attested: c.integer,
    outOfReach: c.list(c.string),
  }),
);
export type Erasure = c.TypeOf<typeof Erasure>;

const LISTED = 20;

/** It keeps an entry within one append. */
const PLACES_TO_AN_ENTRY = 1000;

const ERASE = { type: "Erase" };

const entryNamed = async (context: Context, chronicle: string, name: string): Promise<Entry> => {
  const { characters, chronicles } = context.core;
  const [, character, digits] = /^(?:action:|(.+)#)(\d{1,15})$/.exec(name.trim()) ?? [];
  if (digits === undefined) throw new Halt("invalid", erasure.badEntry(name));
  const entry = Number(digits);
  const id = character && (await within(context, chronicle, (db, scope) => memberByPrefix(db, scope, character).id));
  const [repository, stream] = id
    ? [characters, characterStream(chronicle, id)]
    : [chronicles, chronicleStream(chronicle)];
  const { head } = await repository.load(stream);
  const [found] = entry >= 1 && entry <= head.entry ? await repository.since(stream, head, entry, entry) : [];
  if (found) return found;
  throw new Halt("not-found", explain({ code: "not-found", reason: "unknownEntry", entry, latest: head.entry }));
};

/** Records the erasure, which `finishErasures` then carries out. Gives its stand-in. */
const record = async (
  context: Context,
  chronicle: string,
  { doomed, takes }: Sought,
  target?: Entry,
): Promise<string> => {
  const { core, caller } = context;
  const character = (target && ownerOf(target.last.stream)?.character) ?? undefined;
  let named: string | undefined;
  for (let start = 0; named === undefined || start < doomed.length; start += PLACES_TO_AN_ENTRY) {
    named = await untilSettled(chronicle, async () => {
      const found = await loadChronicle(context, chronicle);
      if (found instanceof Stale) return found;
      const loaded = orHalt(found);
      const standIn = named ?? standInFor(loaded.head.entry + 1);
      const places = doomed.slice(start, start + PLACES_TO_AN_ENTRY).map((each) => placeOf(each, standIn));
      const events = [
        { type: "TextErased", standIn, character, entry: target?.stamp.entry },
        { type: "PlacesErased", places },
      ] as const;
      const actor = takes({ path: "", field: "actor", value: caller.name }) ? standIn : caller.name;
      const [author, decided] = [intentOf(ERASE, actor, false), { events, session: loaded.state.session }];
      const appended = await appendEntry(core.chronicles, chronicleStream(chronicle), loaded, author, ERASE, decided);
      return appended instanceof Stale ? appended : standIn;
    });
  }
  return named;
};

const summaryOf = ({ doomed }: Sought) => {
  const texts = doomed.flatMap((each) => each.texts.filter(({ field }) => field !== "commandDigest"));
  const holders = doomed.filter(
    (each) => ownerOf(each.stored.stream) && each.texts.some(({ field }) => field !== "commandDigest"),
  );
  const entries = [...new Set(holders.map(({ stored }) => nameOfEntry(stored)))];
  return {
    texts: [...new Set(texts.map(({ value }) => (typeof value === "string" ? value : JSON.stringify(value))))],
    count: entries.length,
    entries: entries.slice(0, LISTED),
    attested: doomed.filter(({ stored }) => !isSalted(stored)).length,
  };
};

/** Erases an entry's free text or a person's name, for good. The chronicle takes no command meanwhile, which could copy it. */
export const erase = async (context: Context, name: string, input: unknown): Promise<Erasure> => {
  const { core, caller, lang } = context;
  mustBeOwner(caller);
  const { entry, actor, confirm = false } = decoded(EraseRequest, input);
  if ((entry === undefined) === (actor === undefined)) throw new Halt("invalid", erasure.entryOrActor);
  const chronicle = await within(context, name, (_, scope) => scope.chronicle);
  const outOfReach = erasure.outOfReach(actor !== undefined, core.log.keepsBytes).map((line) => line[lang]);

  const seek = async (): Promise<{ sought: Sought; target?: Entry }> => {
    if (entry === undefined) return { sought: await nameOfActor(core.log, chronicle, actor ?? "") };
    const target = await entryNamed(context, chronicle, entry);
    return { sought: await textOfEntry(core.log, chronicle, target), target };
  };
  if (!confirm) return { erased: false, standIn: null, ...summaryOf((await seek()).sought), outOfReach };

  return core.lock.take(chronicle, true, async () => {
    // An open action would go on to write its text again, and an unfinished erasure would be recorded twice.
    orHalt(await untilSettled(chronicle, () => loadChronicle(context, chronicle)));
    await finishErasures(core, chronicle);
    const { sought, target } = await seek();
    const standIn = sought.doomed.length === 0 ? null : await record(context, chronicle, sought, target);
    await finishErasures(core, chronicle);
    return { erased: standIn !== null, standIn, ...summaryOf(sought), texts: [], outOfReach };
  });
};
