import { findEvent } from "../domain/events.ts";
import { inserter } from "./engine/inserter.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";
import { isPlaced } from "./mended/placements.ts";
import { WITH_STORY } from "./story.ts";
import { feedingLine } from "./totals/tally.ts";

const insert = inserter("feedings");
const remove = statement<[number, number]>("DELETE FROM feedings WHERE stream = ? AND entry = ?");

/**
 * The entries that stand and by which a character fed, each with its line in the report. A night of hunting has no line.
 * `in_time` is false for one that was entered later than it happened.
 */
export const feedings: Projection = {
  name: "feedings",
  version: 1,
  tables: `
    CREATE TABLE feedings (
      stream INTEGER, entry INTEGER, seq INTEGER NOT NULL, in_time INTEGER NOT NULL, heading TEXT, words TEXT,
      PRIMARY KEY (stream, entry)
    ) WITHOUT ROWID;`,
  onCharacter: (db, step) => {
    const { seq, stream, entry, effects, after } = step;
    if (effects.reverts !== null) remove(db).run(stream, effects.reverts);
    const line = effects.gained + effects.surplus > 0 ? feedingLine(effects) : undefined;
    if (line || (effects.night !== null && findEvent(entry.events, "WakingPaid")?.hunting))
      insert(db, [stream, after.entry, seq, Number(!isPlaced(step)), line?.heading ?? null, line?.words ?? null]);
  },
};

const lastFed = statement<[{ stream: number }], { night: number | null }>(`
  SELECT max(y.night) AS night FROM feedings f CROSS JOIN journal j ON j.seq = f.seq ${WITH_STORY} WHERE f.stream = :stream
  AND f.entry >= coalesce((SELECT entry FROM feedings WHERE stream = :stream AND in_time ORDER BY entry DESC LIMIT 1), 0)`);

/** The latest night on which a character fed or hunted. */
export const nightLastFed = (db: Db, stream: number): number | null => lastFed(db).get({ stream })?.night ?? null;
