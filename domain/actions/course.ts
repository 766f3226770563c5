import * as E from "fp-ts/lib/Either.js";
import type { Character } from "../character/state.ts";
import type { Chronicle } from "../chronicle/chronicle.ts";
import type { Anchor, CommandOf, EntryRef, supposingFields } from "../commands.ts";
import type { ChronicleEvent, Then } from "../events.ts";
import { type EntryStatuses, statusOf } from "../history/lineage.ts";
import type { Placement } from "../history/placement.ts";
import { type Decision, refuse } from "../refusal.ts";
import type { Made } from "./undo.ts";

// The facts of a what-if as mended: where it applies, and what stands from there on.

export type Supposing = Pick<CommandOf<"Retcon">, "character" | keyof typeof supposingFields>;

/** Whether a what-if says one thing: a change, an omission, or a forgotten entry and its place. */
export const isClear = ({ entry, with: supposed, without = false, after = false, forSession }: Supposing): boolean =>
  (supposed === undefined) === without &&
  (entry === undefined) !== (forSession === undefined) &&
  !(without && (after || entry === undefined));

/** An entry that stands, and where. `origin` is the number by which the other half of a transfer names it. */
export interface Standing extends Made {
  readonly place: number;
  readonly root: number;
  readonly origin: number;
}

/** One character's mended history, from a point at which it agrees with the record. */
export interface Course {
  readonly start: Character;
  readonly standing: readonly Standing[];
}

/** One of the chronicle's own entries. A night is `undone` if all its charges were taken back. */
export interface OwnEntry {
  readonly place: number;
  readonly entry: number;
  readonly events: readonly ChronicleEvent[];
  readonly undone: boolean;
}

export interface Spot {
  /** Whom it is about and, unless it is a forgotten entry, the form that stands of the entry that was named. */
  readonly character: string;
  readonly target?: EntryRef;
  /** A forgotten entry goes after all that stands at this place, which is the anchor's. */
  readonly place: number;
  readonly anchor: Anchor;
  readonly belongs: Then;
  readonly session: number | null;
  readonly occurredAt?: string;
  /** The first place that may change, and the last that is decided again. */
  readonly first: number;
  readonly last: number;
  /** The chronicle just before the first, and its entries from there to the last. */
  readonly chronicle: Chronicle;
  readonly own: readonly OwnEntry[];
}

export type Named = Pick<Spot, "character" | "target" | "place" | "anchor" | "session" | "occurredAt" | "first">;

/** What it takes to find an entry in mended history. `latest` is its character's latest entry. */
interface Whereabouts {
  readonly latest: number;
  readonly statuses: EntryStatuses;
  readonly placementOf: (form: EntryRef) => Placement | undefined;
  readonly otherHalfOf: (form: EntryRef) => EntryRef | undefined;
}

/** Any form of an entry means the one that stands. A transfer starts at the earlier of its halves. */
export const namedBy = (
  named: EntryRef,
  isAfter: boolean,
  { latest, statuses, placementOf, otherHalfOf }: Whereabouts,
): Decision<Named> => {
  const { character, entry } = named;
  const status = statusOf(statuses, named);
  const standing = statusOf(statuses, status.first).standing.at(-1);
  const anchor = standing ?? status.first;
  const placement = placementOf(anchor);
  if (!placement) return refuse({ code: "not-found", reason: "unknownEntry", entry, latest });
  if (!standing && !isAfter) {
    return refuse({ code: "cannot-revert", reason: "alreadyReverted", entry, by: status.takenBackBy ?? entry });
  }
  const { place, session, occurredAt } = placement;
  if (isAfter) return E.right({ character, anchor, place, first: place, session, occurredAt });
  const other = otherHalfOf(anchor);
  const first = Math.min(place, (other && placementOf(other)?.place) ?? place);
  return E.right({ character: anchor.character, target: anchor, anchor, place, first, session, occurredAt });
};
