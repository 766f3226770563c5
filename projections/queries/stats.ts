import { perDamage } from "../../domain/character/track.ts";
import { type Fields, integer, named, nullable, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Outcome } from "../../domain/commands.ts";
import { attackerOf } from "../attackers.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { unlessHidden, visible } from "../sight/characters.ts";
import { seenTotals, totalsSight } from "../sight/totals.ts";
import { storyFields, type StoryFilter, type StoryTime, WITH_STORY } from "../story.ts";
import { BETWEEN_SESSIONS, EVERY_SESSION } from "../totals/gathered.ts";
import { KEPT, type Report } from "../totals/tally.ts";
import { recount } from "../totals/totals.ts";
import { inBlocks } from "./blocks.ts";
import { type Filter, select } from "./filter.ts";

export const Grouping = oneOf(
  "chronicle",
  "character",
  "session",
  "session-character",
  "night",
  "night-character",
  "fight",
  "fight-character",
  "turn",
  "turn-character",
);
export type Grouping = TypeOf<typeof Grouping>;

/** Null where the rows are not grouped by it. A session is also null for what happened between sessions. */
const group = { chronicle: string, session: nullable(integer), character: nullable(string), name: nullable(string) };

const blows = { hits: integer, ...perDamage(() => integer), levels: integer, overflowed: integer };
/** The story's times are there only where the rows are grouped by them. Outside a fight, `fight` and `turn` are null. */
const row = <F extends Fields>(title: string, fields: F) => named(title, shape({ ...group, ...fields }, storyFields));

export const STAT_ROWS = {
  summary: row("SummaryRow", {
    ...blows,
    upgraded: integer,
    healedBashing: integer,
    healedLethal: integer,
    healedAggravated: integer,
    healed: integer,
    bloodSpent: integer,
    bloodGained: integer,
    incapacitations: integer,
    overflows: integer,
    rulings: integer,
    bloodLost: integer,
  }),
  sources: row("SourceRow", { source: nullable(string), ...blows }),
  /** `attackerCharacter` is the id of the character that the attacker's name matches. */
  attackers: row("AttackerRow", { attacker: nullable(string), attackerCharacter: nullable(string), ...blows }),
  purposes: row("PurposeRow", { purpose: string, spends: integer, points: integer }),
  rulings: row("RulingRow", { outcome: Outcome, rulings: integer }),
  /** `sourceCharacter` gave the blood. `points` reached the pool, and `surplus` did not fit. */
  feeding: row("FeedingRow", {
    source: nullable(string),
    sourceCharacter: nullable(string),
    feedings: integer,
    points: integer,
    surplus: integer,
    /** On how many different nights. */
    nights: integer,
  }),
} satisfies Record<Report, unknown>;
export type StatsReport = keyof typeof STAT_ROWS;
export type StatRow<R extends StatsReport> = TypeOf<(typeof STAT_ROWS)[R]>;

const sums = (...measures: string[]): string => measures.map((each) => `sum(t.${each}) AS ${each}`).join(", ");

const BLOWS = `${sums("hits", "bashing", "lethal", "aggravated")},
  sum(t.bashing + t.lethal + t.aggravated) AS levels, ${sums("overflowed")}`;

/** A group's words as they were first written: the `seq` in front makes the earliest the least. */
const asFirstWritten = (words = "t.words"): string =>
  `nullif(substr(min(printf('%016d%s', t.first, trim(${words}))), 17), '')`;

/** How a report is drawn from `totals t`. */
interface Layout {
  readonly columns: string;
  readonly joins?: string;
  readonly by?: string;
  readonly order?: string;
}

