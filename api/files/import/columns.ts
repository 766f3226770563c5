import { idOf } from "../../../domain/ids.ts";

/** One row of a file, numbered as an editor or a spreadsheet shows it. */
export interface Line {
  readonly line: number;
  /** Null stands for a formula that has no usable value. */
  readonly cells: readonly (string | null | undefined)[];
}

const NPC = ["npc", "pnj", "is-npc", "es-pnj"] as const;

// Where two headings of one column appear, the earlier in its list is taken.

const LOG = {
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
  npc: NPC,
} as const;

const ROSTER = {
  character: [...LOG.character, "nombre-del-personaje"],
  kind: ["kind", "clase", "criatura", "type", "tipo"],
  generation: ["generation", "generacion", "gen"],
  npc: NPC,
  blood: ["blood", "sangre", "blood-pool", "bloodpool", "reserva-de-sangre", "puntos-de-sangre"],
  bloodMax: ["blood-max", "max-blood", "sangre-maxima"],
  bloodPerTurn: ["blood-per-turn", "sangre-por-turno"],
  bloodReserve: ["blood-reserve", "sangre-reservada"],
  bashing: ["bashing", "contundente", "bashing-damage", "dano-contundente", "contundentes"],
  lethal: ["lethal", "letal", "lethal-damage", "dano-letal", "letales"],
  aggravated: ["aggravated", "agravado", "aggravated-damage", "dano-agravado", "agravados", "agg"],
  willpower: ["willpower", "fuerza-de-voluntad", "voluntad", "fdv", "wp"],
  willpowerMax: ["willpower-max", "max-willpower", "voluntad-maxima"],
  boxes: ["boxes", "casillas"],
  condition: ["condition", "condicion"],
  statuses: ["statuses", "estados"],
  ignoringPain: ["ignoring-pain", "ignora-el-dolor"],
  retired: ["retired", "retirado"],
} as const;

/** The ledger's own table of sheets, where `character` is the id. */
const EXPORTED = { ...ROSTER, character: ["name"], id: ["character"], openCases: ["open-cases"] } as const;

/** What that table also holds, and the importing ledger works out for itself. */
const DERIVED = ["seq", "chronicle", "entry", "level", "penalty", "effective-penalty"];

/** A table with any of these is meant as a log, whatever else it has. */
const OF_A_LOG_ALONE: readonly string[] = ["amount", "cantidad", ...LOG.action, ...LOG.session, ...LOG.attacker];

export type Column = keyof typeof LOG | keyof typeof EXPORTED;

const isColumn = (name: string): name is Column => name in LOG || name in EXPORTED;

/** A header has to be among this many rows that are not empty. */
export const HEADER_WITHIN = 50;

export interface Header {
  readonly of: "log" | "roster";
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

const headerOf = (of: Header["of"], { line, cells }: Line): Header => {
  const headings = Array.from(cells, headingOf);
  const exported = of === "roster" && ["chronicle", "character", "name"].every((each) => headings.includes(each));
  const at = new Map<Column, number>();
  const repeated: string[] = [];
  for (const [column, spellings] of Object.entries<readonly string[]>(
    of === "log" ? LOG : exported ? EXPORTED : ROSTER,
  )) {
    const heading = spellings.find((known) => headings.includes(known));
    if (heading === undefined || !isColumn(column)) continue;
    at.set(column, headings.indexOf(heading));
    if (headings.indexOf(heading) !== headings.lastIndexOf(heading)) repeated.push(heading);
  }
  const taken = new Set([...at.values(), ...(exported ? DERIVED.map((each) => headings.indexOf(each)) : [])]);
  const required: readonly Column[] = of === "log" ? ["character", "amount", "type"] : ["character"];
  return {
    of,
    line,
    at,
    missing: required.filter((column) => !at.has(column)),
    repeated,
    ignored: cells.flatMap((cell, index) => (cell?.trim() && !taken.has(index) ? cell.trim() : [])),
    headings,
  };
};

export const isEmpty = ({ cells }: Line): boolean => cells.every((cell) => cell !== null && !cell?.trim());

/** Joined files and printed pages have the header again further down. */
export const repeats = ({ at, headings }: Header, { cells }: Line): boolean =>
  [...at.values()].every((index) => headingOf(cells[index]) === headings[index]);

export const isWholeLog = ({ of, missing }: Header): boolean => of === "log" && missing.length === 0;

/** A log's header with a column missing is no roster, though it has a name: its owner is told what it lacks. */
const readHeader = (line: Line): Header => {
  const log = headerOf("log", line);
  if (isWholeLog(log) || log.headings.some((heading) => OF_A_LOG_ALONE.includes(heading))) return log;
  const roster = headerOf("roster", line);
  if (roster.missing.length > 0) return log;
  const rosterLike = [...roster.at].some(([column, index]) => column !== "character" && index !== log.at.get("type"));
  const namesAlone =
    roster.at.size === 1 && [...log.at.keys()].every((each) => each === "character" || each === "note");
  const named = roster.headings.some((heading) => heading === "name" || heading === "nombre");
  return rosterLike || (named && !log.at.has("amount")) || (namesAlone && roster.ignored.length === 0) ? roster : log;
};

/** The first whole header of a log among a file's first rows, or else the one that names the most columns. */
export const findHeader = (lines: readonly Line[]): Header | undefined => {
  const headers = lines.map(readHeader).filter(({ at }) => at.size > 0);
  return headers.find(isWholeLog) ?? headers.sort((a, b) => b.at.size - a.at.size)[0];
};
