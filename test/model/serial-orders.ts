import { isDeepStrictEqual } from "node:util";
import { after, CAST, sheetOf, START } from "./reference.ts";

/** Bounds the search behind a failure. It can only make the test stricter. */
const MOST_TABLES = 200;

/** Every table that some serial order of these orders can leave, if just those marked `accepted` are accepted. */
function* outcomes(table, orders) {
  if (orders.length === 0) yield table;
  for (const order of orders) {
    const next = after(table, order);
    const rest = orders.filter((other) => other !== order);
    if (order.accepted === (next !== null)) yield* outcomes(next ?? table, rest);
  }
}

/** The distinct tables that the orders can make of the earlier ones, and that show these sheets. */
function* tablesAfter(earlier, orders, sheets) {
  const seen = new Set();
  for (const before of earlier) {
    for (const table of outcomes(before, orders)) {
      const key = JSON.stringify([table.done, table.undone, Object.entries(table.effects).sort()]);
      if (seen.has(key) || !CAST.every((each, at) => isDeepStrictEqual(sheetOf(table, each), sheets[at]))) continue;
      yield table;
      if (seen.add(key).size === MOST_TABLES) return;
    }
  }
}

function* startingWith(first, rest) {
  yield first;
  yield* rest;
}

/**
 * Gives a check to call after each round: is there a serial order within every round so far that explains all the
 * answers and sheets? Two orders may leave the same sheets and different things to undo, so a later round can send the
 * search back. Other orders are worked out only then.
 */
export const serialOrders = () => {
  let tables = [START].values();
  return (orders, sheets) => {
    const found = tablesAfter(tables, orders, sheets);
    const { done, value } = found.next();
    tables = startingWith(value, found);
    return !done;
  };
};
