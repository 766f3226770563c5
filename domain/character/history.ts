import { type CharacterEvent, findEvent } from "../events.ts";

/** An entry as the log has it. */
export interface Recorded {
  readonly entry: number;
  readonly events: readonly CharacterEvent[];
  readonly actor: string;
  readonly session: number | null;
  readonly occurredAt?: string;
  readonly recordedAt?: string;
  readonly note?: string;
  readonly secret?: string;
  /** For a step of a larger action: the chronicle's entry that started it, and which step this is. */
  readonly action?: number;
  readonly step?: number;
}

const BOOKKEEPING = ["EntryReverted", "EntryReinstated", "ShortfallRemoved"] as const;

export type OwnEvent = Exclude<CharacterEvent, { type: (typeof BOOKKEEPING)[number] }>;

const isOwn = (event: CharacterEvent): event is OwnEvent => !BOOKKEEPING.some((type) => type === event.type);

/** What an entry did itself. For a correction that is its replacement: its reversal stays. */
export const ownEvents = (events: readonly CharacterEvent[]): OwnEvent[] => events.filter(isOwn);

/** Whether an entry did something of its own that a reversal can take back. */
export const isRevertible = (events: readonly CharacterEvent[]): boolean =>
  events.some((event) => isOwn(event) && event.type !== "CharacterRegistered");

/** The harm of a transfer is no hit of its own: it goes where the blood goes. */
export const isHit = ({ entry, events }: Recorded): boolean =>
  findEvent(events, "DamageApplied")?.hit === entry && !findEvent(events, "BloodLost");
