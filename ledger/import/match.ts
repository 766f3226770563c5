import * as E from "fp-ts/lib/Either.js";
import { wouldNotFit } from "../../domain/character/guards.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Character } from "../../domain/character/state.ts";
import { DAMAGES } from "../../domain/character/track.ts";
import { NO_HEAD } from "../../store/entry.ts";
import { entryText } from "../../wording/entries.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import { explain } from "../../wording/rules.ts";
import { joined, type Text } from "../../wording/text.ts";
import { fillingIn, makingRoom, registration } from "./difference.ts";
import { type Baseline, DryRun, type SheetOrder } from "./imported.ts";
import type { Actor } from "./source.ts";

interface Match {
  readonly orders: readonly SheetOrder[];
  /** What they do, in the words of the history. */
  readonly summary: Text;
  readonly warnings: readonly Text[];
  /** Why the sheet cannot be made to match. */
  readonly problem?: Text;
}

/** Leaves out what a character of this kind cannot have, and gives a ghoul a pool that holds its blood. */
const suited = (actor: Actor, held: Character["profile"] | undefined): { actor: Actor; warnings: Text[] } => {
  const { generation, bloodMax, bloodPerTurn, bloodReserve, ...rest } = actor.profile;
  const kind = rest.kind ?? held?.kind ?? "vampire";
  if (kind === "vampire") return { actor, warnings: [] };
  const warnings = generation === undefined ? [] : [onSheets.onlyVampires];
  if (kind === "mortal") {
    if (actor.blood) warnings.push(onSheets.mortalBlood);
    return { actor: { ...actor, profile: rest, blood: undefined }, warnings };
  }
  const max = bloodMax ?? Math.max(held?.kind === "ghoul" ? held.bloodMax : 1, actor.blood ?? 0);
  return { actor: { ...actor, profile: { ...rest, bloodMax: max, bloodPerTurn, bloodReserve } }, warnings };
};

/** The rules would take too much damage as an open case, and too much blood as a surplus. In a file, both are slips. */
const excessOf = ({ track, blood, willpower }: Actor, sheet: Sheet): Text | undefined => {
  const levels = DAMAGES.reduce((sum, damage) => sum + (track[damage] ?? sheet.track[damage]), 0);
  const [boxes, max, rating] = [sheet.track.boxes.length, sheet.blood?.max ?? 0, sheet.willpower?.max ?? 0];
  if (levels > boxes) return explain(wouldNotFit({ what: "track", levels, boxes }));
  if (blood !== undefined && blood > max) return explain(wouldNotFit({ what: "blood", blood, max }));
  return willpower !== undefined && willpower > rating ? onSheets.overRating(willpower, rating) : undefined;
};

/** How one character, registered or not, comes to read as the file has it. Each order is tried on the rules. */
export const match = (baseline: Baseline, character: string, state: Character | undefined, given: Actor): Match => {
  const { actor, warnings } = suited(given, state?.profile);
  const dryRun = new DryRun({ ...baseline, cast: new Map(state ? [[character, { head: NO_HEAD, state }]] : []) });
  const orders: SheetOrder[] = [];
  const lines: Text[] = [];

  const play = (next: readonly SheetOrder[]): Text | undefined => {
    for (const order of next) {
      const outcome = dryRun.play({ ...order, chronicle: baseline.id });
      if (E.isLeft(outcome)) return outcome.left.detail;
      orders.push(order);
      lines.push(entryText(outcome.right.events));
    }
    return undefined;
  };
  const sheet = (): Sheet => dryRun.sheet(character);

  const problem =
    play(state ? makingRoom(actor, sheet()) : [registration(actor, character)]) ??
    excessOf(actor, sheet()) ??
    play(fillingIn(actor, sheet()));
  return { orders, summary: joined(lines, "; "), warnings, problem };
};
