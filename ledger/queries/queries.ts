import type { Opponent } from "../../domain/character/rough.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { CHRONICLE_TYPES, Name, STEP_TYPES, SessionNumber } from "../../domain/commands.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type ChronicleSummary, listChronicles, listSessions, type Session } from "../../projections/chronicles.ts";
import { type Db, present } from "../../projections/engine/sql.ts";
import { type HistoryPage, withChronicleEntries } from "../../projections/queries/chronicle-entries.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import type { Filter } from "../../projections/queries/filter.ts";
import { type LevelRow, levelRows } from "../../projections/queries/levels.ts";
import { auditRows } from "../../projections/queries/mended-entries.ts";
import { type ReplayStep, replaySteps } from "../../projections/queries/replay.ts";
import { type Scene, sceneOf } from "../../projections/queries/scene.ts";
import { sheetAt, tableAt, traceBoxes, type TracedBox } from "../../projections/queries/sheets.ts";
import { type Fight, listFights } from "../../projections/queries/story.ts";
import { listRestoring } from "../../projections/restores.ts";
import { pageOf, type Scope } from "../../projections/scope.ts";
import { inRoughSight } from "../../projections/sight/rough.ts";
import { say } from "../../wording/ledger.ts";
import { mayEnter } from "../access/caller.ts";
import { decoded, Halt } from "../failure.ts";
import { toUtc } from "../time.ts";
import { type Context, memberOf, pointOf, sessionOf, within } from "./scope.ts";
import { searchFor } from "./search.ts";

export const MAX_PAGE = 1000;
const DEFAULT_PAGE = 100;

export const PointName = c.line(2 * LIMITS.name);
const at = PointName;

export const SheetOptions = c.shape({}, { at, mended: c.boolean });
export type SheetOptions = c.TypeOf<typeof SheetOptions>;

export const TableOptions = c.shape({}, { at, retired: c.boolean, mended: c.boolean });
export type TableOptions = c.TypeOf<typeof TableOptions>;

const Count = c.between(0, Number.MAX_SAFE_INTEGER);
export const storyFilters = { night: Count, fight: Count, turn: Count };

export const AuditFilter = c.shape(
  {},
  {
    character: Name,
    entry: c.between(1, Number.MAX_SAFE_INTEGER),
    session: SessionNumber,
    ...storyFilters,
    actor: Name,
    command: c.oneOf(...STEP_TYPES, ...CHRONICLE_TYPES),
    id: Name,
    action: Name,
    damage: Damage,
    from: c.isoTime,
    to: c.isoTime,
    text: Name,
    mended: c.boolean,
    /** Adds the chronicle's own entries to a page of the audit or the replay. */
    chronicleEntries: c.boolean,
    order: c.oneOf("asc", "desc"),
    limit: c.between(1, MAX_PAGE),
    cursor: Name,
  },
);
export type AuditFilter = c.TypeOf<typeof AuditFilter>;

/** `closed` lists those that are closed too. */
export const ChronicleOptions = c.shape({}, { closed: c.boolean });
export type ChronicleOptions = c.TypeOf<typeof ChronicleOptions>;

export const chronicles = ({ core, caller }: Context, options: unknown = {}): Promise<ChronicleSummary[]> =>
  core.views.read((db) => {
    const restoring = listRestoring(db).find((chronicle) => mayEnter(caller, chronicle));
    if (restoring !== undefined) throw new Halt("unavailable", say.restoring(restoring));
    const withClosed = decoded(ChronicleOptions, options).closed;
    return listChronicles(db).filter(({ chronicle, closed }) => mayEnter(caller, chronicle) && (withClosed || !closed));
  });

export const chronicle = (context: Context, name: string): Promise<ChronicleSummary> =>
  within(context, name, (db, scope) => present(listChronicles(db).find((each) => each.chronicle === scope.chronicle)));

export const sessions = (context: Context, name: string): Promise<Session[]> => within(context, name, listSessions);

export const table = (context: Context, name: string, options: unknown = {}): Promise<Sheet[]> =>
  within(context, name, (db, scope) => {
    const { at, retired = false, mended } = decoded(TableOptions, options);
    return tableAt(db, scope, pointOf(db, scope, at), retired, mended);
  });

export const opponents = (context: Context, name: string): Promise<Opponent[]> => within(context, name, inRoughSight);

