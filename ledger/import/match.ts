import * as E from "fp-ts/lib/Either.js";
import { wouldNotFit } from "../../domain/character/guards.ts";
import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import type { Character } from "../../domain/character/state.ts";
import { DAMAGES } from "../../domain/character/track.ts";
import { entryText } from "../../wording/entries.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import { explain } from "../../wording/rules.ts";
import { joined, type Text } from "../../wording/text.ts";
import { type Baseline, inMemory } from "./baseline.ts";
import { tryOn } from "./dry-run.ts";
import type { SheetOrder } from "./plan.ts";
import { fillingIn, makingRoom, registration } from "./sheet-commands.ts";
import type { SheetInFile } from "./source.ts";

interface Match {
  readonly orders: readonly SheetOrder[];
  /** What they do, in the words of the history. */
  readonly summary: Text;
  readonly warnings: readonly Text[];
  /** Why the sheet cannot be made to match. */
  readonly problem?: Text;
}

/** Leaves out what a character of this kind cannot have, and gives a ghoul a pool that holds its blood. */
const suited = (
  actor: SheetInFile,
  held: Character["profile"] | undefined,
): { actor: SheetInFile; warnings: Text[] } => {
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
const excessOf = ({ track, blood, willpower }: SheetInFile, sheet: Sheet): Text | undefined => {
  const levels = DAMAGES.reduce((sum, damage) => sum + (track[damage] ?? sheet.track[damage]), 0);
  const [boxes, max, rating] = [sheet.track.boxes.length, sheet.blood?.max ?? 0, sheet.willpower?.max ?? 0];
  if (levels > boxes) return explain(wouldNotFit({ what: "track", levels, boxes }));
  if (blood !== undefined && blood > max) return explain(wouldNotFit({ what: "blood", blood, max }));
  return willpower !== undefined && willpower > rating ? onSheets.overRating(willpower, rating) : undefined;
};

/** How one character, registered or not, comes to read as the file has it. Each order is tried on the rules. */
export const match = (baseline: Baseline, character: string, given: SheetInFile): Match => {
  const state = baseline.characters.get(character)?.state;
  const { actor, warnings } = suited(given, state?.profile);
  const memory = inMemory(baseline);
  const orders: SheetOrder[] = [];
  const lines: Text[] = [];

  const play = (next: readonly SheetOrder[]): Text | undefined => {
    for (const order of next) {
      const outcome = tryOn(memory, { ...order, chronicle: baseline.id });
      if (E.isLeft(outcome)) return outcome.left.detail;
      orders.push(order);
      lines.push(entryText(outcome.right.steps.flatMap(({ events }) => events)));
    }
    return undefined;
  };
  const sheet = (): Sheet => sheetOf({ chronicle: baseline.id, character }, memory.stateOf(character));

  const problem =
    play(state ? makingRoom(actor, sheet()) : [registration(actor, character)]) ??
    excessOf(actor, sheet()) ??
    play(fillingIn(actor, sheet()));
  return { orders, summary: joined(lines, "; "), warnings, problem };
};
