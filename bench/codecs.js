// The codecs against the same shapes made only of io-ts's combinators: `npx tsx bench/codecs.js`.

import * as t from "io-ts";
import { Character } from "../domain/character/state.ts";
import { Command } from "../domain/commands.ts";
import { CharacterEvent } from "../domain/events.ts";
import { applyEntry, UNREGISTERED } from "../domain/index.ts";

const ROUNDS = 15;
const CALLS = 20_000;

const SCALARS = { integer: t.Int, string: t.string, boolean: t.boolean, null: t.null, object: t.UnknownRecord };

const anyOf = (types) => (types.length === 1 ? types[0] : t.union(types));

/** It checks no range or length, so it has less to do than the codec that it mirrors. */
const combinatorsOf = (schema) => {
  if (schema.oneOf) return anyOf(schema.oneOf.map(combinatorsOf));
  if (schema.enum) return anyOf(schema.enum.map((value) => t.literal(value)));
  if (schema.items) return t.array(combinatorsOf(schema.items));
  if (!schema.properties) return SCALARS[schema.type];
  const fields = (required) =>
    Object.fromEntries(
      Object.entries(schema.properties)
        .filter(([key]) => schema.required.includes(key) === required)
        .map(([key, field]) => [key, combinatorsOf(field)]),
    );
  const [required, optional] = [fields(true), fields(false)];
  const open =
    Object.keys(optional).length === 0 ? t.type(required) : t.intersection([t.type(required), t.partial(optional)]);
  // No combinator refuses an unknown field.
  const known = new Set(Object.keys(schema.properties));
  return t.refinement(open, (value) => Object.keys(value).every((key) => known.has(key)));
};

const irena = { chronicle: "madrid", character: "irena", id: "a1" };
const commands = [
  { type: "ApplyDamage", ...irena, damage: "lethal", levels: 2, source: "claws" },
  { type: "SpendBloodToHeal", ...irena, points: 1 },
  { type: "GainBlood", ...irena, points: 1 },
];
const events = [
  { type: "DamageApplied", damage: "lethal", levels: 2, hit: 2, source: "claws" },
  { type: "BloodSpent", points: 1, purpose: "healing", tally: null, perTurn: 1 },
  { type: "LevelsHealed", healed: [{ damage: "lethal", hit: 2 }] },
  { type: "BloodGained", points: 1, surplus: 0 },
];

const is = (codec, value) => codec.is(value);
const decode = (codec, value) => codec.decode(value)._tag === "Right";

const WORK = [
  ["is, events", CharacterEvent, is, events],
  ["is, a state", Character, is, [applyEntry(UNREGISTERED, events.slice(0, 1))]],
  ["decode, commands", Command, decode, commands],
];

const nanoseconds = (codec, check, values) => {
  const start = performance.now();
  for (let call = 0; call < CALLS; call++) {
    if (!check(codec, values[call % values.length])) throw new Error("A good value was refused.");
  }
  return ((performance.now() - start) * 1e6) / CALLS;
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

for (const [name, codec, check, values] of WORK) {
  const contenders = [codec, combinatorsOf(codec.schema)];
  const rounds = Array.from({ length: ROUNDS }, () => contenders.map((each) => nanoseconds(each, check, values)));
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  console.log(
    `${name}: ${ours.toFixed(0)} ns; combinators: ${theirs.toFixed(0)} ns; ${(theirs / ours).toFixed(1)} times`,
  );
}
