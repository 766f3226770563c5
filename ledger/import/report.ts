import { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";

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
    /** Which sheet of a workbook, where several hold a log. */
    sheet: Name,
    /** For a log that differs from one imported before: add only its unmatched rows, or take it as another log. */
    changed: c.oneOf("merge", "separate"),
    /** Whoever is registered is an NPC. */
    npc: c.boolean,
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
    kind: c.oneOf("log", "actor"),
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
    needs: c.list(c.oneOf("create", "dates", "changed")),
    /** Names, as the file spells them, that `create` would register. */
    unknownCharacters: c.list(c.string),
    /** The ids of those registered. */
    created: c.list(c.string),
    /** The sessions that the imported rows count toward. */
    sessions: c.list(c.integer),
    /** Where the file's characters end, or would end. Empty unless `ok`. */
    sheets: c.list(Sheet),
  }),
);
export type ImportReport = c.TypeOf<typeof ImportReport>;
