import { Condition } from "../../domain/character/profile.ts";
import { DAMAGES, Level, perDamage } from "../../domain/character/track.ts";
import { type Fields, integer, named, nullable, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Outcome } from "../../domain/commands.ts";
import { attackerOf, hitOf } from "../analytics.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { type Filter, select } from "./filter.ts";

// Statistics count the entries that stand: a reverted entry and its reversal are both left out, and a correction
// counts as its replacement. Opening balances are in no count.

export const Grouping = oneOf("chronicle", "session", "character", "session-character");
export type Grouping = TypeOf<typeof Grouping>;

/** Null where the rows are not grouped by it. A session is also null for what happened between sessions. */
const group = { chronicle: string, session: nullable(integer), character: nullable(string), name: nullable(string) };

const blows = { hits: integer, ...perDamage(() => integer), levels: integer, overflowed: integer };
const row = <F extends Fields>(title: string, fields: F) => named(title, shape({ ...group, ...fields }));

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
  }),
  sources: row("SourceRow", { source: nullable(string), ...blows }),
  /** `attackerCharacter` is the id of the character that the attacker's name matches. */
  attackers: row("AttackerRow", { attacker: nullable(string), attackerCharacter: nullable(string), ...blows }),
  purposes: row("PurposeRow", { purpose: string, spends: integer, points: integer }),
  rulings: row("RulingRow", { outcome: Outcome, rulings: integer }),
};
export type StatsReport = keyof typeof STAT_ROWS;
export type StatRow<R extends StatsReport> = TypeOf<(typeof STAT_ROWS)[R]>;

const BLOWS = `count(*) FILTER (WHERE j.hit = j.entry) AS hits,
  ${DAMAGES.map((damage) => `sum(iif(j.damage = '${damage}', j.applied, 0)) AS ${damage}`).join(", ")},
  sum(j.applied) AS levels, sum(j.overflowed) AS overflowed`;

const levelCount = (condition: string): string =>
  `sum((SELECT count(*) FROM level_changes l WHERE l.seq = j.seq AND ${condition}))`;

/** A group's words as they were first written: the `seq` in front makes the earliest the least. */
const asFirstWritten = (words: string): string =>
  `nullif(substr(min(printf('%016d%s', j.seq, trim(${words}))), 17), '')`;

interface Tally {
  readonly columns: string;
  readonly joins?: string;
  readonly where: string;
  readonly by?: string;
  readonly order?: string;
}

/** Levels that a ruling applied are credited to their hit's source and attacker. */
const DAMAGING = "(j.hit = j.entry OR j.applied > 0)";

const TALLIES: Readonly<Record<StatsReport, (scope: Scope) => Tally>> = {
  summary: () => ({
    columns: `${BLOWS}, ${levelCount("l.kind = 'upgraded'")} AS upgraded,
      ${levelCount("l.kind = 'healed' AND l.damage = 'bashing'")} AS healedBashing,
      ${levelCount("l.kind = 'healed' AND l.damage = 'lethal'")} AS healedLethal,
      ${levelCount("l.kind = 'healed' AND l.damage = 'aggravated'")} AS healedAggravated,
      ${levelCount("l.kind = 'healed'")} AS healed, sum(j.spent) AS bloodSpent, sum(j.gained) AS bloodGained,
      sum(j.felled) AS incapacitations, sum(j.overflowed > 0) AS overflows, count(j.outcome) AS rulings`,
    where:
      "(j.hit IS NOT NULL OR j.spent > 0 OR j.gained > 0 OR EXISTS (SELECT 1 FROM level_changes l WHERE l.seq = j.seq))",
  }),
  sources: () => ({
    columns: `${asFirstWritten("h.source")} AS source, ${BLOWS}`,
    joins: hitOf("j.hit"),
    where: DAMAGING,
    by: "h.heading",
    order: "levels DESC, h.heading",
  }),
  attackers: ({ npcs }) => {
    // To a reader without NPCs, an NPC's blows are among those that name no attacker.
    const shown = (column: string): string => (npcs ? column : `iif(n.npc, NULL, ${column})`);
    const by = shown("coalesce(n.id, nullif(h.attacker_alias, ''), nullif(trim(h.attacker), ''))");
    return {
      columns: `${asFirstWritten(shown("coalesce(n.name, h.attacker)"))} AS attacker,
        min(${shown("n.id")}) AS attackerCharacter, ${BLOWS}`,
      joins: `${hitOf("j.hit")} ${attackerOf("h")}`,
      where: DAMAGING,
      by,
      order: `levels DESC, ${by}`,
    };
  },
  purposes: () => ({
    columns: `${asFirstWritten("j.purpose")} AS purpose, count(*) AS spends, sum(j.spent) AS points`,
    where: "j.spent > 0",
    by: "j.heading",
    order: "points DESC, j.heading",
  }),
  rulings: () => ({
    columns: "j.outcome, count(*) AS rulings",
    where: "j.outcome IS NOT NULL",
    by: "j.outcome",
    order: "rulings DESC, j.outcome",
  }),
};

const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

export const statRows = <R extends StatsReport>(
  db: Db,
  scope: Scope,
  report: R,
  grouping: Grouping,
  filter: Pick<Filter, "member" | "session">,
): StatRow<R>[] => {
  const tally = TALLIES[report](scope);
  const { from, where, params } = select(db, scope, filter);
  const bySession = grouping.startsWith("session") || filter.session !== undefined;
  const byCharacter = grouping.endsWith("character") || filter.member !== undefined;
  const groups = listed("j.chronicle", bySession && "j.session", byCharacter && "c.key");
  return db
    .prepare<[object], StatRow<R>>(
      `SELECT :id AS chronicle, ${bySession ? "j.session" : "NULL"} AS session,
        ${byCharacter ? "c.id AS character, c.name" : "NULL AS character, NULL AS name"}, ${tally.columns}
      FROM ${from} ${tally.joins ?? ""}
      WHERE ${where} AND j.revertible AND j.reverted_by IS NULL AND ${tally.where}
      GROUP BY ${listed(groups, tally.by)} ORDER BY ${listed(groups, tally.order)}`,
    )
    .all({ ...params, id: scope.chronicle });
};

/** Where a character stood after each entry, as the sheet read at the time. */
export const TimelineRow = named(
  "TimelineRow",
  shape({
    seq: integer,
    chronicle: string,
    session: nullable(integer),
    character: string,
    name: string,
    entry: integer,
    occurredAt: string,
    ...perDamage(() => integer),
    levels: integer,
    level: nullable(Level),
    penalty: nullable(integer),
    blood: nullable(integer),
    condition: Condition,
  }),
);
export type TimelineRow = TypeOf<typeof TimelineRow>;

export const timelineRows = (db: Db, scope: Scope, filter: Filter, limit: number): TimelineRow[] => {
  const { from, where, order, params } = select(db, scope, filter);
  return db
    .prepare<[object], TimelineRow>(
      `SELECT j.seq, :id AS chronicle, j.session, c.id AS character, c.name, j.entry, j.occurred_at AS occurredAt,
        j.bashing, j.lethal, j.aggravated, j.bashing + j.lethal + j.aggravated AS levels, j.level, j.penalty, j.blood,
        j.condition
      FROM ${from} WHERE ${where} ORDER BY ${order} LIMIT +:limit`,
    )
    .all({ ...params, id: scope.chronicle, limit });
};
