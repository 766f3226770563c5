import { type Opponent, roughSightOf } from "../../domain/character/rough.ts";
import { applyEntry } from "../../domain/character/state.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { characterAfter } from "../states.ts";
import { sees } from "./characters.ts";

interface Figure {
  readonly key: number;
  readonly id: string;
  readonly npc: 0 | 1;
  readonly seen: 0 | 1;
  readonly entry: number;
}

const atTable = statement<[number], Figure>(
  "SELECT key, id, npc, seen, entry FROM characters WHERE chronicle = ? AND NOT retired AND (seen OR NOT npc) ORDER BY key",
);

/** Those in rough sight. A reader who sees NPCs is told which of them the players are shown. */
export const inRoughSight = (db: Db, scope: Scope): Opponent[] =>
  atTable(db)
    .all(scope.key)
    .filter((figure) => figure.npc === 1 || !sees(scope, figure))
    .flatMap(({ key, entry }) => roughSightOf(characterAfter(db, key, entry)) ?? []);

const hides = (event: CharacterEvent): boolean => {
  const profile = event.type === "CharacterChanged" ? event.to : event.type === "EntryReverted" ? event.profile : {};
  return profile?.npc === true || profile?.seen === false;
};

/** Whether an entry of someone out of the reader's whole sight took them out of it, or changed how they look. */
export const changesSight = (db: Db, { key, npc, seen, entry }: Figure, events: readonly CharacterEvent[]): boolean => {
  if (events.some(hides)) return true;
  if (npc && !seen) return false;
  const before = characterAfter(db, key, entry - 1);
  return JSON.stringify(roughSightOf(before)) !== JSON.stringify(roughSightOf(applyEntry(before, events)));
};
