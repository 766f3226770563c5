import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { shell } from "../../wording/web/shell.ts";
import { cell } from "../state/cell.ts";
import { t } from "../state/language.ts";
import { json, Problem, problemOf } from "./request.ts";

const DOUBLE_TAP_MS = 600;
const PAUSES_MS = [400, 1200];
const PATIENCE_MS = 6000;
const RETRY_MS = 120_000;
const REMEMBERED = 200;

/** `crypto.randomUUID` is missing on plain http. */
const freshId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export const isUnanswered = ({ code }: Problem): boolean => code === "offline" || code === "outcome-unknown";

const deliver = async (command: Command, [pause, ...pauses] = PAUSES_MS): Promise<Accepted> => {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return await json<Accepted>("/v1/commands", { method: "POST", body: command, signal });
  } catch (error) {
    const problem = problemOf(error);
    if (!isUnanswered(problem)) throw problem;
    if (pause === undefined) throw new Problem(problem.code, t(shell.unconfirmed));
    await sleep(pause);
    return deliver(command, pauses);
  }
};

/** The latest command, while the same again would be a double tap. */
let latest: { readonly key: string; readonly answer: Promise<Accepted> } | undefined;

/** The last command that may or may not have been recorded. Entering it again by hand soon after is a retry too. */
let unanswered: { readonly key: string; readonly id: string | undefined; readonly until: number } | undefined;

/** The ids of the latest entries that the feed has shown. */
export const recorded = cell<readonly string[]>([]);

export const acknowledge = (id: string): void => recorded.set([id, ...recorded.get().slice(0, REMEMBERED)]);

/** Gives a command the id with which it counts once, however often it is sent. */
export const identified = (command: Command): Command => {
  const held = unanswered?.key === JSON.stringify(command) && Date.now() < unanswered.until ? unanswered.id : undefined;
  return { ...command, id: held === undefined || recorded.get().includes(held) ? freshId() : held };
};

/** Sends an identified command: once for a double tap, and again after a silence. */
export const send = ({ id, ...command }: Command): Promise<Accepted> => {
  const key = JSON.stringify(command);
  if (latest?.key === key) return latest.answer;
  const answer = deliver({ ...command, id });
  const sending = (latest = { key, answer });
  const settle = (silent: boolean): void => {
    if (silent) unanswered = { key, id, until: Date.now() + RETRY_MS };
    else if (unanswered?.key === key) unanswered = undefined;
  };
  const settled = answer.then(
    () => settle(false),
    (error: unknown) => settle(isUnanswered(problemOf(error))),
  );
  void Promise.all([settled, sleep(DOUBLE_TAP_MS)]).then(() => {
    if (latest === sending) latest = undefined;
  });
  return answer;
};

export const preview = (command: Command): Promise<Accepted> =>
  json<Accepted>("/v1/commands", { method: "POST", query: { dryRun: true }, body: command });
