import { idOf } from "../../../domain/ids.ts";

/** One row of a file, numbered as an editor or a spreadsheet shows it. */
export interface Line {
  readonly line: number;
  /** Null stands for a formula that has no usable value. */
  readonly cells: readonly (string | null | undefined)[];
}

/** Where two headings of one column appear, the earlier in its list is taken. */
const HEADINGS = {
  character: ["character", "personaje", "character-name", "name", "nombre", "pj"],
  amount: ["amount", "cantidad", "levels", "niveles", "level", "nivel", "points", "puntos"],
  type: ["type", "tipo", "damage-type", "tipo-de-dano"],
  action: ["action", "accion"],
  session: ["session", "sesion"],
  date: ["date", "fecha"],
  source: ["source", "fuente", "origen"],
  attacker: ["attacker", "atacante"],
  purpose: ["purpose", "proposito", "reason", "motivo"],
  cost: ["cost", "coste", "costo"],
  note: ["note", "nota", "notes", "notas"],
} as const;
export type Column = keyof typeof HEADINGS;

const isColumn = (name: string): name is Column => name in HEADINGS;
const COLUMNS = Object.keys(HEADINGS).filter(isColumn);

/** A header has to be among this many rows that are not empty. */
export const HEADER_WITHIN = 50;

export interface Header {
  readonly line: number;
  readonly at: ReadonlyMap<Column, number>;
  /** The required columns that it lacks. */
  readonly missing: readonly Column[];
  readonly repeated: readonly string[];
  readonly ignored: readonly string[];
  readonly headings: readonly string[];
}

const headingOf = (cell: string | null | undefined): string =>
  cell && cell.length < 100 ? idOf(cell.replace(/\(.*\)|\[.*\]/, "")) : "";

export const headerOf = ({ line, cells }: Line): Header => {
  const headings = Array.from(cells, headingOf);
  const at = new Map<Column, number>();
  const repeated: string[] = [];
  for (const column of COLUMNS) {
    const heading = HEADINGS[column].find((known) => headings.includes(known));
    if (heading === undefined) continue;
    at.set(column, headings.indexOf(heading));
    if (headings.indexOf(heading) !== headings.lastIndexOf(heading)) repeated.push(heading);
  }
  const taken = new Set(at.values());
  return {
    line,
    at,
    missing: (["character", "amount", "type"] as const).filter((column) => !at.has(column)),
    repeated,
    ignored: cells.flatMap((cell, index) => (cell?.trim() && !taken.has(index) ? cell.trim() : [])),
    headings,
  };
};

export const isEmpty = ({ cells }: Line): boolean => cells.every((cell) => cell !== null && !cell?.trim());

/** Joined files and printed pages have the header again further down. */
export const repeats = ({ at, headings }: Header, { cells }: Line): boolean =>
  [...at.values()].every((index) => headingOf(cells[index]) === headings[index]);

/** The first full header among a file's first rows, or else the one that comes closest. */
export const findHeader = (lines: readonly Line[]): Header | undefined => {
  const headers = lines.map(headerOf).filter(({ at }) => at.size > 0);
  return headers.find(({ missing }) => missing.length === 0) ?? headers.sort((a, b) => b.at.size - a.at.size)[0];
};
