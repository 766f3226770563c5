import { onTestFinished, vi } from "vitest";
import { StoreError } from "../../store/log.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { logOf } from "./reading.ts";

/** Madrid on a store, after some commands. `another` opens one more ledger on the same log. */
export const madridOn = async (store, ...commands) => {
  const place = await store.create();
  const options = place.options();
  const ledger = await open(options);
  await play(ledger, ...MADRID, ...commands);
  const another = (extra = {}) => open({ ...place.options(), ...extra });
  const restart = async () => (await ledger.close(), open(options));
  return { ledger, options, place, another, restart };
};

/** For what no store has a say in. */
export const madrid = (...commands) => madridOn(stores[0], ...commands);

/** One command to Madrid, whose answer may be a refusal. */
export const send = (ledger, command, options?) => ledger.execute({ chronicle: "madrid", ...command }, options);

export const irena = (command) => ({ character: "irena", ...command });

export const register = (name, fields = {}) => ({ type: "RegisterCharacter", name, ...fields });

/** Fails each write with a batch whose first event passes the test, until the returned function is called. */
export const failAppends = (ledger, test) => {
  const log = logOf(ledger);
  const { append } = log;
  const unplugged = () => Promise.reject(new StoreError("unavailable", "unplugged"));
  log.append = (all) => (all.some(({ batch }) => test(batch[0])) ? unplugged() : append(all));
  return () => void Object.assign(log, { append });
};

/** Stops the calendar, and no timer, for the running test. */
export const setClock = (time) => {
  vi.setSystemTime(time);
  onTestFinished(() => void vi.useRealTimers());
};
