import type { Command } from "../../domain/commands.ts";
import { type DoorWith, LedgerError } from "../../ledger/door.ts";
import { CHRONICLE, scriptIn, type DemoStep } from "./script.ts";

const MINUTE = 60_000;
const WEEK = 7 * 24 * 60 * MINUTE;

/** Uneven gaps between entries, so that the log does not read like a clock. */
const GAPS = [2, 5, 1, 7, 3, 1, 9, 4].map((minutes) => minutes * MINUTE);
const gapAfter = (index: number): number => GAPS[index % GAPS.length] ?? MINUTE;

const lengthOf = (steps: readonly DemoStep[]): number => steps.reduce((sum, _step, index) => sum + gapAfter(index), 0);

/** Plays a weekly chronicle into the ledger through real commands. Its last session is still going on. */
export const playDemo = async (ledger: DoorWith<unknown>): Promise<void> => {
  const evenings = scriptIn(ledger.lang);
  const tonight = Date.now() - lengthOf(evenings.at(-1) ?? []);
  for (const [week, steps] of evenings.entries()) {
    let time = tonight - (evenings.length - 1 - week) * WEEK;
    for (const [index, [actor, order]] of steps.entries()) {
      const command: Command = { ...order, chronicle: CHRONICLE, occurredAt: new Date(time).toISOString() };
      const answer = await ledger.as({ ...ledger.caller, name: actor }).execute(command);
      if (!answer.ok) throw new LedgerError(answer.code, answer.detail);
      time += gapAfter(index);
    }
  }
};
