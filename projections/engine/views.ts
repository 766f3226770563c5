import { sqliteCode } from "../../store/busy.ts";
import type { Position } from "../../store/log.ts";
import { PROJECTIONS } from "../all.ts";
import { type Db, statement } from "./sql.ts";

export { PROJECTIONS };

export const VERSIONS = PROJECTIONS.map(({ name, version }) => `${name}:${version}`).join(" ");

/** How far the views have got. It always falls between two entries. */
export interface Checkpoint {
  readonly position: Position | null;
  /** Of the event at `position`, to tell this log from another. */
  readonly hash: string | null;
  readonly seq: number;
  readonly indexed: 0 | 1;
  /** How many erasures the log had finished when the views were begun. One more, and they must be begun again. */
  readonly erasures: number;
}

const select = statement<[string], Checkpoint>(
  "SELECT position, hash, seq, indexed, erasures FROM checkpoint WHERE versions = ?",
);
const update = statement<[Checkpoint]>(
  "UPDATE checkpoint SET position = :position, hash = :hash, seq = :seq, indexed = :indexed",
);

/** Undefined for a new file, or one that other versions of the projections wrote. */
export const readCheckpoint = (db: Db): Checkpoint | undefined => {
  try {
    return select(db).get(VERSIONS);
  } catch (error) {
    if (sqliteCode(error) === "SQLITE_ERROR") return undefined;
    throw error;
  }
};

export const samePlace = (a: Checkpoint | undefined, b: Checkpoint | undefined): boolean =>
  a?.position === b?.position && a?.hash === b?.hash && a?.indexed === b?.indexed && a?.erasures === b?.erasures;

export const writeCheckpoint = (db: Db, checkpoint: Checkpoint): void => void update(db).run(checkpoint);

export const schemaNames = (db: Db, type: "table" | "view"): string[] =>
  db
    .prepare<[string], string>("SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite_%'")
    .pluck()
    .all(type);

/** Empties the views, inside the caller's transaction. */
export const resetViews = (db: Db, erasures: number): void => {
  for (const type of ["view", "table"] as const) {
    for (const name of schemaNames(db, type)) db.exec(`DROP ${type} "${name.replaceAll('"', '""')}"`);
  }
  db.exec(
    "CREATE TABLE checkpoint (versions TEXT NOT NULL, position TEXT, hash TEXT, seq INTEGER, indexed INTEGER, erasures INTEGER)",
  );
  db.prepare("INSERT INTO checkpoint VALUES (?, NULL, NULL, 0, 0, ?)").run(VERSIONS, erasures);
  for (const { tables } of PROJECTIONS) if (tables) db.exec(tables);
};

export const finishViews = (db: Db): void => {
  for (const { afterwards } of PROJECTIONS) if (afterwards) db.exec(afterwards);
};
