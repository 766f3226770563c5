import { gistOf, headingOf, seemsVital, withoutBrackets } from "./headings.ts";

/** One row of a file, numbered as an editor or a spreadsheet shows it. */
export interface Line {
  readonly line: number;
  /** Null stands for a formula that has no usable value. */
  readonly cells: readonly (string | null | undefined)[];
  /** In a workbook, the merged cells that reach down into this row. `from` is the line on which each starts. */
  readonly merged?: readonly {
    readonly index: number;
    readonly from: number;
    readonly cell: string | null | undefined;
  }[];
}

const NPC = ["npc", "pnj", "is-npc", "es-pnj", "pc-npc", "pj-pnj", "non-player-character"] as const;
const PC = ["pc", "is-pc", "es-pj", "pj", "player-character", "personaje-jugador"] as const;

// Where two headings of one column appear, the earlier in its list is taken.

const LOG = {
  character: [
    "character",
    "personaje",
    "character-name",
    "name",
    "nombre",
    "pj",
    "pc",
    "who",
    "target",
    "victim",
    "objetivo",
    "victima",
  ],
  amount: [
    "amount",
    "cantidad",
    "levels",
    "niveles",
    "level",
    "nivel",
    "points",
    "puntos",
    "quantity",
    "qty",
    "damage",
    "dmg",
    "dano",
  ],
  type: ["type", "tipo", "damage-type", "tipo-de-dano"],
  action: ["action", "accion", "event", "evento"],
  session: ["session", "sesion", "session-number"],
  date: ["date", "fecha", "timestamp"],
  source: ["source", "fuente", "origen"],
  attacker: ["attacker", "atacante"],
  purpose: ["purpose", "proposito", "reason", "motivo"],
  cost: ["cost", "coste", "costo"],
  note: ["note", "nota", "notes", "notas"],
  secret: ["secret", "secreto", "secrets", "secretos", "secret-note", "nota-secreta"],
  npc: NPC,
  pc: PC,
} as const;

