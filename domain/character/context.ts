import type { CharacterEvent, HouseRules } from "../events.ts";
import type { SettingEvent } from "./settings.ts";
import type { Track } from "./track.ts";

/** An earlier entry of the same character, and what has become of it. */
export interface PastEntry {
  readonly entry: number;
  readonly events: readonly CharacterEvent[];
  readonly revertedBy: number | null;
  /** Another form of it that stands: a correction, or what it corrected. */
  readonly replacedBy?: number;
  /** The entry of the ruling that stands on this entry's case. */
  readonly ruledBy: number | null;
  /** Boxes that paid the shortfall of hits since reverted. Levels healed from those hits now go back to these. */
  readonly heirs?: readonly { readonly of: number; readonly boxes: Track }[];
  /** For an entry that sets something: what the other entries that stand set it to, and whether after this one. */
  readonly rival?: { readonly setting: SettingEvent; readonly isLater: boolean };
  /** Its first form, if it is itself an entry put back. */
  readonly origin?: number;
  /** The number that an entry goes by now: its own, unless it was taken back and put back. */
  readonly current?: (entry: number) => number;
}

/** What a decision needs from outside the character. */
export interface DecisionContext {
  /** The session that the entry counts toward. */
  readonly session: number | null;
  /** Whether that session is not the open one. */
  readonly late?: boolean;
  readonly houseRules: HouseRules;
  /** The chronicle's turn marker, how many fights it has had, and the entry from which its turns are counted. */
  readonly turn?: number;
  readonly fights?: number;
  readonly countsFrom?: number;
  /** For a reversal or a correction, the entry to take back. */
  readonly past?: PastEntry;
  /** For a reinstatement, the entry to put back. */
  readonly earlier?: PastEntry;
}

/** What a correction's reversal passes to its replacement, so that the two are judged by their net change. */
export interface Balance {
  /** Boxes that the reversal has yet to clear. */
  readonly owed: number;
  /** Blood that the reverted entry had spent. */
  readonly refunded: number;
}

/** A correction mends the record of another moment: today's condition has no say in it, and today's turn goes on. */
export interface RuleContext extends DecisionContext, Balance {
  readonly correcting: boolean;
}
