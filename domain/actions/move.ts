import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isHit, type Recorded } from "../character/history.ts";
import type { GroupMember } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, refuse } from "../refusal.ts";
import { entriesFrom, type Facts, type Planned } from "./facts.ts";
import { entryMeant, remarksOf } from "./mend.ts";
import { latestHit, type Past } from "./past.ts";
import type { Step } from "./step.ts";

type Move = Extract<GroupMember, { type: "MoveHit" }>;

const hitMeant = (move: Move, facts: Facts): Planned<Past> =>
  E.flatMap(entryMeant(move, facts, latestHit), (past) =>
    past && isHit(past) ? E.right(past) : refuse({ code: past ? "not-allowed" : "not-found", reason: "notAHit" }),
  );

/** Whether the hit left for `to` and never arrived, as when format 1 stopped between a move's two entries. */
const isUnderWay = (hit: Past, { character, to }: Move, facts: Facts): Planned<boolean> => {
  const { left } = hit;
  if (left?.to !== to || left.entry !== hit.revertedBy || left.action !== undefined) return E.right(false);
  const isArrival = ({ events }: Recorded): boolean => {
    const from = findEvent(events, "DamageApplied")?.movedFrom;
    return from?.character === character && from.entry === hit.entry;
  };
  return E.map((entries: Recorded[]) => !entries.some(isArrival))(entriesFrom(facts, to, 1));
};

const leave = ({ to, ...move }: Move, hit: Past): Step => ({
  order: { ...move, type: "RevertEntry", entry: hit.entry, movedTo: to },
});

/** The whole hit, overflow included. */
const arrive = ({ character, to, forSession }: Move, hit: Past): Step[] =>
  hit.events.flatMap((event) =>
    event.type === "DamageApplied"
      ? {
          session: hit.session,
          order: {
            type: "ApplyDamage",
            character: to,
            damage: event.damage,
            levels: event.levels + (findEvent(hit.events, "OverflowReferred")?.levels ?? 0),
            source: event.source,
            attacker: event.attacker,
            attackerCharacter: event.attackerCharacter,
            turn: event.turn,
            movedFrom: { character, entry: hit.entry },
            forSession,
            ...remarksOf(hit),
          },
        }
      : [],
  );

/** A hit leaves one character and lands on another. */
export const moveHit = (move: Move, facts: Facts): Planned<Step[]> =>
  pipe(
    demand(move.to !== move.character, { code: "invalid", reason: "sameCharacter" }),
    E.flatMap(() => hitMeant(move, facts)),
    E.flatMap((hit) =>
      E.map((hasLeft) => [...(hasLeft ? [] : [leave(move, hit)]), ...arrive(move, hit)])(isUnderWay(hit, move, facts)),
    ),
  );
