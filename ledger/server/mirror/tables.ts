import { idOf } from "../../../domain/ids.ts";
import type { Schema } from "../../../domain/codec.ts";
import type { Db } from "../../../projections/engine/sql.ts";
import type { Mended } from "../../../projections/queries/changes.ts";
import { type Column, typedColumns } from "../../../projections/queries/column-types.ts";
import {
  type Cell,
  cellPages,
  cellReader,
  EXPORT_TABLES,
  exportRows,
  type ExportTable,
  type FlatRow,
} from "../../../projections/queries/exports.ts";
import type { Member } from "../../../projections/queries/roster.ts";
import { STAT_ROWS, statRows, type StatsReport } from "../../../projections/queries/stats.ts";
import type { Scope } from "../../../projections/scope.ts";
import { headingOf } from "../../../projections/effects.ts";
import { storyFields } from "../../../projections/story.ts";
import { BETWEEN_SESSIONS } from "../../../projections/totals/gathered.ts";
import { REPORTS } from "../../queries/stats.ts";

// What the mirror holds. Every column and row comes from an export or a report, so the mirror counts nothing itself.

/** What has happened in a chronicle since the mirror's checkpoint. With `after` at 0, all of it is copied again. */
export interface Change {
  readonly scope: Scope;
  readonly after: number;
  /** Older entries that were taken back. */
  readonly reverted: readonly number[];
  /** Whose history was mended, and from which place on. */
  readonly mended: readonly Mended[];
  /** Those who have a new entry. */
  readonly members: readonly Member[];
  /** Where their statistics may have changed. */
  readonly sessions: readonly number[];
}

export interface Table {
  readonly name: string;
  readonly columns: readonly Column[];
  /** What it is indexed by, after the chronicle. */
  readonly index: string;
  /** The public view, given the name under which each table is stored. */
  readonly view?: (stored: (name: string) => string) => string;
  /** The chronicle's rows that a change outdates: those in which each expression has one of its values. By default, all. */
  readonly stale?: (change: Change) => Readonly<Record<string, readonly Cell[]>>;
  /** With `stale`, only the rows whose `seq` is above this are outdated. */
  readonly staleAfter?: (change: Change) => number;
  /** The rows that take their place, and the new ones. */
  readonly pages: (change: Change) => Iterable<readonly (readonly Cell[])[]>;
}

export const quoted = (name: string): string => `"${name}"`;

const ofMembers = ({ members }: Change) => ({ character: members.map(({ id }) => id) });

/** No mend has changed a row of `history` up to this `seq`. */
const untouchedThrough = ({ after, mended }: Change): number =>
  Math.min(after, ...mended.map(({ first }) => first - 1));

/** PostgreSQL has no year 0, which the first hours of year 1 fall in east of Greenwich. */
const withYearsBc = (columns: readonly Column[]) => {
  const times = columns.flatMap(({ type }, place) => (type === "time" ? [place] : []));
  return (rows: Cell[][]): Cell[][] => {
    for (const row of rows) {
      for (const place of times) {
        const time = row[place];
        if (typeof time === "string" && time.startsWith("0000")) row[place] = `0001${time.slice(4)} BC`;
      }
    }
    return rows;
  };
};

const viewTable = (db: Db, name: ExportTable): Table => {
  const columns = typedColumns(db, name);
  const dated = withYearsBc(columns);
  const common = {
    name,
    columns,
    view: (stored: (name: string) => string) => `SELECT * FROM ${stored(name)}`,
    *pages({ scope, after }: Change) {
      for (const rows of cellPages(db, scope, name, after)) yield dated(rows);
    },
  };
  if (name === "sheets") return { ...common, index: "character", stale: ofMembers };
  if (name === "sessions") {
    const changed = ({ scope, after }: Change) => exportRows(db, scope, name, after, Number.MAX_SAFE_INTEGER);
    return {
      ...common,
      index: "session",
      stale: (change) => ({ session: changed(change).map((row) => row.session ?? null) }),
    };
  }
  if (name === "history") {
    const whose = columns.findIndex((column) => column.name === "character");
    return {
      ...common,
      index: "seq",
      stale: ({ mended }) => ({ character: mended.map(({ character }) => character) }),
      staleAfter: untouchedThrough,
      *pages(change) {
        const mended = new Set<Cell | undefined>(change.mended.map(({ character }) => character));
        for (const rows of common.pages(change)) yield rows.filter((row) => !mended.has(row[whose]));
        for (const { character } of change.mended) {
          for (const rows of cellPages(db, change.scope, name, untouchedThrough(change), character)) yield dated(rows);
        }
      },
    };
  }
  return {
    ...common,
    index: "seq",
    stale: ({ reverted }) => ({ seq: reverted }),
    *pages(change) {
      const read = cellReader(db, change.scope, name);
      for (const seq of change.reverted) yield dated(read(seq - 1, seq));
      yield* common.pages(change);
    },
  };
};

