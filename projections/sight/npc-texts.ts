import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import { inserter } from "../engine/inserter.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { type Db, statement } from "../engine/sql.ts";
import { mapEvent } from "./fields.ts";

// What was written on a character while they were an NPC, and so stays secret when they stop being one.

/** The `last` of a span that goes on. */
const OPEN = Number.MAX_SAFE_INTEGER;

/** The fields whose text stays in a character's state, from where later entries and sheets repeat it. */
export const isLabel = (field: string): boolean => field === "status" || field === "statuses" || field === "turn";

const addSpan = inserter("npc_spans");
const closeSpan = statement<[number, number]>(`UPDATE npc_spans SET last = ? WHERE stream = ? AND last = ${OPEN}`);
const spanning = statement<[{ chronicle: number; character: string; entry: number }], { last: number }>(`
  SELECT last FROM npc_spans WHERE stream = (SELECT key FROM characters WHERE chronicle = :chronicle AND id = :character)
    AND first <= :entry ORDER BY first DESC LIMIT 1`);
const anySpan = statement<[number], unknown>("SELECT 1 FROM npc_spans WHERE stream = ?");
const hideLabel = statement<[number, string]>("INSERT OR REPLACE INTO npc_labels VALUES (?, ?, NULL)");
const showLabel = statement<[number, number, string]>(
  "UPDATE npc_labels SET public_from = ? WHERE stream = ? AND label = ? AND public_from IS NULL",
);
const addSetter = inserter("status_setters", "ON CONFLICT DO NOTHING");

const isInSpan = (db: Db, chronicle: number, character: string, entry: number): boolean =>
  (spanning(db).get({ chronicle, character, entry })?.last ?? 0) >= entry;

/** A mend, a move and a ruling carry the text of the entry that they are about. */
const repeatsNpcText = (db: Db, { chronicle, id, after, effects }: CharacterStep): boolean => {
  const { reverts, reinstates, hit, movedFrom } = effects;
  return (
    [reverts, reinstates, hit].some(
      (entry) => entry !== null && entry !== after.entry && isInSpan(db, chronicle, id, entry),
    ) ||
    (movedFrom !== null && isInSpan(db, chronicle, movedFrom.character, movedFrom.entry))
  );
};

const labelsIn = (events: readonly CharacterEvent[]): string[] => {
  const labels: string[] = [];
  for (const event of events) {
    mapEvent(event, (value, { name }) => {
      if (isLabel(name)) labels.push(String(value));
      return value;
    });
  }
  return labels;
};

/** The status that an entry puts on anew. */
const statusPutOn = ({ entry, effects }: CharacterStep): string | undefined => {
  const set = effects.sets === "status" && effects.reinstates === null && findEvent(entry.events, "StatusSet");
  return set && set.on && !set.was ? set.status : undefined;
};

/**
 * `npc_spans` has the entries whose text is secret. `npc_labels` has the statuses and turn labels among it, each until
 * someone types it again in the open. `status_setters` says who has typed a status, and so may read it on the sheet.
 */
export const npcTexts: Projection = {
  name: "npc-texts",
  version: 1,
  tables: `
    CREATE TABLE npc_spans (stream INTEGER, first INTEGER, last INTEGER NOT NULL, PRIMARY KEY (stream, first)) WITHOUT ROWID;
    CREATE TABLE npc_labels (stream INTEGER, label TEXT, public_from INTEGER, PRIMARY KEY (stream, label)) WITHOUT ROWID;
    CREATE TABLE status_setters (
      chronicle INTEGER, actor TEXT, character TEXT, status TEXT, PRIMARY KEY (chronicle, actor, character, status)
    ) WITHOUT ROWID;`,
  onCharacter: (db, step) => {
    const { chronicle, stream, id, before, after } = step;
    const status = statusPutOn(step);
    if (status !== undefined) addSetter(db, [chronicle, step.entry.stamp.actor, id, status]);
    if (before.profile.npc) {
      if (!after.profile.npc) closeSpan(db).run(after.entry, stream);
    } else if (after.profile.npc) addSpan(db, [stream, after.entry, OPEN]);
    else if (repeatsNpcText(db, step)) addSpan(db, [stream, after.entry, after.entry]);
  },
  onSettled: (db, { chronicle, stream, id }, steps) => {
    if (anySpan(db).get(stream) === undefined) return;
    for (const step of steps) {
      const { before, after, entry, effects } = step;
      const labels = labelsIn(entry.events);
      if (labels.length === 0) continue;
      if (before.profile.npc) for (const label of labels) hideLabel(db).run(stream, label);
      else if (!isInSpan(db, chronicle, id, after.entry)) {
        const typed = statusPutOn(step) ?? effects.turn;
        if (typed !== null) showLabel(db).run(after.entry, stream, typed);
      }
    }
  },
};
