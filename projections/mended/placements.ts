import { anyObject } from "../../domain/codec.ts";
import { Anchor, type EntryRef } from "../../domain/commands.ts";
import { earlierForm } from "../../domain/history/lineage.ts";
import { type Placement, placementOf } from "../../domain/history/placement.ts";
import { sessionEnd } from "../chronicles.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { inserter } from "../engine/inserter.ts";
import { type Db, statement } from "../engine/sql.ts";
import { seqOf } from "../queries/points.ts";

/** Fragments over `journal j`, and over the `placements p` that `PLACED` joins to it. No row means the entry's own place. */
export const PLACED = "LEFT JOIN placements p ON p.seq = j.seq";
export const PLACE = "coalesce(p.place, j.seq)";
export const ROOT = "coalesce(p.root, j.seq)";
export const KIND = "coalesce(p.kind, j.type)";
export const HAPPENED_AT = "coalesce(p.occurred_at, j.occurred_at)";

const find = statement<[number, string, number], Placement>(`
  SELECT j.session, ${PLACE} AS place, ${ROOT} AS root, ${KIND} AS kind, ${HAPPENED_AT} AS occurredAt
  FROM characters c CROSS JOIN journal j ON j.stream = c.key ${PLACED} WHERE c.chronicle = ? AND c.id = ? AND j.entry = ?`);

export const placementIn = (db: Db, chronicle: number, { character, entry }: EntryRef): Placement | undefined =>
  find(db).get(chronicle, character, entry);

/** The entry after which a retcon has put in a new one. */
const anchorOf = ({ entry }: CharacterStep): Anchor | undefined => {
  const { carried } = entry.stamp.command;
  return anyObject.is(carried) && Anchor.is(carried.after) ? carried.after : undefined;
};

const placeOfAnchor = (db: Db, chronicle: number, { character, entry }: Anchor): number | undefined =>
  character === undefined
    ? seqOf(db, { key: chronicle }, entry)
    : placementIn(db, chronicle, { character, entry })?.place;

/** Whether an entry stands in for another, or was forgotten. */
export const isPlaced = (step: CharacterStep): boolean =>
  step.effects.isForm &&
  (step.entry.stamp.late || earlierForm(step.id, step.effects) !== null || anchorOf(step) !== undefined);

const insert = inserter("placements");

export const placements: Projection = {
  name: "placements",
  version: 1,
  tables: `
    CREATE TABLE placements (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, place INTEGER NOT NULL, root INTEGER NOT NULL,
      kind TEXT NOT NULL, occurred_at TEXT NOT NULL
    );
    CREATE INDEX placements_in_order ON placements (chronicle, place, root);`,
  onCharacter: (db, step) => {
    if (!isPlaced(step)) return;
    const { seq, chronicle, id, entry, effects } = step;
    const earlier = earlierForm(id, effects);
    const original = earlier ? placementIn(db, chronicle, earlier) : undefined;
    const anchor = anchorOf(step);
    const ended = anchor ? placeOfAnchor(db, chronicle, anchor) : sessionEnd(db, chronicle, entry.stamp.session);
    const { place, root, kind, occurredAt } = placementOf(seq, entry.stamp, original, ended);
    insert(db, [seq, chronicle, place, root, kind, occurredAt]);
  },
};
