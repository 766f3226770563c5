import * as c from "../../../domain/codec.ts";
import { CharacterEvent, ChronicleEvent } from "../../../domain/events.ts";
import { type Copy, copiesIn, endsLackedIn, type Gap } from "../../../projections/engine/lost.ts";
import { type Db, parsed } from "../../../projections/engine/sql.ts";
import type { Folder } from "../../../store/folder.ts";
import type { EventLog } from "../../../store/log.ts";
import { type Owner, ownerOf } from "../../../store/streams.ts";
import { chronicleEntryText, entryText } from "../../../wording/entries.ts";
import type { Text } from "../../../wording/text.ts";

// The lost entries in a copy of the views, which any released version may have made.

interface Columns extends Record<"name" | "type" | "command_id" | "actor" | "hash" | "command" | "events", string> {
  seq: number;
  entry: number;
  revision: number;
  session: number | null;
  late: number;
  occurred_at: string;
  recorded_at: string;
  clock?: string | null;
  rest?: string | null;
}

export type LostRow = Columns & Owner;

export const isEndMark = ({ type }: LostRow): boolean => type === "EndAction" || type === "CompleteNight";

/** Whether it begins an action of several entries. */
export const isStartMark = (row: LostRow): boolean =>
  row.character === null && !isEndMark(row) && (row.events === "[]" || row.type === "StartNight");

export const summaryOf = ({ character, events }: LostRow): Text =>
  character === null
    ? chronicleEntryText(parsed(c.list(ChronicleEvent), events))
    : entryText(parsed(c.list(CharacterEvent), events));

const enteredOf = ({ name }: Copy): string => `${name}.entered`;

/** The `seq` of each of a copy's entries that is back under another hash, as JSON. */
export const enteredFrom = async (folder: Folder, copy: Copy): Promise<string> =>
  (await folder.documents.read(enteredOf(copy))) ?? "[]";

export const noteEntered = async (folder: Folder, copy: Copy, seqs: readonly number[]): Promise<void> => {
  const earlier = parsed(c.list(c.integer), await enteredFrom(folder, copy));
  await folder.documents.write(enteredOf(copy), JSON.stringify([...new Set([...earlier, ...seqs])]));
};

const ROWS_A_PAGE = 500;

/** Every entry of these gaps, marks included, in order. */
export function* rowsIn(db: Db, gaps: readonly Gap[]): Generator<LostRow> {
  const inGap = db.prepare<[Gap], number>("SELECT seq FROM journal WHERE stream = :key AND entry >= :from").pluck();
  const seqs = Float64Array.from(gaps.flatMap((gap) => inGap.all(gap))).sort();
  const rows = db.prepare<[string], Columns>(`
    SELECT j.*, s.name FROM journal j JOIN streams s ON s.key = j.stream
    WHERE j.seq IN (SELECT value FROM json_each(?)) ORDER BY j.seq`);
  for (let start = 0; start < seqs.length; start += ROWS_A_PAGE) {
    for (const row of rows.all(JSON.stringify([...seqs.subarray(start, start + ROWS_A_PAGE)])))
      yield { ...row, chronicle: "", character: null, ...ownerOf(row.name) };
  }
}

export const gapsOf = async (db: Db, log: EventLog, only: string | undefined): Promise<Gap[]> =>
  (await endsLackedIn(db, log)).filter(({ stream }) => only === undefined || ownerOf(stream)?.chronicle === only);

/** The copies of the losses that are yet to be seen to, oldest first. With none, that of the latest loss. */
export const copiesToRead = async (folder: Folder): Promise<Copy[]> => {
  const dated = (await copiesIn(folder)).map((copy) => {
    const db = folder.snapshot(copy.name);
    try {
      const last = db.prepare<[], string>("SELECT recorded_at FROM journal ORDER BY seq DESC LIMIT 1").pluck().get();
      return { ...copy, at: last ?? "" };
    } finally {
      db.close();
    }
  });
  const all = dated.sort((a, b) => a.at.localeCompare(b.at));
  return all.every(({ resolved }) => resolved) ? all.slice(-1) : all.filter(({ resolved }) => !resolved);
};
