import * as E from "fp-ts/lib/Either.js";
import type { Decision } from "../refusal.ts";
import { type Facts, isNeed, type Need, type Planned } from "./facts.ts";

/** Facts to add. A source may instead add characters to the `cast` that it has given. */
type More = Partial<Facts>;

/** The log answers later, and with null if it finds that what was read from it is out of date. */
export type Later = Promise<More | null>;

/** Where a plan gets its facts: the log, or a chronicle in memory. */
export interface FactSource<Supplied extends More | Later = More> {
  /** Those that are at hand. */
  readonly facts: Facts;
  readonly supply: (need: Need) => Supplied;
}

type Plan<A> = (facts: Facts) => Planned<A>;
type Settled<A> = Decision<A> | Promise<Decision<A> | null>;

/** Asks a plan again until it lacks nothing. It waits only if the source does, and gives null if the source does. */
export function planOn<A>(source: FactSource<Later>, plan: Plan<A>): Settled<A>;
export function planOn<A>(source: FactSource, plan: Plan<A>): Decision<A>;
export function planOn<A>({ facts: first, supply }: FactSource<More | Later>, plan: Plan<A>): Settled<A> {
  const ask = (facts: Facts): Settled<A> => {
    const planned = plan(facts);
    if (E.isRight(planned)) return planned;
    if (!isNeed(planned.left)) return E.left(planned.left);
    const supplied = supply(planned.left);
    return supplied instanceof Promise
      ? supplied.then((more) => more && ask({ ...facts, ...more }))
      : ask({ ...facts, ...supplied });
  };
  return ask(first);
}