const sheetIn = (db: Db, scope: Scope, character: string, options: unknown): Sheet => {
  const member = memberOf(db, scope, character);
  const { at, mended } = decoded(SheetOptions, options);
  const found = sheetAt(db, scope, member, pointOf(db, scope, at), mended);
  if (!found) throw new Halt("not-found", say.notYetRegistered(member.name));
  return found;
};

export const sheet = (context: Context, name: string, character: string, options: unknown = {}): Promise<Sheet> =>
  within(context, name, (db, scope) => sheetIn(db, scope, character, options));

export const boxes = (context: Context, name: string, character: string, options: unknown = {}): Promise<TracedBox[]> =>
  within(context, name, (db, scope) => {
    const found = sheetIn(db, scope, character, options);
    const point = pointOf(db, scope, decoded(SheetOptions, options).at);
    return traceBoxes(db, scope, memberOf(db, scope, character), found, point);
  });

export const fights = (context: Context, name: string): Promise<Fight[]> => within(context, name, listFights);

export const SceneOptions = c.shape({}, { character: Name });
export type SceneOptions = c.TypeOf<typeof SceneOptions>;

export const scene = (context: Context, name: string, options: unknown = {}): Promise<Scene> =>
  within(context, name, (db, scope) => {
    const { character } = decoded(SceneOptions, options);
    return sceneOf(db, scope, character === undefined ? undefined : memberOf(db, scope, character));
  });

/** A cursor is the last row's `seq`, and for a level its `nth` too. */
const cursorOf = (cursor: string | undefined): { seq: number; nth: number | undefined } | null => {
  if (cursor === undefined) return null;
  const [, seq, nth] = /^(\d{1,15})(?:\.(\d{1,15}))?$/.exec(cursor) ?? [];
  if (seq === undefined) throw new Halt("invalid", say.badCursor);
  return { seq: Number(seq), nth: nth === undefined ? undefined : Number(nth) };
};

export const filterOf = (db: Db, scope: Scope, given: AuditFilter): Filter => ({
  ...given,
  member: given.character === undefined ? undefined : memberOf(db, scope, given.character),
  session: given.session === undefined ? undefined : sessionOf(db, scope, given.session).number,
  from: given.from && toUtc(given.from, "start"),
  to: given.to && toUtc(given.to, "end"),
  text: given.text === undefined ? undefined : searchFor(given.text),
  beyond: cursorOf(given.cursor)?.seq,
  descending: given.order === "desc",
});

export const paged =
  <Row extends { readonly seq: number }>(
    read: (db: Db, scope: Scope, filter: Filter, limit: number, given: AuditFilter) => Iterable<Row>,
    cursor: (row: Row) => string,
  ) =>
  (context: Context, name: string, input: unknown = {}): Promise<HistoryPage<Row>> =>
    within(context, name, (db, scope) => {
      const given = decoded(AuditFilter, input);
      const limit = given.limit ?? DEFAULT_PAGE;
      const filter = filterOf(db, scope, given);
      const page = pageOf(read(db, scope, filter, limit + 1, given), limit, cursor);
      return given.chronicleEntries ? withChronicleEntries(db, scope, filter, limit, page) : page;
    });

export const audit = paged<AuditRow>(auditRows, ({ seq }) => String(seq));

export const replay = paged<ReplayStep>(replaySteps, ({ seq }) => String(seq));

export const levels = paged<LevelRow>(
  (db, scope, filter, limit, given) => {
    if (given.chronicleEntries) throw new Halt("invalid", say.noChronicleLevels);
    const after = cursorOf(given.cursor);
    const wholeEntry = filter.descending ? 0 : Number.MAX_SAFE_INTEGER;
    return levelRows(db, scope, filter, after && { seq: after.seq, nth: after.nth ?? wholeEntry }, limit);
  },
  ({ seq, nth }) => `${seq}.${nth}`,
);

const PAGED = { audit, levels, replay };
export type PagedQuery = keyof typeof PAGED;

/** A page as a server sends it. Bytes cross from a worker thread far sooner than objects do. */
export const pageAsJson = async (context: Context, query: PagedQuery, name: string, input: unknown) =>
  new TextEncoder().encode(JSON.stringify(await PAGED[query](context, name, input)));
