import { actionAt } from "../../domain/actions/marks.ts";
import { otherHalfOf } from "../../domain/character/transfer.ts";
import * as c from "../../domain/codec.ts";
import { Place } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import { isAttackerHidden } from "../attackers.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { Vitals } from "../vitals.ts";
import { type Filter, select } from "./filter.ts";
import { redactCommand, redactEvent } from "./redact.ts";
import { isHidden } from "./roster.ts";
import { CharacterEvents } from "./past.ts";

export const auditFields = {
  seq: c.integer,
  chronicle: c.string,
  character: c.string,
  name: c.string,
  entry: c.integer,
  type: c.string,
  id: c.string,
  /** Shared by all the entries of one command. */
  action: c.string,
  actor: c.string,
  session: c.nullable(c.integer),
  late: c.boolean,
  occurredAt: c.string,
  recordedAt: c.string,
  note: c.nullable(c.string),
  /** The command's own, for those who see NPCs. */
  meta: c.nullable(c.anyObject),
  reverts: c.nullable(c.integer),
  revertedBy: c.nullable(c.integer),
  /** The entry that this one puts back. */
  reinstates: c.nullable(c.integer),
  /** The other half of a move or of a transfer. */
  link: c.nullable(Place),
  before: c.nullable(Vitals),
  after: Vitals,
  command: c.anyObject,
  events: CharacterEvents,
  hash: c.string,
};

/** Only as mended, and only where they say something. */
export const mendedFields = {
  /** The `seq` at which the entry stands, if that is not its own. */
  place: c.integer,
  /** Whether its place, or the sheet after it, is not as recorded. */
  differs: c.boolean,
  approximate: c.boolean,
};

export const AuditRow = c.named("AuditRow", c.shape(auditFields, mendedFields));
export type AuditRow = c.TypeOf<typeof AuditRow>;

type Stored = Omit<AuditRow, "late" | "before" | "after" | "command" | "events" | "meta"> &
  Record<"after" | "command" | "events", string> & { late: 0 | 1; stream: number } & Record<
    "before" | "meta",
    string | null
  >;

const vitals = (row: string): string =>
  `json_object(${Object.keys(Vitals.schema.properties ?? {})
    .map((column) => `'${column}', ${row}.${column}`)
    .join(", ")})`;

/** A step has the `meta` of the command that started its action, unless it has its own. */
const META = `coalesce(j.command -> 'meta', iif(j.step IS NULL, NULL, (SELECT m.command -> 'meta' FROM journal m
  WHERE m.stream = j.chronicle AND m.entry = CAST(substr(j.action, length('action:') + 1) AS INTEGER))))`;

const COLUMNS = `j.seq, :id AS chronicle, c.id AS character, c.name, j.entry, j.type, j.command_id AS id, j.actor,
  j.session, j.late, j.occurred_at AS occurredAt, j.recorded_at AS recordedAt, j.command ->> 'note' AS note, j.reverts,
  j.reverted_by AS revertedBy, j.reinstates, NULL AS link, coalesce(j.action, c.id || '#' || j.entry) AS action,
  (SELECT ${vitals("p")} FROM journal p WHERE p.stream = j.stream AND p.entry = j.entry - 1) AS before,
  ${vitals("j")} AS after, j.command, j.events, j.hash, j.stream, ${META} AS meta`;

const arrival = statement<[number, string, number, string], Place>(`
  SELECT c.id AS character, j.entry FROM journal j CROSS JOIN characters c ON c.key = j.stream
  WHERE j.chronicle = ? AND j.action = ? AND j.seq > ? AND c.id = ? ORDER BY j.seq LIMIT 1`);

const toRow = (db: Db, scope: Scope, { stream, ...stored }: Stored): AuditRow => {
  const hidden = (name: string): boolean => isHidden(db, scope, name);
  const command = parsed(c.anyObject, stored.command);
  const all = parsed(CharacterEvents, stored.events);
  const hidesAttacker = isAttackerHidden(db, scope, findEvent(all, "DamageApplied") ?? {}, () => stored.actor);
  const events = scope.npcs ? all : all.map((event) => redactEvent(event, hidden, hidesAttacker));
  const reverted = findEvent(events, "EntryReverted");
  const link =
    reverted?.movedTo === undefined
      ? (findEvent(events, "DamageApplied")?.movedFrom ?? otherHalfOf(events))
      : arrival(db).get(scope.key, stored.action, stored.seq, reverted.movedTo);
  return {
    ...stored,
    // A move of format 1 is named for the entry that the hit left by.
    action: hidden(stored.action.replace(/#\d+$|^action:.*/, ""))
      ? actionAt(stored.character, stored.entry)
      : stored.action,
    late: stored.late === 1,
    link: link ?? null,
    meta: scope.npcs && stored.meta !== null ? parsed(c.anyObject, stored.meta) : null,
    before: stored.before === null ? null : parsed(Vitals, stored.before),
    after: parsed(Vitals, stored.after),
    command: scope.npcs ? command : redactCommand(command, hidden, hidesAttacker),
    events,
  };
};

/** Audit rows, each with the key of its character's stream. */
export const keyedEntries = (db: Db, scope: Scope, filter: Filter, limit: number): [AuditRow, number][] => {
  const { from, where, order, params } = select(db, scope, filter);
  return db
    .prepare<[object], Stored>(`SELECT ${COLUMNS} FROM ${from} WHERE ${where} ORDER BY ${order} LIMIT +:limit`)
    .all({ ...params, id: scope.chronicle, limit })
    .map((stored) => [toRow(db, scope, stored), stored.stream]);
};

export const entries = (db: Db, scope: Scope, filter: Filter, limit: number): AuditRow[] =>
  keyedEntries(db, scope, filter, limit).map(([row]) => row);
