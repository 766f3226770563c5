import * as c from "../../domain/codec.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import {
  copiesIn,
  type Copy,
  type Gap,
  gapsIn,
  IN_GAP,
  keepIfLost,
  resolveCopy,
} from "../../projections/engine/lost.ts";
import { type Db, parsed } from "../../projections/engine/sql.ts";
import type { FlatRow } from "../../projections/queries/exports.ts";
import { ownerOf } from "../../store/streams.ts";
import { chronicleEntryText, entryText } from "../../wording/entries.ts";
import { lossText } from "../../wording/losses.ts";
import type { Lang } from "../../wording/text.ts";
import { mustBeOwner } from "../access/caller.ts";
import type { Core } from "../core.ts";
import type { Rows } from "../queries/exports.ts";
import type { Context } from "../queries/scope.ts";

const Missing = c.shape({ chronicle: c.string, entries: c.integer, lastAt: c.string });
type Missing = c.TypeOf<typeof Missing>;

const lossFields = {
  /** The file that still holds the entries. */
  copy: c.string,
  chronicles: c.list(Missing),
  /** The store that the data folder was used with then, if that is another than now. */
  lastStore: c.nullable(c.string),
};

/** Entries that the log once held, and no longer does. */
export const Loss = c.named("Loss", c.shape({ ...lossFields, detail: c.string }));
export type Loss = c.TypeOf<typeof Loss>;
export type Found = Omit<Loss, "detail">;

const missingIn = (db: Db, gaps: readonly Gap[]): Missing[] => {
  const tally = db.prepare<[Gap], Omit<Missing, "chronicle">>(
    `SELECT count(*) AS entries, max(recorded_at) AS lastAt FROM journal WHERE ${IN_GAP}`,
  );
  const byChronicle = new Map<string, Missing>();
  for (const gap of gaps) {
    const chronicle = ownerOf(gap.stream)?.chronicle ?? "";
    const { entries = 0, lastAt = "" } = tally.get(gap) ?? {};
    const sum = byChronicle.get(chronicle) ?? { entries: 0, lastAt };
    byChronicle.set(chronicle, {
      chronicle,
      entries: sum.entries + entries,
      lastAt: lastAt > sum.lastAt ? lastAt : sum.lastAt,
    });
  }
  return [...byChronicle.values()];
};

const lossIn = async ({ log, folder }: Core, copy: Copy): Promise<Found[]> => {
  const db = folder.snapshot(copy.name);
  try {
    const chronicles = missingIn(db, await gapsIn(db, log));
    if (chronicles.length === 0) await resolveCopy(folder, copy);
    return chronicles.length === 0
      ? []
      : [{ copy: folder.pathOf(copy.name), chronicles, lastStore: copy.store === log.name ? null : copy.store }];
  } finally {
    db.close();
  }
};

const unresolved = async ({ folder }: Core): Promise<Copy[]> =>
  (await copiesIn(folder)).filter(({ resolved }) => !resolved);

/** The losses that the owner has yet to see to. One ends by itself once the log holds its entries again. */
export const findLosses = async (core: Core): Promise<Found[]> => {
  await core.answered?.check();
  // Views in use look for a loss whenever they catch up. Any others are only compared, which may spare a rebuild.
  await (core.views.seq > 0 ? core.views.catchUp() : keepIfLost(core.folder, core.log));
  const found: Found[] = [];
  for (const copy of await unresolved(core)) found.push(...(await lossIn(core, copy)));
  return found;
};

const worded = (found: readonly Found[], lang: Lang, accepted: boolean): Loss[] =>
  found.map((loss) => ({ ...loss, detail: lossText(loss, accepted)[lang] }));

export const losses = async ({ core, caller, lang }: Context): Promise<Loss[]> => {
  mustBeOwner(caller);
  return worded(await findLosses(core), lang, false);
};

/** Ends the warnings, and leaves the copies in place. */
export const acceptLosses = async ({ core, lang }: Context): Promise<Loss[]> => {
  const found = await findLosses(core);
  for (const copy of await unresolved(core)) await resolveCopy(core.folder, copy);
  return worded(found, lang, true);
};

const COLUMNS = [
  "chronicle",
  "character",
  "entry",
  "session",
  "actor",
  "occurred_at",
  "recorded_at",
  "summary",
  "command",
  "copy",
];
const ROWS_A_PAGE = 500;

interface Stored extends Record<"name" | "actor" | "occurred_at" | "recorded_at" | "command" | "events", string> {
  seq: number;
  entry: number;
  session: number | null;
}

const rowOf = ({ seq, name, events, ...stored }: Stored, copy: string, lang: Lang): FlatRow => {
  const { chronicle = "", character = null } = ownerOf(name) ?? {};
  const summary =
    character === null
      ? chronicleEntryText(parsed(c.list(ChronicleEvent), events))
      : entryText(parsed(c.list(CharacterEvent), events));
  const command = {
    ...parsed(c.anyObject, stored.command),
    chronicle,
    character: character ?? undefined,
    occurredAt: stored.occurred_at,
  };
  const row: FlatRow = {
    ...stored,
    chronicle,
    character,
    summary: summary[lang],
    command: JSON.stringify(command),
    copy,
  };
  return Object.fromEntries(COLUMNS.map((column) => [column, row[column] ?? null]));
};

async function* pagesOf({ core, lang }: Context, name: string): AsyncGenerator<FlatRow[]> {
  const [db, file] = [core.folder.snapshot(name), core.folder.pathOf(name)];
  try {
    const inGap = db.prepare<[Gap], number>(`SELECT seq FROM journal WHERE ${IN_GAP}`).pluck();
    const seqs = Float64Array.from((await gapsIn(db, core.log)).flatMap((gap) => inGap.all(gap))).sort();
    const rows = db.prepare<[string], Stored>(`
      SELECT j.seq, s.name, j.entry, j.session, j.actor, j.occurred_at, j.recorded_at, j.command, j.events
      FROM journal j JOIN streams s ON s.key = j.stream WHERE j.seq IN (SELECT value FROM json_each(?)) ORDER BY j.seq`);
    for (let start = 0; start < seqs.length; start += ROWS_A_PAGE) {
      yield rows
        .all(JSON.stringify([...seqs.subarray(start, start + ROWS_A_PAGE)]))
        .map((row) => rowOf(row, file, lang));
    }
  } finally {
    db.close();
  }
}

/** Every entry that a copy holds and the log does not, in their order, whether or not the loss was accepted. */
export const lostEntries = async (context: Context): Promise<Rows> => {
  const { core } = context;
  mustBeOwner(context.caller);
  await core.answered?.check();
  await keepIfLost(core.folder, core.log);
  async function* pages(): AsyncGenerator<FlatRow[]> {
    for (const { name } of await copiesIn(core.folder)) yield* pagesOf(context, name);
  }
  return { columns: COLUMNS, pages: pages() };
};
