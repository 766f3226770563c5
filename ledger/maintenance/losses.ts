import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import {
  copiesIn,
  type Copy,
  type Gap,
  endsLackedIn,
  IN_GAP,
  keepIfLost,
  resolveCopy,
} from "../../projections/engine/lost.ts";
import { type Db, parsed } from "../../projections/engine/sql.ts";
import type { FlatRow } from "../../projections/queries/exports.ts";
import { ownerOf } from "../../store/streams.ts";
import { lossText } from "../../wording/losses.ts";
import type { Lang } from "../../wording/text.ts";
import { mustBeOwner } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { decoded } from "../failure.ts";
import type { Rows } from "../queries/exports.ts";
import type { Context } from "../queries/scope.ts";
import { copiesToRead, enteredFrom, gapsOf, isEndMark, type LostRow, rowsIn, summaryOf } from "./lost/rows.ts";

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

const missingIn = (db: Db, gaps: readonly Gap[], entered: string): Missing[] => {
  const tally = db.prepare<[Gap & { entered: string }], Omit<Missing, "chronicle">>(
    `SELECT count(*) AS entries, max(recorded_at) AS lastAt FROM journal WHERE ${IN_GAP}
     AND seq NOT IN (SELECT value FROM json_each(:entered))`,
  );
  const byChronicle = new Map<string, Missing>();
  for (const gap of gaps) {
    const chronicle = ownerOf(gap.stream)?.chronicle ?? "";
    const { entries = 0, lastAt = "" } = tally.get({ ...gap, entered }) ?? {};
    if (entries === 0) continue;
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
    const chronicles = missingIn(db, await endsLackedIn(db, log), await enteredFrom(folder, copy));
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
export const acceptLosses = async ({ core, caller, lang }: Context): Promise<Loss[]> => {
  mustBeOwner(caller);
  // Views that still held the entries would tell of the same loss again.
  await core.views.catchUp();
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

const rowOf = (lost: LostRow, copy: string, lang: Lang): FlatRow => {
  const { chronicle, character, entry, session, actor, occurred_at, recorded_at } = lost;
  const address = { chronicle, character: character ?? undefined, occurredAt: occurred_at };
  const command = JSON.stringify({ ...parsed(c.anyObject, lost.command), ...address });
  const summary = summaryOf(lost)[lang];
  return { chronicle, character, entry, session, actor, occurred_at, recorded_at, summary, command, copy };
};

export const OfChronicle = c.shape({}, { chronicle: Name });
export type OfChronicle = c.TypeOf<typeof OfChronicle>;

export const chronicleIn = (options: unknown): string | undefined => {
  const { chronicle } = decoded(OfChronicle, options);
  return chronicle === undefined ? undefined : idOf(chronicle);
};

/** The entries that are still lost, each once and in their order: those of the losses yet to be seen to, or else of the latest. */
export const lostEntries = async ({ core, caller, lang }: Context, options: unknown = {}): Promise<Rows> => {
  const { folder, log } = core;
  mustBeOwner(caller);
  const only = chronicleIn(options);
  await findLosses(core);
  async function* pages(): AsyncGenerator<FlatRow[]> {
    const listed = new Set<string>();
    for (const copy of await copiesToRead(folder)) {
      const entered = new Set(parsed(c.list(c.integer), await enteredFrom(folder, copy)));
      const [db, page]: [Db, FlatRow[]] = [folder.snapshot(copy.name), []];
      try {
        for (const row of rowsIn(db, await gapsOf(db, log, only))) {
          if (row.events === "[]" || isEndMark(row) || entered.has(row.seq) || listed.has(row.hash)) continue;
          listed.add(row.hash);
          if (page.push(rowOf(row, folder.pathOf(copy.name), lang)) === ROWS_A_PAGE) yield page.splice(0);
        }
        yield page;
      } finally {
        db.close();
      }
    }
  }
  return { columns: COLUMNS, pages: pages() };
};
