import { follows, type Link, numberIn } from "../../store/chain.ts";
import { SCHEMA } from "../../store/envelope.ts";
import { type LoggedEvent, type Position, type StoredEvent, unreadable } from "../../store/log.ts";
import { partOf, readPages } from "../../store/read.ts";
import type { Shelf } from "../../store/shelf.ts";
import { chronicleStream } from "../../store/streams.ts";
import * as c from "../../domain/codec.ts";
import type { Core } from "../core.ts";
import type { Context } from "../queries/scope.ts";
import { ArchiveWriter } from "./archive.ts";
import { mustBeWhole, writeArchive } from "./backup.ts";

// The files of the automatic backups: what they are called, what they hold and which are kept.

/** A chronicle of fewer events is always written whole. */
const LARGE = 5000;

/** A large one is written whole again once it has grown by this share. */
const GROWTH = 0.1;

const KEPT = { latest: 10, months: 12 };

/** A `part` holds what came after the whole archive before it. `before-format-3` holds what an earlier version wrote. */
const NAME = /^(.+)-(\d{4}-\d\d-\d\d-\d{9})(\.part|\.before-format-\d+)?\.jsonl$/;

const nameFor = (chronicle: string, kind = ""): string =>
  `${chronicle}-${new Date().toISOString().replace("T", "-").replace(/[:.Z]/g, "")}${kind}.jsonl`;

export const factsOf = (name: string) => {
  const [, chronicle, time = "", kind] = NAME.exec(name) ?? [];
  return { name, chronicle, time, kind };
};

/** The name of the newest backup of any chronicle. */
export const latestOn = async (shelf: Shelf): Promise<string | undefined> =>
  (await shelf.list())
    .map(factsOf)
    .filter(({ chronicle, kind }) => chronicle !== undefined && (kind ?? ".part") === ".part")
    .sort((a, b) => a.time.localeCompare(b.time))
    .at(-1)?.name;

/** Of one chronicle's files, oldest first: the latest few, and the last whole one of each recent month and of each year. */
export const worthKeeping = (names: readonly string[]): string[] => {
  const all = names.map(factsOf);
  const wholes = all.filter(({ kind }) => kind === undefined);
  const lastOfEach = (digits: number) => [
    ...new Map(wholes.map((file) => [file.time.slice(0, digits), file])).values(),
  ];
  const latest = all.slice(-KEPT.latest);
  const base = latest[0]?.kind === undefined ? undefined : all.slice(0, -KEPT.latest).findLast(({ kind }) => !kind);
  const kept = new Set([...latest, base, ...lastOfEach(7).slice(-KEPT.months), ...lastOfEach(4)]);
  return all.filter((file) => kept.has(file)).map(({ name }) => name);
};

/** The latest whole archive, and its last event. */
export const Base = c.shape({ file: c.string, events: c.integer, position: c.string, hash: c.string });
export type Base = c.TypeOf<typeof Base>;

const pagesOf = ({ log }: Core, chronicle: string, after: Position | null = null) =>
  readPages(partOf(log, chronicleStream(chronicle)), after);

/** The events since a base. Null where a whole archive is called for. */
const eventsSince = async (core: Core, shelf: Shelf, chronicle: string, base: Base): Promise<LoggedEvent[] | null> => {
  const { log } = core;
  if (base.events < LARGE || !(await shelf.list()).includes(base.file)) return null;
  if ((await log.eventAt(base.position))?.hash !== base.hash) return null;
  const events: LoggedEvent[] = [];
  const ends = new Map<string, Link>();
  for await (const page of pagesOf(core, chronicle, base.position)) {
    if (events.push(...page) > Math.min(GROWTH * base.events, 10 * LARGE)) return null;
    for (const event of page) {
      const { stream, revision } = event;
      const end = ends.get(stream) ?? (revision > 0 ? (await log.readStream(stream, revision - 1, 1))[0] : undefined);
      if (!follows(event, end ?? { revision: -1, hash: null })) throw unreadable(event, "does not match its hash");
      ends.set(stream, event);
    }
  }
  return events;
};

export const isOfEarlierFormat = (event: StoredEvent): boolean => numberIn(event, "schema") < SCHEMA;

/** What an earlier version left can be archived at any time afterwards, up to the first entry that has had text erased. */
async function* earlierPages(core: Core, chronicle: string): AsyncGenerator<LoggedEvent[]> {
  for await (const page of pagesOf(core, chronicle)) {
    const end = page.findIndex((event) => !isOfEarlierFormat(event) || event.texts !== undefined);
    yield end < 0 ? page : page.slice(0, end);
    if (end >= 0) return;
  }
}

/** Writes one chronicle's next backup. With `upgraded`, also one that the earlier version can restore. */
export const shelve = async (
  { core }: Context,
  chronicle: string,
  base: Base | null,
  upgraded: boolean,
): Promise<{ file: string; base: Base }> => {
  const { shelf } = core;
  if (!shelf) throw new TypeError("This ledger keeps no backups.");
  await mustBeWhole(core, chronicle);
  if (upgraded)
    await shelf.write(nameFor(chronicle, `.before-format-${SCHEMA}`), (append) =>
      writeArchive(earlierPages(core, chronicle), append),
    );

  const since = base && (await eventsSince(core, shelf, chronicle, base));
  const file = nameFor(chronicle, since ? ".part" : "");
  if (base && since) {
    await shelf.write(file, async (append) => {
      const archive = new ArchiveWriter(append, { file: base.file, count: base.events });
      await archive.add(since);
      await archive.close();
    });
    return { file, base };
  }
  const { summary, last } = await shelf.write(file, (append) => writeArchive(pagesOf(core, chronicle), append));
  return { file, base: { file, events: summary.events, position: last?.position ?? "", hash: last?.hash ?? "" } };
};
