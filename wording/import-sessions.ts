import type { ImportReport } from "../ledger/import/report.ts";
import { type Text, text } from "./text.ts";

/** Such as "2-5, 9". */
export const ranges = (numbers: readonly number[]): string =>
  numbers
    .map((number, at) => {
      if (numbers[at - 1] !== number - 1) return `${at === 0 ? "" : ", "}${number}`;
      return numbers[at + 1] === number + 1 ? "" : `-${number}`;
    })
    .join("");

/** Names every session that an import starts or ends, for the command line and the browser alike. */
export const sessionChanges = ({ dryRun, sessionsStarted: started, sessionsEnded: ended }: ImportReport): Text[] => {
  const open = ended.filter((session) => !started.includes(session)).join(", ");
  const own = ranges(started);
  return [
    open !== "" &&
      (dryRun
        ? text(
            `The open session, ${open}, would be ended and sealed.`,
            `La sesión abierta, la ${open}, se terminaría y sellaría.`,
          )
        : text(
            `The open session, ${open}, was ended and sealed.`,
            `La sesión abierta, la ${open}, se terminó y selló.`,
          )),
    own !== "" &&
      (dryRun
        ? text(`Sessions to start, end and seal: ${own}.`, `Sesiones por empezar, terminar y sellar: ${own}.`)
        : text(`Sessions started, ended and sealed: ${own}.`, `Sesiones empezadas, terminadas y selladas: ${own}.`)),
  ].filter((line) => line !== false);
};
