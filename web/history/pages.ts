import { computed, signal } from "@preact/signals";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import type { Page } from "../../projections/scope.ts";
import type { Reader } from "../client/ledger.ts";
import { type Query, queryString } from "../state/route.ts";

const PAGE = 50;
/** After more new entries than this, as an import brings, the list starts again from the top. */
const MOST_NEW = 200;

const placeOf = (character: string, entry: number): string => `${character}#${entry}`;

/** The entries that a filter finds, newest first. Each is fetched once: older ones on request, new ones as they come. */
export const historyPages = (reader: Reader, filter: Query) => {
  const page = signal<Page<ReplayStep>>({ rows: [], next: null });
  const revertedBy = signal<ReadonlyMap<string, number>>(new Map());
  /** The `seq` up to which the chronicle has been read. */
  let reached: number | undefined;

  const start = async (): Promise<void> => {
    const [latest] = (await reader.audit({ order: "desc", limit: 1 })).rows;
    page.value = await reader.steps({ ...filter, order: "desc", limit: PAGE });
    reached = latest?.seq ?? 0;
  };

  const addNew = async (cursor: number): Promise<void> => {
    // An entry that the filter leaves out may take back one that is listed.
    const all = await reader.steps({ cursor, limit: MOST_NEW });
    const isFiltered = all.rows.length > 0 && queryString(filter) !== "";
    const found = isFiltered ? await reader.steps({ ...filter, cursor, limit: MOST_NEW }) : all;
    if (all.next !== null || found.next !== null) return start();

    const reverted = all.rows.flatMap(({ character, reverts, entry }) =>
      reverts === null ? [] : [[placeOf(character, reverts), entry] as const],
    );
    const { rows, next } = page.peek();
    const added = found.rows.filter(({ seq }) => seq > (rows[0]?.seq ?? 0));
    revertedBy.value = new Map([...revertedBy.peek(), ...reverted]);
    page.value = { rows: [...added.toReversed(), ...rows], next };
    reached = all.rows.at(-1)?.seq ?? cursor;
  };

  return {
    rows: computed(() =>
      page.value.rows.map((row) => {
        const entry = revertedBy.value.get(placeOf(row.character, row.entry));
        return entry === undefined ? row : { ...row, revertedBy: entry };
      }),
    ),
    hasOlder: computed(() => page.value.next !== null),
    catchUp: (): Promise<void> => (reached === undefined ? start() : addNew(reached)),
    addOlder: async (): Promise<void> => {
      const cursor = page.peek().next;
      const older = await reader.steps({ ...filter, order: "desc", limit: PAGE, cursor });
      const { rows, next } = page.peek();
      if (next === cursor) page.value = { rows: [...rows, ...older.rows], next: older.next };
    },
  };
};
