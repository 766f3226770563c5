import { signal } from "@preact/signals";
import type { ChronicleRow } from "../../projections/queries/chronicle-entries.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import type { Page } from "../../projections/scope.ts";
import type { Reader } from "../client/ledger.ts";
import { type Query, queryString } from "../state/route.ts";

const PAGE = 50;
/** After more new entries than this, as an import brings, only the latest are fetched, and the rest on request. */
const MOST_NEW = 200;

export type Listed = ReplayStep | ChronicleRow;

/** A part of the list, newest first. It stays the same object until one of its rows changes. `next` is a gap below it. */
export interface Part extends Page<Listed> {
  readonly key: number;
}

const placeOf = (character: string, entry: number): string => `${character}#${entry}`;

const topOf = (part: Part | undefined): number => part?.rows[0]?.seq ?? 0;

const changing = (part: Part, change: (row: Listed) => Listed): Part => {
  const rows = part.rows.map(change);
  return rows.every((row, at) => row === part.rows[at]) ? part : { ...part, rows };
};

/** The entries that a filter finds, newest first. Each is fetched once: older ones on request, new ones as they come. */
export const historyPages = (reader: Reader, filter: Query) => {
  const parts = signal<readonly Part[]>([]);
  let keys = 0;
  /** The `seq` up to which the chronicle has been read. */
  let reached: number | undefined;

  /** The characters' entries and the chronicle's own, in one list, newest first. */
  const read = async (query: Query): Promise<Page<Listed>> => {
    const { rows, chronicleEntries = [], next } = await reader.steps({ ...query, chronicleEntries: true });
    return { rows: [...rows, ...chronicleEntries].sort((a, b) => b.seq - a.seq), next };
  };

  /** A page that ends where the part `below` begins, if it gets that far. */
  const partAbove = async (below: Part | undefined, cursor?: string | null): Promise<Part> => {
    const page = await read({ ...filter, order: "desc", limit: PAGE, cursor });
    const rows = page.rows.filter(({ seq }) => seq > topOf(below));
    return { key: keys++, rows, next: rows.length < page.rows.length ? null : page.next };
  };

  /** Takes from rows that were read again what can have changed: whether they have been taken back. */
  const renew = ({ rows }: Page<Listed>): void => {
    const fresh = new Map(rows.map((row) => [row.seq, row]));
    const fateOf = (row: Listed) => ("character" in row ? row.revertedBy : row.undone);
    const renewed = (row: Listed, now = fresh.get(row.seq) ?? row) => (fateOf(now) === fateOf(row) ? row : now);
    parts.value = parts.peek().map((part) => changing(part, (row) => renewed(row)));
  };

  /** Puts the latest page on top. Any entry that lies in the gap may have taken back one that is listed. */
  const leap = async (): Promise<void> => {
    const [latest] = (await read({ order: "desc", limit: 1 })).rows;
    const listed = parts.peek();
    const top = await partAbove(listed[0]);
    if (top.rows.length > 0) parts.value = [top, ...parts.peek()];
    for (const part of listed) {
      renew(await read({ ...filter, order: "desc", limit: part.rows.length, cursor: topOf(part) + 1 }));
    }
    reached = latest?.seq ?? 0;
  };

  const strike = async (rows: readonly Listed[]): Promise<void> => {
    const reversals = new Map(
      rows.flatMap((row) =>
        "character" in row && row.reverts !== null ? [[placeOf(row.character, row.reverts), row.entry]] : [],
      ),
    );
    if (reversals.size === 0) return;
    const struck = (row: Listed): Listed => {
      const revertedBy = "character" in row ? reversals.get(placeOf(row.character, row.entry)) : undefined;
      return revertedBy === undefined ? row : { ...row, revertedBy };
    };
    parts.value = parts.peek().map((part) => changing(part, struck));
    // Only the ledger can tell whether all of a night's charges are taken back.
    if (parts.peek().some((part) => part.rows.some(({ type }) => type === "StartNight"))) {
      renew(await read({ command: "StartNight", order: "desc", limit: MOST_NEW }));
    }
  };

  const addNew = async (cursor: number): Promise<void> => {
    // An entry that the filter leaves out may take back one that is listed.
    const all = await read({ cursor, limit: MOST_NEW });
    const isFiltered = all.rows.length > 0 && queryString(filter) !== "";
    const found = isFiltered ? await read({ ...filter, cursor, limit: MOST_NEW }) : all;
    if (all.next !== null || found.next !== null) return leap();

    const [top, ...rest] = parts.peek();
    const rows = found.rows.filter(({ seq }) => seq > topOf(top));
    if (rows.length > 0) {
      parts.value =
        top && top.rows.length < PAGE
          ? [{ ...top, rows: [...rows, ...top.rows] }, ...rest]
          : [{ key: keys++, rows, next: null }, ...parts.peek()];
    }
    await strike(all.rows);
    reached = all.rows[0]?.seq ?? cursor;
  };

  return {
    parts,
    catchUp: (): Promise<void> => (reached === undefined ? leap() : addNew(reached)),
    /** Reads on into the gap below a part. */
    addOlder: async ({ key, next }: Part): Promise<void> => {
      const older = await partAbove(parts.peek()[parts.peek().findIndex((part) => part.key === key) + 1], next);
      parts.value = parts
        .peek()
        .flatMap((part) =>
          part.key === key && part.next === next
            ? [{ ...part, next: null }, ...(older.rows.length > 0 ? [older] : [])]
            : part,
        );
    },
  };
};
export type HistoryPages = ReturnType<typeof historyPages>;
