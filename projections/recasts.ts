import type { Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";

const insert = statement<[number, number, number]>("INSERT INTO recasts VALUES (?, ?, ?)");

/** The entries that renamed a character, or changed who sees whom. Any older row of the public views may show that. */
export const recasts: Projection = {
  name: "recasts",
  version: 3,
  tables: "CREATE TABLE recasts (seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, whole_sight INTEGER NOT NULL);",
  onCharacter: (db, { seq, chronicle, before, after }) => {
    const differs = (["name", "npc", "seen"] as const).some((field) => before.profile[field] !== after.profile[field]);
    if (differs && before.entry > 0) insert(db).run(seq, chronicle, Number(before.profile.npc !== after.profile.npc));
  },
  onChronicle: (db, { seq, chronicle, before, after }) => {
    if (!before.houseRules.privateSheets !== !after.houseRules.privateSheets) insert(db).run(seq, chronicle, 1);
  },
};
