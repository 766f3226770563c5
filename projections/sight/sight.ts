import { anyObject } from "../../domain/codec.ts";
import { EntryRef } from "../../domain/commands.ts";
import type { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { idOf } from "../../domain/ids.ts";
import { attackerAlias, attackerOf } from "../attackers.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { tellsOfNpc } from "./columns.ts";

// Who may see what. Whatever leaves the views for a reader passes through here or, in SQL, through columns.ts.
// A reader without NPCs is told nothing of a character who is one now, at any point in history.

export const sees = (reader: Pick<Scope, "npcs">, { npc }: { readonly npc: boolean | 0 | 1 | null }): boolean =>
  reader.npcs || !npc;

const bearer = statement<[number, string], { npc: 0 | 1 }>(
  "SELECT c.npc FROM aliases a JOIN characters c ON c.key = a.character WHERE a.chronicle = ? AND a.alias = ?",
);

/** Whether this text names someone that the reader may not know of. */
export const isHidden = (db: Db, scope: Scope, name: string | null): boolean =>
  !scope.npcs && name !== null && bearer(db).get(scope.key, idOf(name))?.npc === 1;

/** A command's `meta` may hold anything, so it is for those who see everything. */
export const seesMeta = (scope: Scope): boolean => scope.npcs;

/** What to keep from a reader: the characters, and a hit's attacker, which is free text. */
interface Secrets {
  readonly isHidden: (character: string) => boolean;
  readonly attacker: boolean;
}

const NAMING_FIELDS = new Set(["attackerCharacter", "movedFrom", "movedTo", "givenTo", "takenFrom"]);

const isSecret = (field: string, value: unknown, secrets: Secrets): boolean => {
  if (!NAMING_FIELDS.has(field)) return field === "meta" || (field === "attacker" && secrets.attacker);
  return secrets.isHidden(EntryRef.is(value) ? value.character : String(value));
};

/** An event or a command without its secret fields, each of which is optional. */
const without = <A extends Readonly<Record<string, unknown>>>(message: A, secrets: Secrets): A => {
  const copy = { ...message };
  for (const [field, value] of Object.entries(message)) {
    if (isSecret(field, value, secrets)) Reflect.deleteProperty(copy, field);
    else if (anyObject.is(value)) Reflect.set(copy, field, without(value, secrets));
  }
  return copy;
};

const telling = statement<[number, string | null], { tells: 0 | 1 }>(
  `SELECT ${tellsOfNpc("h.chronicle", "h.alias")} AS tells
  FROM (SELECT ? AS chronicle, ? AS alias) h ${attackerOf("h.chronicle", "h.alias")}`,
);

interface Entry {
  readonly actor: string;
  readonly command: Readonly<Record<string, unknown>>;
  readonly events: readonly CharacterEvent[];
}

/** A character's entry as the reader may see it. A player sees an attacker that they typed, or its loss would tell them whose name it is. */
export const seenEntry = (db: Db, scope: Scope, entry: Entry): Entry => {
  if (scope.npcs) return entry;
  const { actor, command, events } = entry;
  const alias = attackerAlias(effectsOf(events));
  const attacker = alias !== null && actor !== scope.player && telling(db).get(scope.key, alias)?.tells === 1;
  const secrets = { attacker, isHidden: (name: string) => isHidden(db, scope, name) };
  return { actor, command: without(command, secrets), events: events.map((event) => without(event, secrets)) };
};

/** For SQL's own functions, which cannot ask the views who is hidden: the events with nobody else named. */
export const namingNobody = (events: readonly CharacterEvent[]): CharacterEvent[] =>
  events.map((event) => without(event, { attacker: true, isHidden: () => true }));

export const seenChronicleEvents = (db: Db, scope: Scope, events: readonly ChronicleEvent[]): ChronicleEvent[] =>
  events.map((event) => {
    if (event.type === "NightStarted")
      return { ...event, except: event.except.filter((id) => !isHidden(db, scope, id)) };
    if (event.type !== "SessionEnded") return event;
    return { ...event, heads: event.heads.filter(({ character }) => !isHidden(db, scope, character)) };
  });

/** Whether an entry made its character an NPC, and so took them out of some readers' sight. */
export const hidesCharacter = (events: readonly CharacterEvent[]): boolean =>
  events.some(
    (event) =>
      (event.type === "CharacterChanged" && event.to.npc === true) ||
      (event.type === "EntryReverted" && event.profile?.npc === true),
  );
