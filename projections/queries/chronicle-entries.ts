import * as c from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { normalise } from "../../domain/ids.ts";
import { ChronicleSummary } from "../chronicles.ts";
import { type Db, parsed } from "../engine/sql.ts";
import { STANDS, WITH_STATUS } from "../lineage.ts";
import { type Page, pageOf, type Scope } from "../scope.ts";
import { remarksIn, seenId, sightOf, textsOf, withheldIn } from "../sight/sight.ts";
import { ChronicleEvents } from "../states.ts";
import { inStory, STORY, storyFields, WITH_STORY } from "../story.ts";
import { remarkFields } from "./entries.ts";
import { type Filter, IS_ACTOR, withNormalise } from "./filter.ts";
import { mendedPlaceOf } from "./mended-entries.ts";
import { finder } from "./search.ts";

/** One of a chronicle's own entries: its creation, a session, a night, the house rules or the turn. */
export const ChronicleRow = c.named(
  "ChronicleRow",
  c.shape(
    {
      seq: c.integer,
      chronicle: c.string,
      entry: c.integer,
      type: c.string,
      id: c.string,
      action: c.string,
      actor: c.string,
      session: c.nullable(c.integer),
      ...storyFields,
      occurredAt: c.string,
      recordedAt: c.string,
      note: c.nullable(c.string),
      /** For a night: whether every charge has been taken back. */
      undone: c.boolean,
      before: c.nullable(ChronicleSummary),
      after: ChronicleSummary,
      events: c.list(ChronicleEvent),
      hash: c.string,
    },
    remarkFields,
  ),
);
export type ChronicleRow = c.TypeOf<typeof ChronicleRow>;

type Stored = Omit<ChronicleRow, "undone" | "before" | "after" | "events" | "note"> &
  Record<"after" | "events" | "command", string> & { undone: 0 | 1 | null; before: string | null };

export const UNDONE = `(SELECT min(NOT ${STANDS}) FROM effects e INDEXED BY effects_by_night
  CROSS JOIN journal charge ON charge.seq = e.seq ${WITH_STATUS.replaceAll("j.", "charge.")}
  WHERE e.chronicle = j.chronicle AND e.night = j.events ->> '$[0].night' AND j.events ->> '$[0].type' = 'NightStarted')`;

const COLUMNS = `j.seq, :name AS chronicle, j.entry, j.type, j.command_id AS id, 'action:' || j.entry AS action, j.actor,
  j.session, ${STORY}, j.occurred_at AS occurredAt, j.recorded_at AS recordedAt, j.command,
  ${UNDONE} AS undone,
  (SELECT summary FROM journal p CROSS JOIN chronicle_entries USING (seq)
    WHERE p.stream = j.stream AND p.entry = j.entry - 1) AS before,
  o.summary AS after, j.events, j.hash`;

/** None, if the filter asks for something that only a character's entry has. */
export const chronicleEntries = (db: Db, scope: Scope, filter: Filter, limit: number): ChronicleRow[] => {
  const { session, actor, command, id, action, from, to, text, descending } = filter;
  if ((filter.member ?? filter.members ?? filter.entry ?? filter.damage) !== undefined) return [];
  const beyond = filter.mended && filter.beyond ? mendedPlaceOf(db, scope, filter.beyond) : filter.beyond;
  // An entry may stand in the place of one of these, and then comes just after it.
  const back = beyond === filter.beyond ? "<" : "<=";
  const conditions = [
    "o.chronicle = :chronicle AND o.listed",
    beyond !== undefined && `o.seq ${descending ? back : ">"} :beyond`,
    session !== undefined && "j.session = :session",
    inStory(filter),
    actor !== undefined && IS_ACTOR,
    command !== undefined && "j.type = :command",
    id !== undefined && (seenId(scope, id) === id ? "j.command_id = :id" : "FALSE"),
    action !== undefined && "'action:' || j.entry = :action",
    from !== undefined && "j.occurred_at >= :from",
    to !== undefined && "j.occurred_at <= :to",
    filter.mended && `${UNDONE} IS NOT 1`,
  ];
  const { night, fight, turn } = filter;
  const given = {
    chronicle: scope.key,
    night,
    fight,
    turn,
    beyond,
    session,
    command,
    id,
    action,
    from,
    to,
    limit: text ? -1 : limit,
  };
  const [sight, isFound] = [sightOf(db, scope), text && finder(text)];
  const rows = withNormalise(db)
    .prepare<[object], Stored>(
      `SELECT ${COLUMNS} FROM chronicle_entries o INDEXED BY chronicle_entries_listed CROSS JOIN journal j ON j.seq = o.seq
      ${WITH_STORY} WHERE ${conditions.filter(Boolean).join(" AND ")} ORDER BY o.seq ${descending ? "DESC" : "ASC"} LIMIT +:limit`,
    )
    .all({ name: scope.chronicle, ...given, actor: actor && normalise(actor) })
    .flatMap(({ command, ...stored }) => {
      const seen = sight.entry({
        command: parsed(c.anyObject, command),
        events: parsed(ChronicleEvents, stored.events),
      });
      if (text && !isFound?.([text.describeOwn(seen.events, stored.actor), ...textsOf(seen)])) return [];
      return {
        ...stored,
        ...remarksIn(seen.command),
        ...withheldIn(db, scope, seen),
        id: seenId(scope, stored.id),
        undone: stored.undone === 1,
        before: stored.before === null ? null : parsed(ChronicleSummary, stored.before),
        after: parsed(ChronicleSummary, stored.after),
        events: seen.events,
      };
    });
  return limit < 0 ? rows : rows.slice(0, limit);
};

/** A page that, when asked, also has the chronicle's own entries from the same stretch of the log. */
export interface HistoryPage<Row> extends Page<Row> {
  readonly chronicleEntries?: readonly ChronicleRow[];
}

interface Placed {
  readonly seq: number;
  /** Where it stands as mended, if not at its own `seq`. */
  readonly place?: number;
}

/** Both lists of a page as one, in the order of reading. */
export const interleave = <Row extends Placed>(
  { rows, chronicleEntries: own = [] }: HistoryPage<Row>,
  descending = false,
): (Row | ChronicleRow)[] => {
  const placeOf = ({ seq, place = seq }: Placed): number => (descending ? -place : place);
  return (descending ? [...rows, ...own] : [...own, ...rows]).sort((a, b) => placeOf(a) - placeOf(b));
};

/** The limit, the size and the cursor count both lists, so that paging misses nothing of either. */
export const withChronicleEntries = <Row extends Placed>(
  db: Db,
  scope: Scope,
  filter: Filter,
  limit: number,
  { rows, next }: Page<Row>,
): HistoryPage<Row> => {
  const own = chronicleEntries(db, scope, filter, limit + 1);
  const all = interleave({ rows, next, chronicleEntries: own }, filter.descending);
  // Beyond the last row of a page that goes on, characters' entries may be missing.
  const known = next === null ? all : all.slice(0, all.findIndex((row) => row === rows.at(-1)) + 1);
  const page = pageOf(known, limit, ({ seq }) => String(seq));
  const kept = new Set(page.rows);
  return {
    rows: rows.filter((row) => kept.has(row)),
    next: page.next ?? next,
    chronicleEntries: own.filter((row) => kept.has(row)),
  };
};
