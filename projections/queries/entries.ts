import { actionAt } from "../../domain/actions/marks.ts";
import * as c from "../../domain/codec.ts";
import { EntryRef } from "../../domain/commands.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { ACTION_ID, actionParams } from "../actions.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { isHidden } from "../sight/characters.ts";
import { remarksIn, seenId, seesMeta, sightOf, withheldIn } from "../sight/sight.ts";
import { CharacterEvents } from "../states.ts";
import { STORY, storyFields, WITH_STORY } from "../story.ts";
import { Vitals, WITH_VITALS, WITH_VITALS_BEFORE } from "../vitals.ts";
import { type Filter, select } from "./filter.ts";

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
  ...storyFields,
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
  link: c.nullable(EntryRef),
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

/** Only for those who see NPCs, and only where there is one. */
export const remarkFields = {
  secret: c.string,
  /** The fields whose text is kept from players, on an entry that they see. */
  withheld: c.list(c.string),
};

export const AuditRow = c.named("AuditRow", c.shape(auditFields, { ...mendedFields, ...remarkFields }));
export type AuditRow = c.TypeOf<typeof AuditRow>;

type Stored = Omit<AuditRow, "late" | "before" | "after" | "command" | "events" | "meta"> &
  Record<"after" | "command" | "events", string> &
  Record<"before" | "meta", string | null> & { late: 0 | 1; stream: number };

const vitals = (row: string): string =>
  `json_object(${Object.keys(Vitals.schema.properties ?? {})
    .map((column) => `'${column}', ${row}.${column}`)
    .join(", ")})`;

/** A step has the `meta` of the command that started its action, unless it has its own. */
const META = `coalesce(j.command -> 'meta', iif(NOT j.is_step, NULL, (SELECT m.command -> 'meta' FROM journal m
  WHERE m.stream = j.chronicle AND m.entry = CAST(substr(j.action, length('action:') + 1) AS INTEGER))))`;

const COLUMNS = `j.seq, :id AS chronicle, c.id AS character, c.name, j.entry, j.type, j.command_id AS id, j.actor,
  j.session, ${STORY}, j.late, j.occurred_at AS occurredAt, j.recorded_at AS recordedAt, NULL AS note,
  NULL AS reverts, s.reverted_by AS revertedBy, NULL AS reinstates, NULL AS link, ${ACTION_ID} AS action,
  iif(b.seq IS NULL, NULL, ${vitals("b")}) AS before, ${vitals("v")} AS after, j.command, j.events, j.hash, j.stream,
  ${META} AS meta`;

const arrival = statement<[number, string, number, string], EntryRef>(`
  SELECT c.id AS character, j.entry FROM journal j CROSS JOIN characters c ON c.key = j.stream
  WHERE j.chronicle = ? AND j.action = ? AND j.seq > ? AND c.id = ? ORDER BY j.seq LIMIT 1`);

const toRow = (db: Db, scope: Scope, { stream, ...stored }: Stored): AuditRow => {
  const { actor, action, seq, character, entry, meta } = stored;
  const recorded = {
    ...{ character, entry, actor },
    command: parsed(c.anyObject, stored.command),
    events: parsed(CharacterEvents, stored.events),
  };
  const { command, events } = sightOf(db, scope).entry(recorded);
  const { reverts, reinstates, movedTo, movedFrom, partner } = effectsOf(events);
  return {
    ...stored,
    ...remarksIn(command),
    ...withheldIn(db, scope, recorded),
    id: seenId(scope, stored.id),
    // An action may be named for another character's entry.
    action: isHidden(db, scope, actionParams(scope.key, action).actionOf) ? actionAt(character, entry) : action,
    late: stored.late === 1,
    reverts,
    reinstates,
    link: (movedTo === null ? (movedFrom ?? partner) : arrival(db).get(scope.key, action, seq, movedTo)) ?? null,
    meta: seesMeta(scope) && meta !== null ? parsed(c.anyObject, meta) : null,
    before: stored.before === null ? null : parsed(Vitals, stored.before),
    after: parsed(Vitals, stored.after),
    command,
    events,
  };
};

/** Audit rows, each with the key of its character's stream. */
export const keyedEntries = (db: Db, scope: Scope, filter: Filter, limit: number): [AuditRow, number][] => {
  const { from, where, order, params } = select(db, scope, filter);
  return db
    .prepare<[object], Stored>(
      `SELECT ${COLUMNS} FROM ${from} ${WITH_VITALS} ${WITH_VITALS_BEFORE} ${WITH_STORY} WHERE ${where} ORDER BY ${order} LIMIT +:limit`,
    )
    .all({ ...params, id: scope.chronicle, limit })
    .map((stored) => [toRow(db, scope, stored), stored.stream]);
};

export const entries = (db: Db, scope: Scope, filter: Filter, limit: number): AuditRow[] =>
  keyedEntries(db, scope, filter, limit).map(([row]) => row);
