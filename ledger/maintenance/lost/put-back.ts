import * as c from "../../../domain/codec.ts";
import type { Copy, Gap } from "../../../projections/engine/lost.ts";
import { type Db, parsed } from "../../../projections/engine/sql.ts";
import { listChronicles } from "../../../projections/chronicles.ts";
import { ownerOf } from "../../../store/streams.ts";
import { otherStore, stillLost } from "../../../wording/losses.ts";
import { mustBeOwner } from "../../access/caller.ts";
import { finishErasures } from "../../erasure/finish.ts";
import { Halt, LedgerError } from "../../failure.ts";
import type { Context } from "../../queries/scope.ts";
import { chronicleIn, findLosses } from "../losses.ts";
import { actionsOf, Reentry } from "./as-new.ts";
import { putBackAsTheyWere } from "./own-hashes.ts";
import { copiesToRead, enteredFrom, gapsOf, noteEntered, rowsIn, summaryOf } from "./rows.ts";

export const PutBack = c.named(
  "PutBack",
  c.shape({
    /** How many entries are back with their own hashes, and how many as new entries. */
    asTheyWere: c.integer,
    asNew: c.integer,
    /** Those that the rules refuse now. They stay lost. */
    refused: c.list(c.shape({ chronicle: c.string, detail: c.string })),
  }),
);
export type PutBack = c.TypeOf<typeof PutBack>;

const sum = (a: PutBack, b: Partial<PutBack>): PutBack => ({
  asTheyWere: a.asTheyWere + (b.asTheyWere ?? 0),
  asNew: a.asNew + (b.asNew ?? 0),
  refused: [...a.refused, ...(b.refused ?? [])],
});

const enterAgain = async (context: Context, db: Db, copy: Copy, gaps: readonly Gap[]): Promise<Partial<PutBack>> => {
  const { folder } = context.core;
  const earlier = new Set(parsed(c.list(c.integer), await enteredFrom(folder, copy)));
  const actions = actionsOf(rowsIn(db, gaps));
  const reentry = new Reentry(context, db, actions);
  const [entered, refused]: [number[], PutBack["refused"][number][]] = [[], []];
  let asNew = 0;
  // One that is back already is answered as a retry, which tells the numbers that its entries have now.
  for (const action of actions) {
    const { first, steps } = action;
    const rows = [...new Set([first, ...steps])].filter(({ events, seq }) => events !== "[]" && !earlier.has(seq));
    const answer = await reentry.send(action);
    if (answer?.ok !== false) {
      for (const { seq } of rows) entered.push(seq);
      if (answer) asNew += rows.length;
    } else if (answer.code === "unavailable" || answer.code === "outcome-unknown") {
      throw new LedgerError(answer.code, answer.detail);
    } else if (rows[0]) {
      const { chronicle, character, entry } = rows[0];
      const detail = stillLost(`${character ?? chronicle}#${entry}`, summaryOf(rows[0]), answer.detail)[context.lang];
      refused.push({ chronicle, detail });
    }
  }
  if (entered.length > 0) await noteEntered(folder, copy, entered);
  return { asNew, refused };
};

const byChronicle = (gaps: readonly Gap[]): Map<string, Gap[]> => {
  const grouped = new Map<string, Gap[]>();
  for (const gap of gaps) {
    const chronicle = ownerOf(gap.stream)?.chronicle ?? "";
    if (grouped.get(chronicle)?.push(gap) === undefined) grouped.set(chronicle, [gap]);
  }
  return grouped;
};

/** Puts lost entries back: as they were where nothing was written since, and otherwise as new ones. Run again, it repeats none. */
export const restoreLost = async (context: Context, input: unknown = {}): Promise<PutBack> => {
  const { core } = context;
  mustBeOwner(context.caller);
  const only = chronicleIn(input);
  await findLosses(core);
  // Views that still ended at a lost entry would take the log for their own once that entry is back.
  await core.views.catchUp();
  let done: PutBack = { asTheyWere: 0, asNew: 0, refused: [] };
  for (const copy of await copiesToRead(core.folder)) {
    // Nothing is lost where a flag was forgotten, and a second log would only part from the first.
    if (copy.store !== null && copy.store !== core.log.name && core.log.name === "SQLite")
      throw new Halt("not-allowed", otherStore(copy.store));
    const db = core.folder.snapshot(copy.name);
    try {
      const stillLacked = async () => byChronicle(await gapsOf(db, core.log, only));
      done = sum(done, { asTheyWere: await putBackAsTheyWere(db, core.log, await stillLacked()) });
      for (const gaps of (await stillLacked()).values()) done = sum(done, await enterAgain(context, db, copy, gaps));
    } finally {
      db.close();
    }
  }
  for (const { chronicle } of await core.views.read(listChronicles)) await finishErasures(core, chronicle);
  await findLosses(core);
  return done;
};
