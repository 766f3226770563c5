import { isChronicleEvent } from "../domain/actions/marks.ts";
import { Chronicle } from "../domain/chronicle/chronicle.ts";
import { boolean, integer, named, nullable, shape, string, type TypeOf } from "../domain/codec.ts";
import { HouseRules } from "../domain/events.ts";
import { UNBROKEN } from "./broken.ts";
import type { Projection } from "./engine/projection.ts";
import { inserter } from "./engine/inserter.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";
import type { Scope } from "./scope.ts";
import { sightOf } from "./sight/sight.ts";

const create = statement<[number, string]>("INSERT INTO chronicles VALUES (?, ?)");
const start = statement<[number, number, string | null, number, string]>(
  "INSERT INTO chronicle_sessions VALUES (?, ?, ?, ?, ?, NULL, NULL, NULL)",
);
const end = statement<[number, string, string | null, number, number]>(
  "UPDATE chronicle_sessions SET ended_seq = ?, ended_at = ?, seal = ? WHERE chronicle = ? AND number = ?",
);
const [insertEntry, insertNight] = [inserter("chronicle_entries"), inserter("chronicle_nights")];
const seal = statement<[number, string, number]>("INSERT OR REPLACE INTO sealed_heads VALUES (?, ?, ?)");

/**
 * Chronicles, their sessions and nights, and how far the seals reach into each character's stream. `chronicle_entries` has the
 * summary after each of a chronicle's own entries, and whether that is more than a mark, and so `listed`.
 */
export const chronicles: Projection = {
  name: "chronicles",
  version: 2,
  tables: `
    CREATE TABLE chronicles (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
    CREATE TABLE chronicle_sessions (
      chronicle INTEGER, number INTEGER, title TEXT, started_seq INTEGER NOT NULL, started_at TEXT NOT NULL,
      ended_seq INTEGER, ended_at TEXT, seal TEXT, PRIMARY KEY (chronicle, number)
    ) WITHOUT ROWID;
    CREATE TABLE chronicle_entries (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, listed INTEGER NOT NULL, summary TEXT NOT NULL
    );
    CREATE INDEX chronicle_entries_listed ON chronicle_entries (chronicle) WHERE listed;
    CREATE TABLE chronicle_nights (chronicle INTEGER, night INTEGER, seq INTEGER NOT NULL, PRIMARY KEY (chronicle, night)) WITHOUT ROWID;
    CREATE TABLE sealed_heads (
      chronicle INTEGER, character TEXT, revision INTEGER NOT NULL, PRIMARY KEY (chronicle, character)
    ) WITHOUT ROWID;`,
  onChronicle: (db, { seq, chronicle, id, entry, after }) => {
    const { occurredAt, action } = entry.stamp;
    const listed = action === undefined && entry.events.some(isChronicleEvent);
    insertEntry(db, [seq, chronicle, Number(listed), JSON.stringify(summaryOf(id, after))]);
    entry.events.forEach((event, index) => {
      if (event.type === "ChronicleCreated") create(db).run(chronicle, id);
      if (event.type === "SessionStarted") start(db).run(chronicle, event.number, event.title ?? null, seq, occurredAt);
      if (event.type === "NightStarted") insertNight(db, [chronicle, event.night, seq]);
      if (event.type === "SessionEnded") {
        end(db).run(seq, occurredAt, entry.stored[index]?.hash ?? null, chronicle, event.number);
        for (const head of event.heads) seal(db).run(chronicle, head.character, head.revision);
      }
    });
  },
};

export const ChronicleSummary = named(
  "Chronicle",
  shape(
    {
      chronicle: string,
      name: string,
      session: nullable(integer),
      houseRules: HouseRules,
      night: integer,
      turn: nullable(integer),
    },
    { closed: boolean },
  ),
);
export type ChronicleSummary = TypeOf<typeof ChronicleSummary>;

export const summaryOf = (
  chronicle: string,
  { name, session, houseRules, night, turn, closed }: Chronicle,
): ChronicleSummary => {
  const { aggravatedBloodCost, wakingBloodCost, privateSheets } = houseRules;
  const rules = { aggravatedBloodCost, wakingBloodCost, ...(privateSheets && { privateSheets }) };
  return { chronicle, name, session, houseRules: rules, night, turn: turn ?? null, ...(closed && { closed }) };
};

const all = statement<[], { id: string; state: string }>(
  "SELECT id, state FROM chronicles JOIN streams USING (key) ORDER BY key",
);

export const listChronicles = (db: Db): ChronicleSummary[] =>
  all(db)
    .all()
    .map(({ id, state }) => summaryOf(id, parsed(Chronicle, state)));

const keyOf = statement<[string], { key: number }>("SELECT key FROM chronicles WHERE id = ?");

export const chronicleKey = (db: Db, id: string): number | undefined => keyOf(db).get(id)?.key;

export const Session = named(
  "Session",
  shape({
    number: integer,
    title: nullable(string),
    startedAt: string,
    endedAt: nullable(string),
    startedSeq: integer,
    endedSeq: nullable(integer),
    seal: nullable(string),
  }),
);
export type Session = TypeOf<typeof Session>;

const SESSIONS = `
  SELECT number, title, started_at AS startedAt, ended_at AS endedAt, started_seq AS startedSeq, ended_seq AS endedSeq, seal
  FROM chronicle_sessions WHERE chronicle = ?`;
const sessions = statement<[number], Session>(`${SESSIONS} ORDER BY started_seq`);
const session = statement<[number, number], Session>(`${SESSIONS} AND number = ?`);

const seenSession = (db: Db, scope: Scope, found: Session): Session =>
  found.title === null ? found : { ...found, title: sightOf(db, scope).text(found.title, "title") };

export const listSessions = (db: Db, scope: Scope): Session[] =>
  sessions(db)
    .all(scope.key)
    .map((each) => seenSession(db, scope, each));

export const findSession = (db: Db, scope: Scope, number: number): Session | undefined => {
  const found = session(db).get(scope.key, number);
  return found && seenSession(db, scope, found);
};

/** The `seq` at which a session ended, if it has. */
export const sessionEnd = (db: Db, chronicle: number, number: number | null): number | undefined =>
  number === null ? undefined : (session(db).get(chronicle, number)?.endedSeq ?? undefined);

const latestSeal = statement<[number], { revision: number }>(
  "SELECT revision FROM journal WHERE seq = (SELECT max(ended_seq) FROM chronicle_sessions WHERE chronicle = ?)",
);

/** The revision of the latest `SessionEnded`, which is always the first event of its entry. */
export const latestSealAt = (db: Db, scope: Scope): number | undefined => latestSeal(db).get(scope.key)?.revision;

const unsealed = statement<[number], { id: string }>(`
  SELECT c.id FROM characters c JOIN streams s USING (key)
  LEFT JOIN sealed_heads h ON h.chronicle = c.chronicle AND h.character = c.id
  WHERE c.chronicle = ? AND s.revision > coalesce(h.revision, -1) AND ${UNBROKEN} ORDER BY c.key`);

/** The characters whose streams have grown since a seal last recorded their heads. */
export const unsealedCharacters = (db: Db, scope: Scope): string[] =>
  unsealed(db)
    .all(scope.key)
    .map(({ id }) => id);
