import { setImmediate } from "node:timers/promises";
import { StoreError } from "../../store/log.ts";
import { logOf } from "../ledger/reading.ts";

/**
 * Comes between a ledger and its store. `delays` hold appends back, so that racing commands interleave in many ways.
 * An `outage` lets `after` appends through and fails the next, which `lands` or not; if it `lasts`, so do all later ones.
 */
export const unsteady = (ledger) => {
  const log = logOf(ledger);
  let plan = { delays: [0], outage: undefined };
  let count = 0;
  const real = log.append;
  log.append = async (...args) => {
    const { delays, outage } = plan;
    const nth = count++;
    for (let turn = 0; turn < delays[nth % delays.length]; turn++) await setImmediate();
    if (!outage || nth < outage.after || (nth > outage.after && !outage.lasts)) return real(...args);
    if (nth > outage.after || !outage.lands) throw new StoreError("unavailable", "unplugged");
    await real(...args);
    throw new StoreError("outcome-unknown", "unplugged");
  };
  /** Sets the plan from now on. With none, the store is sound. */
  return ({ delays = [0], outage = undefined } = {}) => {
    plan = { delays, outage };
    count = 0;
  };
};
