import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { owesWaking } from "../character/blood.ts";
import type { Night } from "../chronicle/chronicle.ts";
import { fact, type Facts, known, type Planned, needCharacters } from "./facts.ts";
import type { Step } from "./step.ts";

/** A charge for everyone who owes this night and is not let off. */
export const chargeNight = ({ night, due, except, hunting }: Night, facts: Facts): Planned<Step[]> => {
  const letOff = new Set(except);
  return pipe(
    fact(facts, "everyone"),
    E.map((everyone) => everyone.filter((id) => !letOff.has(id)).map((character) => ({ character }))),
    E.tap((asked) => needCharacters(facts, asked)),
    E.map((asked) =>
      asked
        .filter(({ character }) => owesWaking(known(facts, character).state, night))
        .map(({ character }): Step => ({ order: { type: "PayWakingCost", character, night, due, hunting } })),
    ),
  );
};
