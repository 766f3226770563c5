/** A chronicle, as one reader may see it. */
export interface Scope {
  readonly chronicle: string;
  readonly key: number;
  /** Without NPCs, a character who is one now is absent from every point in history. */
  readonly npcs: boolean;
  /** While sheets are private: the ids of the only characters in whole sight. */
  readonly only?: readonly string[];
  /** The reader's name in the audit, if they are a player. */
  readonly player?: string;
}

export interface Page<Row> {
  readonly rows: readonly Row[];
  /** The `cursor` for the next page, or null after the last. */
  readonly next: string | null;
}

/** In bytes of JSON. A row can be large, since a sheet lists every open case. */
export const PAGE_BYTES = 4 * 2 ** 20;

const utf8 = new TextEncoder();

/** The first rows, as far as a count and a size allow, and never none. `more` says that one was left over. */
export const takeWithin = <Row>(all: Iterable<Row>, limit: number, bytes: number): { rows: Row[]; more: boolean } => {
  const rows: Row[] = [];
  let left = bytes;
  for (const row of all) {
    if (rows.length === limit) return { rows, more: true };
    left -= utf8.encode(JSON.stringify(row)).length + 1;
    if (left < 0 && rows.length > 0) return { rows, more: true };
    rows.push(row);
  }
  return { rows, more: false };
};

/** Makes a page of rows that are read with one to spare. It takes no more of them than it needs. */
export const pageOf = <Row>(all: Iterable<Row>, limit: number, cursorOf: (row: Row) => string): Page<Row> => {
  const { rows, more } = takeWithin(all, limit, PAGE_BYTES);
  const last = more ? rows.at(-1) : undefined;
  return { rows, next: last === undefined ? null : cursorOf(last) };
};
