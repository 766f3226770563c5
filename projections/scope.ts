/** A chronicle, as one reader may see it. */
export interface Scope {
  readonly chronicle: string;
  readonly key: number;
  /** Without NPCs, a character who is one now is absent from every point in history. */
  readonly npcs: boolean;
}

/** A condition on `characters c`. */
export const visible = (scope: Scope): string => (scope.npcs ? "TRUE" : "NOT c.npc");

export interface Page<Row> {
  readonly rows: readonly Row[];
  /** The `cursor` for the next page, or null after the last. */
  readonly next: string | null;
}

/** Makes a page of rows that were read with one to spare. */
export const pageOf = <Row>(rows: readonly Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> => {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last === undefined ? null : cursorOf(last) };
};
