import { IMPORT_PREFIX, type ImportedEntry } from "../../projections/queries/imported.ts";
import { sha256 } from "../../store/hash.ts";
import type { SheetOrder } from "./plan.ts";
import type { Row } from "./rows.ts";
import type { SheetInFile } from "./source.ts";

// An import's only memory is its command ids, so it goes wherever the log goes. They are stored for good: a change to
// what is hashed here would make every imported row look new.

const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** The start of a SHA-256 in base64url, of an even length. Three hexadecimal digits make two characters. */
export const digest = (value: unknown, length: number): string => {
  const hex = sha256(JSON.stringify(value));
  let text = "";
  for (let at = 0; text.length < length; at += 3) {
    const bits = parseInt(hex.slice(at, at + 3), 16);
    text += BASE64URL.charAt(bits >> 6) + BASE64URL.charAt(bits & 63);
  }
  return text;
};

/** What a row is known by. */
export interface Mark {
  /** Of everything in the row. */
  readonly print: string;
  /** Of the character, action, amount and type, which outlast an edit to the words or the date. */
  readonly gist: string;
  readonly session: number | undefined;
}

export interface MarkedRow extends Mark {
  /** The row's place among the log's, from 0. */
  readonly nth: number;
  readonly line: number;
  readonly character: string;
  readonly date: string | undefined;
}

export const marked = (row: Row, nth: number, ids: ReadonlyMap<string, string>): MarkedRow => {
  const character = ids.get(row.name) ?? row.name;
  const { line, deed, amount, session, date, source, attacker, purpose, cost, note } = row;
  const gist = [character, deed.action, amount, "damage" in deed ? deed.damage : null];
  const print = digest([...gist, session, date, source, attacker, purpose, cost, note], 12);
  return { nth, line, character, date, print, gist: digest(gist, 6), session };
};

/** Where a file's new rows go: the log that they start or extend. */
export interface Destination {
  readonly log: string;
  /** How many rows that log has already. */
  readonly length: number;
  /** The digest of the file's name. */
  readonly file: string;
}

export const rowId = ({ log, length, file }: Destination, index: number, { session, gist, print }: Mark): string =>
  `${IMPORT_PREFIX}row:${log}:${length + index + 1}:${file}:${session ?? ""}:${gist}:${print}`;

export const sessionId = (edge: "start" | "end", session: number): string => `${IMPORT_PREFIX}${edge}:${session}`;

export const REGISTRATION_ID = `${IMPORT_PREFIX}character`;

export const actorId = ({ line, identity, ...row }: SheetInFile): string =>
  `${IMPORT_PREFIX}actor:${digest(identity ?? row, 16)}`;

/** The id of each entry that brings in a new character. */
export const openingId = (actor: string, order: SheetOrder): string => {
  if (order.type === "RegisterCharacter") return actor;
  return `${actor}:${order.type === "IgnorePain" ? "pain" : digest(order, 6)}`;
};

export const updateId = (preview: string): string => `${IMPORT_PREFIX}update:${preview}`;

/** The rows of one file, through all its imports. */
export interface EarlierLog {
  readonly log: string;
  readonly files: Set<string>;
  readonly marks: (Mark & { readonly undone: boolean })[];
}

export const earlierLogs = (entries: readonly ImportedEntry[]): EarlierLog[] => {
  const logs = new Map<string, EarlierLog>();
  for (const { id, undone } of entries) {
    const [, kind, log = "", , file = "", session, gist = "", print] = id.split(":");
    if (kind !== "row" || print === undefined) continue;
    const earlier = logs.get(log) ?? { log, files: new Set(), marks: [] };
    logs.set(log, earlier);
    earlier.files.add(file);
    earlier.marks.push({ print, gist, session: session ? Number(session) : undefined, undone: undone === 1 });
  }
  return [...logs.values()];
};
