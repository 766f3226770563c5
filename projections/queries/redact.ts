import { anyObject } from "../../domain/codec.ts";
import { Place } from "../../domain/commands.ts";
import { type CharacterEvent, type ChronicleEvent } from "../../domain/events.ts";

// Takes NPCs out of other people's entries, for a reader who may not know of them.

type Hidden = (name: string) => boolean;

const names = (value: unknown, hidden: Hidden): boolean =>
  typeof value === "string" ? hidden(value) : Place.is(value) && hidden(value.character);

const unless = <A>(value: A, hidden: Hidden): A | undefined => (names(value, hidden) ? undefined : value);

/** An attacker is free text, so whether to hide it is a question of its own. */
export const redactEvent = (event: CharacterEvent, hidden: Hidden, hidesAttacker: boolean): CharacterEvent => {
  if (event.type === "EntryReverted") return { ...event, movedTo: unless(event.movedTo, hidden) };
  if (event.type === "BloodLost") return { ...event, givenTo: unless(event.givenTo, hidden) };
  if (event.type === "BloodGained") return { ...event, takenFrom: unless(event.takenFrom, hidden) };
  if (event.type !== "DamageApplied") return event;
  const attacker = hidesAttacker ? undefined : event.attacker;
  return {
    ...event,
    attacker,
    attackerCharacter: unless(event.attackerCharacter, hidden),
    movedFrom: unless(event.movedFrom, hidden),
  };
};

export const redactChronicleEvent = (event: ChronicleEvent, hidden: Hidden): ChronicleEvent => {
  if (event.type === "NightStarted") return { ...event, except: event.except.filter((id) => !hidden(id)) };
  if (event.type !== "SessionEnded") return event;
  return { ...event, heads: event.heads.filter(({ character }) => !hidden(character)) };
};

const NAMING_FIELDS = new Set(["attackerCharacter", "movedFrom", "movedTo", "givenTo", "takenFrom"]);

export const redactCommand = (
  command: Readonly<Record<string, unknown>>,
  hidden: Hidden,
  hidesAttacker: boolean,
): Record<string, unknown> => {
  const isSecret = (field: string, value: unknown): boolean =>
    field === "meta" || (field === "attacker" ? hidesAttacker : NAMING_FIELDS.has(field) && names(value, hidden));
  return Object.fromEntries(
    Object.entries(command)
      .filter(([field, value]) => !isSecret(field, value))
      .map(([field, value]) => [field, anyObject.is(value) ? redactCommand(value, hidden, hidesAttacker) : value]),
  );
};
