import * as c from "../../../domain/codec.ts";
import type { Gap } from "../../../projections/engine/lost.ts";
import { type Db, parsed } from "../../../projections/engine/sql.ts";
import { remake } from "../../../projections/remake.ts";
import { type Head, NO_HEAD } from "../../../store/entry.ts";
import type { Append, EventLog } from "../../../store/log.ts";
import { chronicleStream } from "../../../store/streams.ts";
import { breathe } from "../../../store/timers.ts";
import { WRITTEN_MEANWHILE } from "../../../wording/losses.ts";
import { secretsIn } from "../../commands/secrets.ts";
import { Halt } from "../../failure.ts";
import { isEndMark, isStartMark, type LostRow, rowsIn } from "./rows.ts";

const ENTRIES_A_COMMIT = 1000;

const journalled = (row: LostRow) => {
  const events: unknown = JSON.parse(row.events);
  const rest: unknown = JSON.parse(row.rest ?? "null");
  const stamp = {
    entry: row.entry,
    commandId: row.command_id,
    command: parsed(c.anyObject, row.command),
    actor: row.actor,
    session: row.session,
    late: row.late === 1,
    occurredAt: row.occurred_at,
    recordedAt: row.recorded_at,
    clock: row.clock ?? undefined,
  };
  return { stream: row.name, stamp, events: Array.isArray(events) ? events : [], hash: row.hash, rest };
};

/** Those of a chronicle's gaps that nothing has been written over. An action of several entries ties them all together. */
const untouched = async (db: Db, log: EventLog, chronicle: string, gaps: readonly Gap[]): Promise<Gap[]> => {
  const start = db
    .prepare<[Gap], number>("SELECT revision FROM journal WHERE stream = :key AND entry >= :from ORDER BY entry")
    .pluck();
  const endsBefore = async (stream: string, revision = 0) => (await log.readStream(stream, revision, 1)).length === 0;
  const free: Gap[] = [];
  for (const gap of gaps) if (await endsBefore(gap.stream, start.get(gap))) free.push(gap);
  const own = chronicleStream(chronicle);
  if (gaps.some(({ stream }) => stream === own)) return free.length === gaps.length ? free : [];
  const last = db.prepare<[string], number>("SELECT revision FROM streams WHERE name = ?").pluck().get(own);
  return last === undefined || (await endsBefore(own, last + 1)) ? free : [];
};

/** Appends lost entries just as they were, in their order and in whole actions, as far as that can be done. Gives how many. */
export const putBackAsTheyWere = async (
  db: Db,
  log: EventLog,
  gaps: ReadonlyMap<string, readonly Gap[]>,
): Promise<number> => {
  const free: Gap[][] = [];
  for (const [chronicle, own] of gaps) free.push(await untouched(db, log, chronicle, own));
  const heads = new Map<string, Head>();
  /** By chronicle, the `seq` at which its open action started. */
  const open = new Map<string, number>();
  const stopped = new Set<string>();
  let waiting: { row: LostRow; append: Append }[] = [];
  let written = 0;
  const commit = async (): Promise<void> => {
    if (waiting.length > 0 && (await log.append(waiting.map(({ append }) => append))) === "conflict")
      throw new Halt("conflict", WRITTEN_MEANWHILE);
    written += waiting.filter(({ row }) => row.events !== "[]" && !isEndMark(row)).length;
    waiting = [];
    await breathe();
  };

  for (const row of rowsIn(db, free.flat())) {
    const { chronicle, name, revision } = row;
    if (stopped.has(chronicle)) continue;
    const [before] = heads.has(name) || revision === 0 ? [] : await log.readStream(name, revision - 1, 1);
    const head = heads.get(name) ?? { ...NO_HEAD, revision: revision - 1, hash: before?.hash ?? null };
    const batch = remake(journalled(row), head, secretsIn(name));
    if (batch) {
      heads.set(name, { ...head, revision: head.revision + batch.length, hash: row.hash });
      waiting.push({ row, append: { batch, follows: head.hash } });
      if (isStartMark(row)) open.set(chronicle, row.seq);
    } else {
      const from = open.get(chronicle) ?? row.seq;
      waiting = waiting.filter((each) => each.row.chronicle !== chronicle || each.row.seq < from);
      stopped.add(chronicle);
    }
    if (!batch || isEndMark(row)) open.delete(chronicle);
    if (open.size === 0 && waiting.length >= ENTRIES_A_COMMIT) await commit();
  }
  await commit();
  return written;
};
