import type { Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";

const insert = statement<[number, number]>("INSERT INTO recasts VALUES (?, ?)");

/** The entries that renamed a character, or changed whether they are an NPC. Any older row of the public views may show that. */
export const recasts: Projection = {
  name: "recasts",
  version: 1,
  tables: "CREATE TABLE recasts (seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL);",
  onCharacter: (db, { seq, chronicle, before, after }) => {
    const differs = before.profile.name !== after.profile.name || before.profile.npc !== after.profile.npc;
    if (differs && before.entry > 0) insert(db).run(seq, chronicle);
  },
};