const LAYOUTS: Readonly<Record<StatsReport, (scope: Scope) => Layout>> = {
  summary: () => ({
    columns: `${BLOWS}, ${sums("upgraded", "healedBashing", "healedLethal", "healedAggravated")},
      sum(t.healedBashing + t.healedLethal + t.healedAggravated) AS healed,
      ${sums("bloodSpent", "bloodGained", "incapacitations", "overflows", "rulings", "bloodLost")}`,
  }),
  sources: () => ({ columns: `${asFirstWritten()} AS source, ${BLOWS}`, by: "t.heading", order: "levels DESC" }),
  attackers: (scope) => {
    // To a reader without NPCs, an NPC whom they may name reads as a stranger does.
    const known = (column: string): string => unlessHidden(scope, column);
    return {
      columns: `${asFirstWritten(`coalesce(${known("n.name")}, t.words)`)} AS attacker,
        min(${known("n.id")}) AS attackerCharacter, ${BLOWS}`,
      joins: attackerOf("t.chronicle", "t.heading"),
      by: `coalesce(${known("n.id")}, nullif(t.heading, ''), nullif(trim(t.words), ''))`,
      order: "levels DESC",
    };
  },
  purposes: () => ({
    columns: `${asFirstWritten()} AS purpose, sum(t.entries) AS spends, sum(t.bloodSpent) AS points`,
    by: "t.heading",
    order: "points DESC",
  }),
  rulings: () => ({ columns: "t.words AS outcome, sum(t.entries) AS rulings", by: "t.words", order: "rulings DESC" }),
  feeding: (scope) => {
    // To a reader without NPCs, blood from an NPC has no source.
    const shown = (column: string): string => unlessHidden(scope, column);
    return {
      columns: `${asFirstWritten(shown("coalesce(n.name, t.words)"))} AS source, min(${shown("n.id")}) AS sourceCharacter,
        sum(t.entries) AS feedings, sum(t.bloodGained) AS points, ${sums("surplus")}, count(DISTINCT t.fed) AS nights`,
      joins: "LEFT JOIN characters n ON t.words = '' AND n.chronicle = t.chronicle AND n.id = t.heading",
      by: `${shown("nullif(t.heading, '')")}, ${shown("n.id")}`,
      order: "points DESC",
    };
  },
};

const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

export type StatsFilter = Pick<Filter, "member" | "members" | "session" | "from" | "to" | keyof StoryTime> & {
  /** For a reader who has no use for a feeding's `nights`, which cost a step for each feeding. */
  readonly withoutNights?: boolean;
};

/** The story's times that rows are kept apart by: those that are grouped by, or asked for. A turn is one fight's. */
export const timesOf = (grouping: Grouping, filter: StoryFilter): (keyof StoryTime)[] => {
  const has = (time: keyof StoryTime): boolean => grouping.startsWith(time) || filter[time] !== undefined;
  return (["night", "fight", "turn"] as const).filter((time) => has(time) || (time === "fight" && has("turn")));
};

/** `feedings f` beside the entries, starting from whichever are fewer. */
const feedingsAmong = (entries: string, areFew: boolean): string =>
  areFew
    ? `${entries} CROSS JOIN feedings f`
    : `characters k CROSS JOIN feedings f ON k.chronicle = :chronicle AND f.stream = k.key CROSS JOIN ${entries}`;

const COUNTED = ["session", "stream", "heading", "words", "first", "entries"];

/**
 * The totals are kept by neither the clock nor the story's time, so for those the entries are counted afresh. So are
 * those whose words are withheld, or shown, against the rule: they move to rows that say so in `shown`. The falls are
 * mended history's. Each feeding adds a row that counts nothing, and gives the night on which they `fed`.
 */