const ROSTER = {
  character: [...LOG.character, "nombre-del-personaje"],
  kind: ["kind", "clase", "criatura", "creature", "splat", "species", "type", "tipo"],
  generation: ["generation", "generacion", "gen"],
  npc: NPC,
  pc: PC,
  blood: ["blood", "sangre", "blood-pool", "bloodpool", "reserva-de-sangre", "puntos-de-sangre"],
  bloodMax: ["blood-max", "max-blood", "sangre-maxima", "reserva-de-sangre-maxima"],
  bloodPerTurn: ["blood-per-turn", "sangre-por-turno"],
  bloodReserve: ["blood-reserve", "sangre-reservada"],
  bashing: ["bashing", "contundente", "bashing-damage", "dano-contundente", "contundentes"],
  lethal: ["lethal", "letal", "lethal-damage", "dano-letal", "letales"],
  aggravated: ["aggravated", "agravado", "aggravated-damage", "dano-agravado", "agravados", "agg", "aggr", "aggro"],
  willpower: ["willpower", "fuerza-de-voluntad", "voluntad", "fdv", "wp"],
  willpowerMax: ["willpower-max", "max-willpower", "voluntad-maxima", "fuerza-de-voluntad-maxima"],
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

/** A column that is not read. A `vital` one seems to hold damage, blood or who is an NPC. */
interface Unread {
  readonly index: number;
  readonly heading: string;
  readonly vital: boolean;
}

export interface Header {
  readonly of: "log" | "roster";
  readonly line: number;
  readonly at: ReadonlyMap<Column, number>;
  /** The required columns that it lacks. */
  readonly missing: readonly Column[];
  readonly repeated: readonly string[];
  readonly unread: readonly Unread[];
  readonly headings: readonly string[];
}

/** What the user says that some headings mean. Null leaves a column out. */
export type Meanings = ReadonlyMap<string, Column | null>;

const IGNORE = "ignore";

export const columnsOf = (of: Header["of"]): Column[] => Object.keys(of === "log" ? LOG : ROSTER).filter(isColumn);

/** From `Wounds=lethal,Hit points=ignore`. Gives the pair that it cannot read instead. */
export const meaningsIn = (given = ""): Meanings | string => {
  const meanings = new Map<string, Column | null>();
  const known = [...columnsOf("roster"), ...columnsOf("log")];
  for (const pair of given.split(",").filter((each) => each.trim())) {
    const [heading = "", meant] = pair.split("=").map(headingOf);
    const column = meant === IGNORE ? null : known.find((each) => headingOf(each) === meant);
    if (column === undefined) return pair.trim();
    meanings.set(heading, column);
  }
  return meanings;
};

/** Of these, words in brackets may tell what the figure is. Of any other they are a hint to whoever fills it in. */
const FIGURES: readonly Column[] = ["blood", "willpower", "bashing", "lethal", "aggravated"];

const SPELLINGS = [LOG, ROSTER, EXPORTED].flatMap((columns) => Object.values<readonly string[]>(columns).flat());
const GISTS = new Map(SPELLINGS.map((spelling) => [spelling, gistOf(spelling)]));
const KNOWN = new Set([...GISTS].flat().filter(Boolean));

/** Where each known spelling stands in a row. Most rows that are tried as a header have none. */
const indexesOf = (written: readonly string[]): Map<string, number[]> => {
  const indexes = new Map<string, number[]>();
  written.forEach((each, index) => {
    if (!KNOWN.has(each)) return;
    const same = indexes.get(each);
    if (same) same.push(index);
    else indexes.set(each, [index]);
  });
  return indexes;
};

const headerOf = (of: Header["of"], { line, cells }: Line, meanings: Meanings): Header => {
  const headings = Array.from(cells, headingOf);
  const [gists, bare] = [headings.map(gistOf), Array.from(cells, withoutBrackets)];
  const exported = of === "roster" && ["chronicle", "character", "name"].every((each) => headings.includes(each));
  const known = Object.entries<readonly string[]>(of === "log" ? LOG : exported ? EXPORTED : ROSTER);
  const at = new Map<Column, number>();
  const repeated: string[] = [];
  const taken = new Set(exported ? DERIVED.map((each) => headings.indexOf(each)) : []);
  const take = (column: Column | null, index: number): void => {
    if (column) at.set(column, index);
    taken.add(index);
  };
  headings.forEach((heading, index) => {
    const meant = meanings.get(heading);
    if (meant === null || (meant && !at.has(meant) && known.some(([column]) => column === meant))) take(meant, index);
  });
  // A spelling as it is listed comes before a looser one, whatever the column.
  for (const [written, loose] of [[headings], [gists, GISTS], [bare]] as const) {
    const indexes = indexesOf(written);
    if (indexes.size === 0) continue;
    for (const [column, spellings] of known) {
      if (!isColumn(column) || at.has(column) || (written === bare && FIGURES.includes(column))) continue;
      const wanted = spellings.map((spelling) => loose?.get(spelling) ?? spelling);
      const holding = (spelling: string): number[] => indexes.get(spelling)?.filter((index) => !taken.has(index)) ?? [];
      const [index, again] = wanted.map(holding).find(({ length }) => length > 0) ?? [];
      if (index !== undefined) take(column, index);
      if (again !== undefined) repeated.push(headings[again] ?? "");
    }
  }
  const required: readonly Column[] = of === "log" ? ["character", "amount", "type"] : ["character"];
  return {
    of,
    line,
    at,
    missing: required.filter((column) => !at.has(column)),
    repeated,
    unread: cells.flatMap((cell, index) =>
      cell?.trim() && !taken.has(index)
        ? { index, heading: cell.trim(), vital: seemsVital(headings[index] ?? "") }
        : [],
    ),
    headings,
  };
};

export const isEmpty = ({ cells }: Line): boolean => cells.every((cell) => cell !== null && !cell?.trim());

/** Joined files and printed pages have the header again further down. */
export const repeats = ({ at, headings }: Header, { cells }: Line): boolean =>
  [...at.values()].every((index) => headingOf(cells[index]) === headings[index]);

export const isWholeLog = ({ of, missing }: Header): boolean => of === "log" && missing.length === 0;

/** A log's header with a column missing is no roster, though it has a name: its owner is told what it lacks. */
const readHeader = (line: Line, meanings: Meanings): Header => {
  const log = headerOf("log", line, meanings);
  const roster = headerOf("roster", line, meanings);
  const rosterLike = [...roster.at].some(([column, index]) => column !== "character" && index !== log.at.get("type"));
  // Beside a roster's own columns, a heading such as Damage is one of them.
  const isTotalDamage =
    /^d(amage|mg|ano)$/.test(log.headings[log.at.get("amount") ?? -1] ?? "") &&
    [...roster.at.keys()].some((each) => each !== "kind" && !log.at.has(each));
  if ((isWholeLog(log) && !isTotalDamage) || log.headings.some((heading) => OF_A_LOG_ALONE.includes(heading)))
    return log;
  if (roster.missing.length > 0) return log;
  const namesAlone = [...log.at.keys()].every((each) => each === "character" || each === "note");
  const named = roster.headings.some((heading) => heading === "name" || heading === "nombre");
  return rosterLike || namesAlone || (named && !log.at.has("amount")) ? roster : log;
};

/** The first whole header of a log among a file's first rows, or else the one that names the most columns. */
export const findHeader = (lines: readonly Line[], meanings: Meanings = new Map()): Header | undefined => {
  let best: Header | undefined;
  for (const line of lines) {
    const header = readHeader(line, meanings);
    if (isWholeLog(header)) return header;
    if (header.at.size > (best?.at.size ?? 0)) best = header;
  }
  return best;
};
