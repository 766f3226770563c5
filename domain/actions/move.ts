import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isHit, type Past, type Recorded } from "../character/history.ts";
import type { GroupMember, Place } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, refuse } from "../refusal.ts";
import { type Facts, known, pastAt, type Planned, needCharacters, search } from "./facts.ts";
import { entryMeant, remarksOf } from "./mend.ts";
import type { Step } from "./step.ts";

type Move = Extract<GroupMember, { type: "MoveHit" }>;

const hitMeant = (move: Move, facts: Facts): Planned<Past> =>
  E.flatMap(
    entryMeant(move, facts, (fates) => fates.latest(isHit)),
    (past) =>
      past && isHit(past) ? E.right(past) : refuse({ code: past ? "not-allowed" : "not-found", reason: "notAHit" }),
  );

/** Whatever became of the hit on the character that it was moved to. Undefined if it never got there. */
const arrivalOf = (hit: Past, { character, to }: Move, facts: Facts): Planned<Past | undefined> => {
  const isIt = ({ events }: Recorded): boolean => {
    const from = findEvent(events, "DamageApplied")?.movedFrom;
    return from?.character === character && (from.entry === hit.origin || hit.current?.(from.entry) === hit.entry);
  };
  return search(facts, to, (fates) => {
    const found = known(facts, to).history.findLast(isIt);
    return found && fates.of(found.entry);
  });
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

/** A hit leaves one character and lands on another. Format 1 could stop between the two, and then only lands it. */
export const moveHit = (move: Move, facts: Facts): Planned<Step[]> =>
  pipe(
    demand(move.to !== move.character, { code: "invalid", reason: "sameCharacter" }),
    E.flatMap(() => hitMeant(move, facts)),
    E.flatMap((hit) => {
      const both = [leave(move, hit), ...arrive(move, hit)];
      if (hit.movedTo !== move.to || hit.returned) return E.right(both);
      return E.map((arrived) => (arrived ? both : arrive(move, hit)))(arrivalOf(hit, move, facts));
    }),
  );

/** Without an id or an entry, a move that directly follows the same move means the same hit. */
export const withEntry = <M extends Move & { readonly id?: string }>(move: M, facts: Facts): Planned<M> => {
  if (move.entry !== undefined || move.id !== undefined) return E.right(move);
  const { state, history } = known(facts, move.character);
  const left = findEvent(history.at(-1)?.events ?? [], "EntryReverted");
  return E.as(
    needCharacters(facts, [{ character: move.character, from: state.entry }]),
    left?.movedTo === move.to && !left.returned ? { ...move, entry: left.entry } : move,
  );
};

/** The two entries of this very move, if it has been made and the hit is still where it went. */
export const madeAlready = (move: Move, facts: Facts): Planned<Place[] | undefined> => {
  const { character, entry, to } = move;
  if (entry === undefined) return E.right(undefined);
  return E.flatMap(pastAt(facts, { character, entry }), (hit) => {
    const left = hit?.movedTo === to && !hit.returned ? hit.revertedBy : null;
    if (!hit || left === null) return E.right(undefined);
    const places = (arrived: Past): Place[] => [
      { character, entry: left },
      { character: to, entry: arrived.entry },
    ];
    return pipe(
      arrivalOf(hit, move, facts),
      E.map((arrived) => (arrived?.revertedBy === null ? places(arrived) : undefined)),
    );
  });
};
