import type pg from "pg";
import type { Db } from "../../../projections/engine/sql.ts";
import { readCheckpoint, VERSIONS } from "../../../projections/engine/views.ts";
import { openActions } from "../../../projections/queries/actions.ts";
import {
  chroniclesChanged,
  isNamedSince,
  isRecastSince,
  mendedSince,
  revertedSince,
  sessionsChanged,
} from "../../../projections/queries/changes.ts";
import { lastBookmark } from "../../../projections/queries/ended-actions.ts";
import { roster } from "../../../projections/queries/roster.ts";
import { seqOf } from "../../../projections/queries/points.ts";
import type { Scope } from "../../../projections/scope.ts";
import { sha256 } from "../../../store/hash.ts";
import { dashboards } from "../../../wording/dashboards.ts";
import { mustNotBeRestoring } from "../../core.ts";
import { Halt } from "../../failure.ts";
import type { Context } from "../../queries/scope.ts";
import { withSnapshot } from "../../queries/snapshot.ts";
import { checkpointOf, seqOfCheckpoint } from "../../subscriptions/checkpoint.ts";
import { mustHaveLostNothing } from "../../subscriptions/subscribe.ts";
import type { Reached, StopFlag, Target } from "./job.ts";
import { copyInto, inTransaction } from "./postgres.ts";
import { finishBuild, isWhole, saveState, startBuild, type State, storedIn, takeTurn } from "./schema.ts";
import { type Change, type Table, tablesOf } from "./tables.ts";

/** Raise it when the mirror would make other tables or rows from the same views. */
const VERSION = 2;

/** After an erasure the tables are built anew, since a deleted row would stay in their files. */
const layoutOf = (tables: readonly Table[], npcs: boolean, erasures = 0): string =>
  sha256(JSON.stringify([VERSION, VERSIONS, npcs, erasures, tables.map(({ name, columns }) => [name, columns])]));

const changeIn = (db: Db, scope: Scope, after: number): Change => {
  mustNotBeRestoring(db, scope.chronicle);
  const everyone = roster(db, scope);
  if (after === 0 || isRecastSince(db, scope, after) || isNamedSince(db, scope, after)) {
    return { scope, after: 0, reverted: [], mended: [], members: everyone, sessions: sessionsChanged(db, scope, 0) };
  }
  const members = everyone.filter((member) => (seqOf(db, member, member.entry) ?? 0) > after);
  return {
    scope,
    after,
    reverted: revertedSince(db, scope, after),
    mended: mendedSince(db, scope, after),
    members,
    sessions: sessionsChanged(db, scope, after),
  };
};

const deleteStale = async (client: pg.Client, stored: string, table: Table, change: Change): Promise<void> => {
  const filters = Object.entries((change.after > 0 && table.stale?.(change)) || {});
  if (filters.some(([, values]) => values.length === 0)) return;
  const conditions = filters.map(([expression], nth) => `AND ${expression} = ANY($${nth + 2})`);
  if (change.after > 0 && table.staleAfter) conditions.push(`AND seq > ${table.staleAfter(change)}`);
  const values = [change.scope.chronicle, ...filters.map(([, values]) => values)];
  await client.query(`DELETE FROM ${stored} WHERE chronicle = $1 ${conditions.join(" ")}`, values);
};

function* pagesOf(table: Table, changes: readonly Change[]) {
  for (const change of changes) yield* table.pages(change);
}

/** Brings a build up from the `seq` that it holds, or fills a new one. */
const write = async (
  client: pg.Client,
  db: Db,
  tables: readonly Table[],
  npcs: boolean,
  held?: Reached,
): Promise<string> => {
  const after = held?.seq ?? 0;
  const changes = chroniclesChanged(db, after, npcs).map((scope) => changeIn(db, scope, after));
  const build = held?.build ?? (await startBuild(client, tables));
  for (const table of tables) {
    const stored = storedIn(build)(table.name);
    if (held) for (const change of changes) await deleteStale(client, stored, table, change);
    await copyInto(client, stored, pagesOf(table, changes), !held);
  }
  if (!held) await finishBuild(client, build, tables);
  return build;
};

/** Two mirrors that disagree would rebuild in turn for ever, so the one that was there first gives way. */
const mustBeFreeToRebuild = async (context: Context, state: State | undefined, { build }: Target): Promise<void> => {
  if (!state) return;
  if (build !== undefined && build !== state.build) throw new Halt("conflict", dashboards.takenOver);
  await mustHaveLostNothing(context);
};

/**
 * Makes the mirror equal to one state of the views, with rows and checkpoint in one transaction. Null if an action was
 * open in that state: a reader is never shown half of one.
 */
export const pass = (context: Context, target: Target, stop: StopFlag): Promise<Reached | null> =>
  inTransaction(target.url, stop, async (client) => {
    // The turn comes first, so that these views are no older than those that another mirror has just copied.
    const { state, relations } = await takeTurn(client);
    return withSnapshot(context.core, async (db) => {
      if (openActions(db).length > 0) return null;
      const [tables, last] = [tablesOf(db), lastBookmark(db)];
      const layout = layoutOf(tables, target.npcs, readCheckpoint(db)?.erasures);
      const fits = state?.layout === layout && isWhole(relations, state.build, tables);
      const seq = fits ? seqOfCheckpoint(db, state.checkpoint) : undefined;
      const held = state && seq !== undefined ? { build: state.build, seq } : undefined;
      if (held?.seq === (last?.seq ?? 0)) return held;
      if (!held) await mustBeFreeToRebuild(context, state, target);
      const build = await write(client, db, tables, target.npcs, held);
      await saveState(client, { build, layout, checkpoint: checkpointOf(last) });
      return { build, seq: last?.seq ?? 0 };
    });
  });
