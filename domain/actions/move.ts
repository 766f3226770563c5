import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isHit, type Past, type Recorded, recordedAt } from "../character/history.ts";
import type { GroupMember } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, refuse } from "../refusal.ts";
import { type Facts, known, type Planned, needCharacters } from "./facts.ts";
import { entryMeant, remarksOf } from "./mend.ts";
import type { Step } from "./step.ts";

type Move = Extract<GroupMember, { type: "MoveHit" }>;

const hitMeant = (move: Move, facts: Facts): Planned<Past> =>
  E.flatMap(
    entryMeant(move, facts, (fates) => fates.latest(isHit)),
    (past) =>
      past && isHit(past) ? E.right(past) : refuse({ code: past ? "not-allowed" : "not-found", reason: "notAHit" }),
  );

/** Whether the hit left for `to` and never arrived, as when format 1 stopped between a move's two entries. */
const isUnderWay = (hit: Past, { character, to }: Move, facts: Facts): Planned<boolean> => {
  const left = recordedAt(known(facts, character).history, hit.revertedBy ?? 0);
  if (hit.movedTo !== to || hit.returned || left?.action !== undefined) return E.right(false);
  const isArrival = ({ events }: Recorded): boolean => {
    const from = findEvent(events, "DamageApplied")?.movedFrom;
    return from?.character === character && from.entry === hit.entry;
  };
  return E.as(needCharacters(facts, [{ character: to, from: 1 }]), !known(facts, to).history.some(isArrival));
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
