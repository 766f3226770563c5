import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { Half, EntryRef, ReplacementOf } from "../commands.ts";
import { type CharacterEvent, findEvent } from "../events.ts";
import { type Decision, refuse } from "../refusal.ts";
import { gainBlood, loseBlood } from "./blood.ts";
import type { RuleContext } from "./context.ts";
import type { Character } from "./state.ts";
import { applyDamage } from "./wounds.ts";

/** One character's half of a transfer. The harm is the table's to assign: no loss of blood brings any by itself. */
export const transferHalf = (
  { points, harm = 0, source, givenTo, takenFrom }: ReplacementOf<"TransferBlood"> & Half,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  if (takenFrom) return gainBlood({ points, source, takenFrom }, character, context);
  if (!givenTo) return refuse({ code: "not-allowed", reason: "notATransfer" });
  const bite = { type: "ApplyDamage", damage: "lethal", levels: harm, source, attacker: givenTo.character } as const;
  return pipe(
    loseBlood({ points, givenTo }, character, context),
    E.flatMap((lost) =>
      harm === 0
        ? E.right(lost)
        : E.map((hurt: CharacterEvent[]) => [...lost, ...hurt])(applyDamage(bite, character, context)),
    ),
  );
};

/** For half of a transfer, the entry that was first made as its other half. */
export const otherHalfOf = (events: readonly CharacterEvent[]): EntryRef | undefined =>
  findEvent(events, "BloodLost")?.givenTo ?? findEvent(events, "BloodGained")?.takenFrom;
