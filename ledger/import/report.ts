import { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { LIMITS } from "../../domain/limits.ts";

export const DateOrder = c.oneOf("dmy", "mdy");
export type DateOrder = c.TypeOf<typeof DateOrder>;

export const ImportOptions = c.shape(
  {},
  {
    /** Checks and reports, and writes nothing. */
    dryRun: c.boolean,
    /** Registers the characters that a log names and the chronicle lacks. */
    create: c.boolean,
    /** Settles dates such as 01/02/2026. */
    dates: DateOrder,
    /** The file's name, where the path is only a spooled upload. */
    name: c.line(1024),
    /** Which sheet of a workbook, where several could be imported. */
    sheet: Name,
    /** For a log that differs from one imported before: add only its unmatched rows, or take it as another log. */
    changed: c.oneOf("merge", "separate"),
    /** Whoever is registered is an NPC, unless the file says otherwise. */
    npc: c.boolean,
    /** Changes the characters of a roster or an actor to match it, as one action. */
    update: c.boolean,
    /** The `preview` of a dry run's report. The update is a conflict unless it would still do just that. */
    preview: Name,
    /** Lets a log end the open session, though it has no row in it or is dated before it. */
    endSession: c.boolean,
    /** Of a text file, where it is none of UTF-8, UTF-16 and Windows-1252. */
    encoding: Name,
    /** What some headings mean, as `Wounds=lethal,Hit points=ignore`. */
    columns: c.text(LIMITS.note),
  },
);
export type ImportOptions = c.TypeOf<typeof ImportOptions>;

const Remark = c.shape({ line: c.nullable(c.integer), detail: c.string });
export type Remark = c.TypeOf<typeof Remark>;

export const ImportReport = c.named(
  "ImportReport",
  c.shape({
    /** False if there is any problem, and then nothing was written. */
    ok: c.boolean,
    dryRun: c.boolean,
    kind: c.oneOf("log", "actor", "roster"),
    /** The file's rows, less the header and the empty ones. An actor is one row. */
    rows: c.integer,
    /** Rows that were recorded, or that a dry run would record. */
    imported: c.integer,
    /** Rows that an earlier import recorded. */
    already: c.integer,
    skipped: c.list(c.shape({ line: c.integer, detail: c.string })),
    problems: c.list(Remark),
    /** Worth a look, and no obstacle. */
    warnings: c.list(Remark),
    /** The options that would settle some of the problems or warnings, for a form to offer. */
    needs: c.list(c.oneOf("create", "dates", "changed", "update", "endSession", "columns")),
    /** The headings of the columns that were not read, and what `columns` may say that they mean. */
    unread: c.shape({ headings: c.list(c.string), meanings: c.list(c.string) }),
    /** Names, as the file spells them, that `create` would register. */
    unknownCharacters: c.list(c.string),
    /** The ids of those registered. */
    created: c.list(c.string),
    /** The sessions that the imported rows count toward. */
    sessions: c.list(c.integer),
    /** The sessions that the import starts, and those that it ends and seals, an open one among them. */
    sessionsStarted: c.list(c.integer),
    sessionsEnded: c.list(c.integer),
    /** What an update changes on each existing character. */
    changes: c.list(c.shape({ line: c.nullable(c.integer), character: c.string, name: c.string, detail: c.string })),
    /** Stands for an update's changes, and for the sheets that they start from. Null for any other import. */
    preview: c.nullable(c.string),
    /** Where the file's characters end, or would end. Empty unless `ok`. */
    sheets: c.list(Sheet),
  }),
);
export type ImportReport = c.TypeOf<typeof ImportReport>;
