import fc from "fast-check";
import { become, feed, give, heal, hit, lose, regain, spend, spread, status, strive } from "../domain/vocabulary.ts";
import { CAST } from "./reference.ts";

// A script is drawn before it is played, so an order is a function of the entries made by then: `{ key, character, entry,
// isHit, isTransfer }`, latest first. It gives `{ command, target? }`, or nothing if it has no entry to act on. To add a command, add a
// line to ORDERS.

export const character = fc.constantFrom(...CAST);
const amount = fc.integer({ min: 1, max: 3 });

export const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const aHit = fc.tuple(amount, fc.constantFrom("bashing", "lethal", "aggravated")).map((blow) => hit(...blow));
const aSpend = amount.map((points) => spend(points, spread));
const aFeeding = amount.map((points) => feed(points));

const onOneCharacter = fc
  .tuple(
    character,
    weighted(
      [8, aHit],
      [3, amount.map((points) => heal(points, spread))],
      [2, aSpend],
      [2, aFeeding],
      [1, fc.constantFrom(become("dead"), become("active"))],
      [1, amount.map(lose)],
      [2, fc.oneof(amount.map(strive), amount.map(regain))],
      [1, fc.boolean().map((on) => status("staked", on))],
    ),
  )
  .map(([character, command]) => ({ character, ...command }));

const harm = fc.nat(1);

const aTransfer = fc
  .tuple(fc.shuffledSubarray(CAST, { minLength: 2, maxLength: 2 }), amount, harm)
  .map(([[character, to], points, harm]) => ({ character, ...give(points, to, { harm }) }));

export const always = (command) => command.map((command) => () => ({ command }));

/** An order on one of the last few entries, so that racing orders often want the same one. */
export const onEntry = (fields, commandOf, suits = Boolean, reach = 3) =>
  fc.tuple(fc.nat(reach), fields).map(([back, drawn]) => (entries) => {
    const suitable = entries.filter(suits);
    if (suitable.length === 0) return undefined;
    const { key, character, entry } = suitable[back % suitable.length];
    return { target: key, command: { character, entry, ...commandOf(drawn, character) } };
  });

export const bare = (type, suits?, reach?) => onEntry(fc.constant({ type }), (command) => command, suits, reach);

export const ORDERS = weighted(
  [8, always(onOneCharacter)],
  [
    4,
    always(
      fc
        .array(weighted([4, onOneCharacter], [1, aTransfer]), { minLength: 1, maxLength: 4 })
        .map((commands) => ({ type: "RecordTogether", commands })),
    ),
  ],
  [6, always(aTransfer)],
  [2, always(fc.record({ type: fc.constant("StartNight"), nights: amount, hunting: fc.boolean() }))],
  [1, always(amount.map((turn) => ({ type: "SetTurn", turn })))],
  [7, always(fc.constant({ type: "UndoLatest" }))],
  [5, always(fc.constant({ type: "RedoLatest" }))],
  [
    5,
    onEntry(
      fc.nat(CAST.length - 2),
      (other, from) => ({ type: "MoveHit", to: CAST.filter((each) => each !== from)[other] }),
      ({ isHit }) => isHit,
    ),
  ],
  [3, onEntry(fc.oneof(aHit, aSpend, aFeeding), (replacement) => ({ type: "CorrectEntry", with: replacement }))],
  [
    3,
    onEntry(
      fc.tuple(amount, harm),
      ([points, harm]) => ({ type: "CorrectEntry", with: give(points, undefined, { harm }) }),
      ({ isTransfer }) => isTransfer,
    ),
  ],
  [3, bare("RevertEntry")],
  [3, bare("ReinstateEntry")],
);

export const LEDGERS = 2;
export const CALLERS = ["Sara", "Tomás", "Vera"];

const ledger = fc.nat(LEDGERS - 1);

const call = fc.record({ order: ORDERS, caller: fc.constantFrom(...CALLERS), ledger, retryOn: ledger });

/** One ledger's store lets `after` appends through, and fails the next: before it lands, or once it has. */
const outage = fc.record({ ledger, after: fc.nat(4), lands: fc.boolean(), lasts: fc.boolean() });

const sometimes = (arbitrary, oneIn) => weighted([oneIn - 1, fc.constant(undefined)], [1, arbitrary]);

/** The calls are sent at once. When the store is back, `next` is sent before any of them is retried. */
const round = fc.record({
  calls: fc.array(call, { minLength: 1, maxLength: 4 }),
  /** How many turns of the event loop each append waits, in rotation. */
  delays: fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }),
  outage: sometimes(outage, 2),
  restart: sometimes(ledger, 12),
  next: sometimes(call, 3),
});

export const scripts = (seed, count, rounds) =>
  fc.sample(fc.noBias(fc.array(round, { minLength: rounds, maxLength: rounds })), { seed, numRuns: count });
