import { anyObject } from "../../domain/codec.ts";
import type { Replace } from "../../domain/secrets.ts";
import { copiesIn } from "../../projections/engine/lost.ts";
import { schemaNames } from "../../projections/engine/views.ts";
import type { Folder } from "../../store/folder.ts";
import { PATIENCE_MS, purge } from "../../store/purge.ts";
import { type Db, inTransaction } from "../../store/sql.ts";
import { chronicleStream } from "../../store/streams.ts";
import { mapCommand, mapEvent } from "../commands/secrets.ts";
import { keyOf, standInLike } from "./texts.ts";

// A copy of lost entries is a copy of the views, of any version. Its entries cannot be told from mends of the erased
// one, so the text goes wherever it stands. They can still be put back, as new entries.

/** All that is read from a copy. The rest was derived, and may hold the text in other spellings. */
const KEPT = {
  streams: "key name revision hash entry",
  journal:
    "seq stream entry revision type command_id actor session late occurred_at recorded_at clock hash command events rest",
};

const cutDown = (db: Db): void => {
  for (const [table, columns] of Object.entries(KEPT)) {
    const has = db.prepare<[string], string>("SELECT name FROM pragma_table_info(?)").pluck().all(table);
    db.exec(
      `CREATE TABLE kept_${table} AS SELECT ${has.filter((name) => columns.split(" ").includes(name)).join()} FROM ${table}`,
    );
  }
  for (const type of ["view", "table"] as const) {
    for (const name of schemaNames(db, type))
      if (!/^(kept_|checkpoint$)/.test(name)) db.exec(`DROP ${type} IF EXISTS "${name}"`);
  }
  for (const table of Object.keys(KEPT)) db.exec(`ALTER TABLE kept_${table} RENAME TO ${table}`);
  db.exec("CREATE INDEX by_seq ON journal (seq); CREATE INDEX by_entry ON journal (stream, entry)");
};

type Row = { seq: number; rest?: string | null } & Record<"command_id" | "actor" | "command" | "events", string>;

const objectsIn = (json: string): Readonly<Record<string, unknown>>[] => [JSON.parse(json)].flat().filter(anyObject.is);

/** Undefined for a row that holds none of the texts. */
const without = (row: Row, standIns: ReadonlyMap<string, string>): Row | undefined => {
  const met: string[] = [];
  const replace: Replace = (value, { name: field, secrecy }) => {
    const standIn = secrecy === "character" ? undefined : standIns.get(keyOf({ field, value }));
    return standIn === undefined ? value : (met.push(standIn), standInLike(value, standIn));
  };
  const [command] = objectsIn(row.command).map((each) => mapCommand(each, replace));
  const events = objectsIn(row.events).map((each) => mapEvent(each, replace));
  const [rest] = objectsIn(row.rest ?? "null");
  if (anyObject.is(rest?.mark)) mapEvent(rest.mark, replace);
  const actor = standIns.get(keyOf({ field: "actor", value: row.actor }));
  if (met.length === 0 && actor === undefined) return undefined;
  return {
    seq: row.seq,
    actor: actor ?? row.actor,
    command: JSON.stringify(command),
    events: JSON.stringify(events),
    command_id: row.command_id,
  };
};

/** `rest` has an action's steps, and the salts and digest against which a text could be guessed. Earlier views lack it. */
const forgetSalts = (db: Db, changed: readonly Row[]): void => {
  if (db.prepare("SELECT 1 FROM pragma_table_info('journal') WHERE name = 'rest'").get() === undefined) return;
  // An action's first mark may have the id of its steps as CHARACTER/ID.
  const ids = changed.flatMap(({ command_id: id }) => [id, id.slice(id.indexOf("/") + 1)]);
  db.prepare("UPDATE journal SET rest = 'null' WHERE command_id IN (SELECT value FROM json_each(?))").run(
    JSON.stringify(ids),
  );
};

/** `standIns` has the stand-in for each erased text, by its `keyOf`. */
export const eraseFromLostCopies = async (
  folder: Folder,
  chronicle: string,
  standIns: ReadonlyMap<string, string>,
): Promise<void> => {
  for (const { name } of await copiesIn(folder)) {
    const db = folder.open(name, PATIENCE_MS);
    try {
      const rows = db.prepare<[object], Row>(`SELECT j.* FROM streams s JOIN journal j ON j.stream = s.key
        WHERE substr(s.name || '/', 1, length(:under)) = :under`);
      const changed: Row[] = [];
      for (const row of rows.iterate({ under: `${chronicleStream(chronicle)}/` }))
        changed.push(...[without(row, standIns) ?? []].flat());
      inTransaction(db, "BEGIN IMMEDIATE", () => {
        if (changed.length > 0) cutDown(db);
        for (const row of changed) {
          const columns = Object.keys(row).map((column) => `${column} = :${column}`);
          db.prepare(`UPDATE journal SET ${columns.join()} WHERE seq = :seq`).run(row);
        }
        forgetSalts(db, changed);
      });
      await purge(db);
    } finally {
      db.close();
    }
  }
};