const totalsFor = (
  db: Db,
  scope: Scope,
  report: StatsReport,
  filter: StatsFilter,
  bySession: boolean,
  times: readonly (keyof StoryTime)[],
) => {
  const columns = [...COUNTED, ...KEPT[report], ...times];
  const itsTimes = times.map((time) => `y.${time}, `).join("");
  const { from, where, params, blocks } = select(db, scope, { ...filter, mended: true });
  const afresh = (seqs?: readonly number[]) =>
    recount(db, report, select(db, scope, { ...filter, seqs, mended: true }), times);
  const isTimed = (filter.from ?? filter.to) !== undefined || times.length > 0;
  const sight = totalsSight(db, scope, report);
  const moved = (seqs: readonly number[] = [], shown: 0 | 1) =>
    (seqs.length === 0 ? [] : afresh(seqs)).flatMap((row) => [
      { ...row, ...Object.fromEntries(["entries", ...KEPT[report]].map((each) => [each, -Number(row[each] ?? 0)])) },
      { ...row, shown },
    ]);
  const counted = [...(isTimed ? afresh() : []), ...moved(sight?.own, 1), ...moved(sight?.onNpc, 0)];
  const sessions = filter.session === undefined ? `${bySession ? ">" : "="} ${EVERY_SESSION}` : "= :session";
  const parts = [
    !isTimed &&
      `SELECT chronicle, ${columns.join(", ")}, NULL AS fed, NULL AS shown FROM totals
      WHERE chronicle = :chronicle AND report = :report AND session ${sessions}`,
    (isTimed || counted.length > 0) &&
      `SELECT :chronicle AS chronicle, ${columns.map((column) => `value ->> '${column}' AS ${column}`).join(", ")},
      NULL AS fed, value ->> 'shown' AS shown FROM json_each(:counted)`,
    report === "summary" &&
      `SELECT f.chronicle, coalesce(f.session, ${BETWEEN_SESSIONS}), f.stream, '', '', 0, 0,
        ${KEPT.summary.map((measure) => Number(measure === "incapacitations")).join(", ")}, ${itsTimes} NULL, 0
      FROM falls f ${blocks ? "NOT INDEXED" : ""} LEFT JOIN journal j ON j.seq = f.seq ${WITH_STORY}
      WHERE f.chronicle = :chronicle ${blocks ? `AND ${inBlocks("f.seq", blocks)}` : ""}
        ${filter.session === undefined ? "" : `AND f.session IS nullif(:session, ${BETWEEN_SESSIONS})`}
        ${isTimed ? `AND EXISTS (SELECT 1 FROM ${from} WHERE j.seq = f.seq AND ${where})` : ""}`,
    report === "feeding" &&
      !filter.withoutNights &&
      `SELECT j.chronicle, coalesce(j.session, ${BETWEEN_SESSIONS}), j.stream, f.heading, f.words, j.seq, 0, 0, 0, ${itsTimes} y.night,
        CASE WHEN j.seq IN (SELECT value FROM json_each(:own)) THEN 1 WHEN j.seq IN (SELECT value FROM json_each(:onNpc)) THEN 0 END
      FROM ${feedingsAmong(from, isTimed || filter.session !== undefined)} ${WITH_STORY}
      WHERE f.stream = j.stream AND f.entry = j.entry AND f.heading IS NOT NULL AND ${where}`,
  ];
  const exceptions = { own: JSON.stringify(sight?.own ?? []), onNpc: JSON.stringify(sight?.onNpc ?? []) };
  const all = parts.filter(Boolean).join(" UNION ALL ");
  return {
    sql: sight ? seenTotals(report, all, ["chronicle", ...columns, "fed"]) : all,
    params: { ...params, ...exceptions, counted: JSON.stringify(counted), withheld: JSON.stringify(sight?.withheld) },
  };
};

export const statRows = <R extends StatsReport>(
  db: Db,
  scope: Scope,
  report: R,
  grouping: Grouping,
  filter: StatsFilter,
): StatRow<R>[] => {
  const { columns, joins = "", by, order } = LAYOUTS[report](scope);
  const { member, members = member && [member], session } = filter;
  const bySession = grouping.startsWith("session") || session !== undefined;
  const byCharacter = grouping.endsWith("character") || member !== undefined;
  const times = timesOf(grouping, filter);
  const when = listed(...times.map((time) => `t.${time}`));
  const groups = listed("t.chronicle", bySession && "t.session", when, byCharacter && "c.key");
  const { sql, params } = totalsFor(db, scope, report, filter, bySession, times);
  const streams = JSON.stringify(members?.map(({ key }) => key));
  return db
    .prepare<[object], StatRow<R>>(
      `SELECT :id AS chronicle, ${bySession ? `nullif(t.session, ${BETWEEN_SESSIONS})` : "NULL"} AS session,
        ${byCharacter ? "c.id AS character, c.name" : "NULL AS character, NULL AS name"}, ${listed(columns, when)}
      FROM (${sql}) t CROSS JOIN characters c ON c.key = t.stream ${joins}
      WHERE ${visible(scope)} ${members ? "AND t.stream IN (SELECT value FROM json_each(:streams))" : ""}
      GROUP BY ${listed(groups, by)} ${report === "summary" ? "" : "HAVING sum(t.entries) > 0"}
      ORDER BY ${listed(groups, order, by)}`,
    )
    .all({ ...params, id: scope.chronicle, report, streams });
};
