import { failureOf, Halt } from "../../failure.ts";
import type { Outcome } from "./messages.ts";

export const outcomeOf = async <A>(work: () => Promise<A>): Promise<Outcome<A>> => {
  try {
    return { value: await work() };
  } catch (error) {
    try {
      return { failure: failureOf(error) };
    } catch (bug) {
      return { bug };
    }
  }
};

export const valueOf = <A>(outcome: Outcome<A>): A => {
  if ("value" in outcome) return outcome.value;
  throw "bug" in outcome ? outcome.bug : new Halt(outcome.failure.code, outcome.failure.detail, outcome.failure);
};
