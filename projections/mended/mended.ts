import { type Character, penaltyOf } from "../../domain/character/state.ts";
import { addEntry, clip } from "../../domain/character/sum.ts";
import { merged, type Span } from "../../domain/history/placement.ts";
import { WITH_EFFECTS } from "../effects.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { inserter } from "../engine/inserter.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import { STANDS, WITH_STATUS } from "../lineage.ts";
import { entryAt } from "../queries/points.ts";
import { CharacterEvents, spacing } from "../states.ts";
import { GAUGES, VITALS_COLUMNS, vitalsValues } from "../vitals.ts";
import { isPlaced, PLACE, PLACED, placementIn, ROOT } from "./placements.ts";
import { endOfPlace, MendedSums, type Position, spanAt } from "./sums.ts";

type Stretch = Span & { readonly stream: number };

/** No entry stands later than it was recorded, so those of a span are among the entries that were made in it. */
const standingIn = statement<
  [Stretch & { after: number; through: number }],
  Position & { entry: number; session: number | null; applied: number; events: string }
>(`
  SELECT ${PLACE} AS place, ${ROOT} AS root, j.seq, j.entry, j.session, e.applied, j.events
  FROM journal j ${WITH_STATUS} ${WITH_EFFECTS} ${PLACED}
  WHERE j.stream = :stream AND j.entry > :after AND j.entry <= :through AND ${STANDS} AND ${PLACE} >= :first
  ORDER BY 1, 2, 3`);

const forgetting = (table: string, column: string) =>
  statement<[Stretch]>(`DELETE FROM ${table} WHERE stream = :stream AND ${column} BETWEEN :first AND :last`);
const FORGET = [forgetting("mended_entries", "place"), forgetting("falls", "place")];
const forgetSpans = forgetting("mended_spans", "first");
const [insertSpan, insertEntry, insertFall] = [inserter("mended_spans"), inserter("mended_entries"), inserter("falls")];

const fells = (applied: number, before: Character, after: Character): boolean =>
  applied > 0 && penaltyOf(after) === null && penaltyOf(before) !== null;

/** Adds up again what stands within the reach of some mends, and joins that to any span that it overlaps. */
const retrace = (db: Db, { stream, chronicle, after: head }: CharacterStep, reach: Span): void => {
  const span = { stream, first: spanAt(db, stream, reach.first)?.first ?? reach.first, last: reach.last };
  for (const forget of FORGET) forget(db).run({ stream, ...reach });
  forgetSpans(db).run(span);
  insertSpan(db, [stream, span.first, span.last]);

  const entryBy = (seq: number): number => entryAt(db, { key: stream, entry: head.entry }, { seq });
  const rows = standingIn(db).all({ stream, ...reach, after: entryBy(reach.first - 1), through: entryBy(reach.last) });
  let { sum, nth } = new MendedSums(db, stream).through(span, endOfPlace(reach.first - 1));
  let before = clip(sum).character;
  for (const { place, root, seq, entry, session, applied, events } of rows) {
    sum = addEntry(sum, entry, parsed(CharacterEvents, events));
    const after = clip(sum).character;
    const kept = ++nth % spacing(after.cases.length) === 0 ? JSON.stringify(sum) : null;
    const was = entry === 1 && nth === 1 ? GAUGES.map(() => null) : vitalsValues(before).slice(0, GAUGES.length);
    insertEntry(db, [seq, stream, place, root, nth, kept, ...vitalsValues(after), ...was]);
    if (fells(applied, before, after)) insertFall(db, [seq, chronicle, stream, session, place]);
    before = after;
  }
};

/** From the earliest place at which a step adds to mended history or takes from it, unless that is only its own. */
const reachOf = (db: Db, step: CharacterStep): Span[] => {
  const { seq, chronicle, id: character, effects, after } = step;
  const places = [effects.reverts, isPlaced(step) ? after.entry : null].flatMap((entry) =>
    entry === null ? [] : (placementIn(db, chronicle, { character, entry })?.place ?? []),
  );
  return places.length === 0 ? [] : [{ first: Math.min(...places), last: seq }];
};

/**
 * History as mended, where it may differ from the record: the spans that mends reach across, the sheet on either side
 * of each entry that stands in one, and every so often a `sum` to go on from. `falls` has the hits that filled the last
 * box as mended. A mend costs the entries in its reach, and the mends of one transaction share that cost.
 */
export const mended: Projection = {
  name: "mended",
  version: 2,
  tables: `
    CREATE TABLE mended_spans (stream INTEGER, first INTEGER, last INTEGER NOT NULL, PRIMARY KEY (stream, first)) WITHOUT ROWID;
    CREATE TABLE mended_entries (
      seq INTEGER PRIMARY KEY, stream INTEGER NOT NULL, place INTEGER NOT NULL, root INTEGER NOT NULL, nth INTEGER NOT NULL,
      sum TEXT, ${VITALS_COLUMNS}, ${GAUGES.map((gauge) => `${gauge}_before INTEGER`).join(", ")}
    );
    CREATE INDEX mended_entries_in_order ON mended_entries (stream, place, root);
    CREATE TABLE falls (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, stream INTEGER NOT NULL, session INTEGER, place INTEGER NOT NULL
    );
    CREATE INDEX falls_in_order ON falls (stream, place);
    CREATE INDEX falls_by_session ON falls (chronicle, session);`,
  onCharacter: (db, step) => {
    const { seq, chronicle, stream, entry, effects, before, after } = step;
    if (fells(effects.applied, before, after) && !isPlaced(step)) {
      insertFall(db, [seq, chronicle, stream, entry.stamp.session, seq]);
    }
  },
  onSettled: (db, last, steps) => {
    const mends = steps.filter((step) => step.effects.reverts !== null || isPlaced(step));
    for (const reach of merged(mends.flatMap((step) => reachOf(db, step)))) retrace(db, last, reach);
  },
};