const snakeCase = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

const isNumber = ({ type, oneOf = [] }: Schema): boolean => type === "integer" || oneOf.some(isNumber);

/** The story's times, and so a count of nights, do not add up by session. `history` has them for each entry. */
const fieldsOf = (report: StatsReport): [string, Schema][] =>
  Object.entries(STAT_ROWS[report].schema.properties ?? {}).filter(
    ([field]) => !(field in storyFields) && field !== "nights",
  );

/** The words that a report has a row for, such as `source`: its first field after those of the group. */
const subjectOf = (report: StatsReport): string | undefined => {
  const fields = fieldsOf(report);
  const [field, schema] = fields[fields.findIndex(([name]) => name === "name") + 1] ?? [];
  return schema && !isNumber(schema) ? field : undefined;
};

/** The same for all the rows that a report would add together. No words begin with a tab, so that marks a character. */
const headingIn = (row: FlatRow, subject: string | undefined): string | null => {
  const words = subject === undefined ? null : row[subject];
  if (typeof words !== "string") return null;
  const character = row[`${subject ?? ""}Character`];
  if (typeof character === "string") return `\t${character}`;
  return subject === "attacker" ? idOf(words) || words : headingOf(words);
};

const text = (name: string): Column => ({ name, type: "text" });

/** A report by session and character. Its view spells each subject as the whole chronicle's report does, so that it adds up. */
const netTable = (db: Db, report: StatsReport): Table => {
  const [name, fields, subject] = [`net_${report}`, fieldsOf(report), subjectOf(report)];
  const shown = fields.map(([field]) => `${field === subject ? "s.words AS " : "n."}${quoted(snakeCase(field))}`);
  return {
    name,
    columns: [
      ...fields.map(([field, schema]): Column => ({
        name: snakeCase(field),
        type: isNumber(schema) ? "integer" : "text",
      })),
      text("heading"),
    ],
    index: "character",
    view: (stored) => `SELECT ${shown.join(", ")} FROM ${stored(name)} n LEFT JOIN ${stored("spellings")} s
      ON s.chronicle = n.chronicle AND s.report = '${report}' AND s.heading = n.heading`,
    stale: (change) => ({ ...ofMembers(change), [`coalesce(session, ${BETWEEN_SESSIONS})`]: change.sessions }),
    *pages({ scope, members, sessions }) {
      for (const session of sessions) {
        const rows: FlatRow[] = statRows(db, scope, report, "session-character", {
          members,
          session,
          withoutNights: true,
        });
        yield rows.map((row) => [...fields.map(([field]) => row[field] ?? null), headingIn(row, subject)]);
      }
    },
  };
};

const spellings = (db: Db): Table => ({
  name: "spellings",
  columns: ["chronicle", "report", "heading", "words"].map(text),
  index: "report",
  *pages({ scope }) {
    for (const report of REPORTS) {
      const subject = subjectOf(report);
      if (subject === undefined) continue;
      const rows: FlatRow[] = statRows(db, scope, report, "chronicle", { withoutNights: true });
      yield rows.map((row) => [scope.chronicle, report, headingIn(row, subject), row[subject] ?? null]);
    }
  },
});

export const tablesOf = (db: Db): Table[] => [
  ...EXPORT_TABLES.map((name) => viewTable(db, name)),
  ...REPORTS.map((report) => netTable(db, report)),
  spellings(db),
];
