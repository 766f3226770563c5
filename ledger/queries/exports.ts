import { between, shape, type TypeOf } from "../../domain/codec.ts";
import { rewindsOf } from "../../projections/engine/rewinds.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { isSightChangedSince, mendedSince } from "../../projections/queries/changes.ts";
import { columnsOf, exportRows, ExportTable, type FlatRow } from "../../projections/queries/exports.ts";
import { seqAhead } from "../../projections/queries/points.ts";
import { breathe } from "../../store/timers.ts";
import type { Scope } from "../../projections/scope.ts";
import { say } from "../../wording/ledger.ts";
import { decoded, failingIn, Halt } from "../failure.ts";
import { offload } from "../offload.ts";
import { type Context, scopeOf, within } from "./scope.ts";

const ENTRIES_A_PAGE = 500;

/** A cursor is a `seq`, plus this much for each time that the log had been put back when it was given. */
const A_REWIND = 10_000_000_000;

export const exportFields = { cursor: between(0, Number.MAX_SAFE_INTEGER) };
const ExportOptions = shape({}, exportFields);
export type ExportOptions = TypeOf<typeof ExportOptions>;

/** A table on its way out, a page of rows at a time. */
export interface Rows {
  readonly columns: readonly string[];
  readonly pages: AsyncIterable<readonly FlatRow[]> | Iterable<readonly FlatRow[]>;
}

export interface Export extends Rows {
  /** Where the next export starts, if it is to bring only what is new. */
  readonly cursor: number;
}

/** Rows of `history` that were given up to a `seq` add up with the later ones only if no mend since has changed them. */
const mustStillAddUp = (db: Db, scope: Scope, table: ExportTable, seq: number): void => {
  if (table === "history" && mendedSince(db, scope, seq).some(({ first }) => first <= seq))
    throw new Halt("conflict", say.mendedSince);
};

/** A sheet's or a session's row moves on with each change, so those are read here, in one go. */
export const exportStart = ({ core, caller }: Context, chronicle: string, table: ExportTable, after: number) =>
  core.views.read((db, { seq }) => {
    const scope = scopeOf(db, caller, chronicle);
    mustStillAddUp(db, scope, table, after);
    if (after > 0 && isSightChangedSince(db, scope, after)) throw new Halt("conflict", say.sightChangedSince);
    const moving = table === "sheets" || table === "sessions";
    return { columns: columnsOf(db, table), end: seq, snapshot: moving && exportRows(db, scope, table, after, seq) };
  });

export const exportPage = (context: Context, chronicle: string, table: ExportTable, after: number, end: number) =>
  within(context, chronicle, (db, scope) => {
    mustStillAddUp(db, scope, table, end);
    const through = Math.min(end, seqAhead(db, scope, after, ENTRIES_A_PAGE) ?? end);
    return { through, rows: exportRows(db, scope, table, after, through) };
  });

/** The rows of one SQL view, from a cursor up to where the log ends now. */
export const exportTable = async (
  context: Context,
  chronicle: string,
  table: ExportTable,
  input: unknown = {},
): Promise<Export> => {
  decoded(shape({ table: ExportTable }), { table });
  const { cursor = 0 } = decoded(ExportOptions, input);
  const [start, known] = [cursor % A_REWIND, Math.floor(cursor / A_REWIND)];
  const { columns, end, snapshot } = await offload(context, exportStart, chronicle, table, start);
  const rewinds = await rewindsOf(context.core.folder);
  if (start > end || known > rewinds.length || rewinds.slice(known).some(({ kept }) => kept < start))
    throw new Halt("conflict", say.putBackSince);

  async function* pages(): AsyncGenerator<FlatRow[]> {
    for (let after = start; after < end;) {
      await breathe();
      const page = await offload(context, exportPage, chronicle, table, after, end).catch(failingIn(context.lang));
      yield page.rows;
      after = page.through;
    }
  }

  return { columns, cursor: rewinds.length * A_REWIND + end, pages: snapshot ? [snapshot] : pages() };
};
