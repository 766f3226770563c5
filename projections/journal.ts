import { isChronicleEvent } from "../domain/actions/marks.ts";
import type { Entry } from "../store/entry.ts";
import type { CharacterStep, Projection } from "./engine/projection.ts";
import { inserter } from "./engine/inserter.ts";
import type { Db } from "./engine/sql.ts";
import { restOf } from "./remake.ts";

const insert = inserter("journal");

interface Row extends Pick<CharacterStep, "seq" | "chronicle" | "stream"> {
  readonly entry: Entry;
  readonly action: Pick<CharacterStep["action"], "id" | "single">;
}

export const addToJournal = (db: Db, step: Row, events: readonly unknown[]): void => {
  const { seq, chronicle, stream, action } = step;
  const { stamp, stored, last } = step.entry;
  insert(db, [
    seq,
    chronicle,
    stream,
    stamp.entry,
    last.revision - stored.length + 1,
    action.single ? null : action.id,
    Number(stamp.action !== undefined),
    String(stamp.command.type),
    stamp.commandId,
    stamp.actor,
    stamp.session,
    Number(stamp.late),
    stamp.occurredAt,
    stamp.recordedAt,
    stamp.clock ?? null,
    last.hash,
    JSON.stringify(stamp.command),
    JSON.stringify(events),
    restOf(step.entry, events.length),
  ]);
};

/**
 * Each entry as the log has it, a chronicle's own included, without the marks. A row never changes. `action` is null
 * for an action of one entry, and `is_step` marks an entry that only carries the id of the command that started it.
 */
export const journal: Projection = {
  name: "journal",
  version: 2,
  tables: `
    CREATE TABLE journal (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, stream INTEGER NOT NULL, entry INTEGER NOT NULL,
      revision INTEGER NOT NULL, action TEXT, is_step INTEGER NOT NULL,
      type TEXT NOT NULL, command_id TEXT NOT NULL, actor TEXT NOT NULL, session INTEGER, late INTEGER NOT NULL,
      occurred_at TEXT NOT NULL, recorded_at TEXT NOT NULL, clock TEXT,
      hash TEXT NOT NULL, command TEXT NOT NULL, events TEXT NOT NULL, rest TEXT NOT NULL,
      UNIQUE (stream, entry)
    );
    CREATE INDEX journal_by_chronicle ON journal (chronicle);
    CREATE INDEX journal_by_session ON journal (chronicle, session);
    CREATE INDEX journal_by_action ON journal (chronicle, action) WHERE action IS NOT NULL;
    CREATE INDEX journal_by_clock ON journal (stream, clock) WHERE clock IS NOT NULL;`,
  afterwards: "CREATE INDEX journal_by_command ON journal (command_id);",
  onChronicle: (db, step) => addToJournal(db, step, step.entry.events.filter(isChronicleEvent)),
  onCharacter: (db, step) => addToJournal(db, step, step.entry.events),
};
