import { computed, signal } from "@preact/signals";
import type { ChronicleRow } from "../../projections/queries/chronicle-entries.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import type { Page } from "../../projections/scope.ts";
import type { Reader } from "../client/ledger.ts";
import { type Query, queryString } from "../state/route.ts";

const PAGE = 50;
/** After more new entries than this, as an import brings, the list starts again from the top. */
const MOST_NEW = 200;

export type Listed = ReplayStep | ChronicleRow;

const placeOf = (character: string, entry: number): string => `${character}#${entry}`;

/** The entries that a filter finds, newest first. Each is fetched once: older ones on request, new ones as they come. */
export const historyPages = (reader: Reader, filter: Query) => {
  const page = signal<Page<Listed>>({ rows: [], next: null });
  const revertedBy = signal<ReadonlyMap<string, number>>(new Map());
  const nights = signal<ReadonlyMap<number, Listed>>(new Map());
  /** The `seq` up to which the chronicle has been read. */
  let reached: number | undefined;

  /** The characters' entries and the chronicle's own, in one list, newest first. */
  const read = async (query: Query): Promise<Page<Listed>> => {
    const { rows, chronicleEntries = [], next } = await reader.steps({ ...query, chronicleEntries: true });
    return { rows: [...rows, ...chronicleEntries].sort((a, b) => b.seq - a.seq), next };
  };

  /** Only the ledger can tell whether all of a night's charges are taken back, so it is asked for the nights again. */
  const readNights = async (): Promise<void> => {
    const { rows } = await read({ command: "StartNight", order: "desc", limit: MOST_NEW });
    nights.value = new Map(rows.map((row) => [row.seq, row]));
  };

  const start = async (): Promise<void> => {
    const [latest] = (await read({ order: "desc", limit: 1 })).rows;
    page.value = await read({ ...filter, order: "desc", limit: PAGE });
    reached = latest?.seq ?? 0;
  };

  const addNew = async (cursor: number): Promise<void> => {
    // An entry that the filter leaves out may take back one that is listed.
    const all = await read({ cursor, limit: MOST_NEW });
    const isFiltered = all.rows.length > 0 && queryString(filter) !== "";
    const found = isFiltered ? await read({ ...filter, cursor, limit: MOST_NEW }) : all;
    if (all.next !== null || found.next !== null) return start();

    const steps = all.rows.filter((row) => "character" in row);
    const reverted = steps.flatMap(({ character, reverts, entry }) =>
      reverts === null ? [] : [[placeOf(character, reverts), entry] as const],
    );
    if (reverted.length > 0 && page.peek().rows.some(({ type }) => type === "StartNight")) await readNights();
    const { rows, next } = page.peek();
    const added = found.rows.filter(({ seq }) => seq > (rows[0]?.seq ?? 0));
    revertedBy.value = new Map([...revertedBy.peek(), ...reverted]);
    page.value = { rows: [...added, ...rows], next };
    reached = all.rows[0]?.seq ?? cursor;
  };

  return {
    rows: computed(() =>
      page.value.rows.map((row) => {
        if (!("character" in row)) return nights.value.get(row.seq) ?? row;
        const entry = revertedBy.value.get(placeOf(row.character, row.entry));
        return entry === undefined ? row : { ...row, revertedBy: entry };
      }),
    ),
    hasOlder: computed(() => page.value.next !== null),
    catchUp: (): Promise<void> => (reached === undefined ? start() : addNew(reached)),
    addOlder: async (): Promise<void> => {
      const cursor = page.peek().next;
      const older = await read({ ...filter, order: "desc", limit: PAGE, cursor });
      const { rows, next } = page.peek();
      if (next === cursor) page.value = { rows: [...rows, ...older.rows], next: older.next };
    },
  };
};
