import type { Accepted } from "../../api/ledger/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { shell } from "../../wording/web/shell.ts";
import { t } from "../state/language.ts";
import { json, Problem, problemOf } from "./request.ts";

const DOUBLE_TAP_MS = 600;
const PAUSES_MS = [400, 1200];
const PATIENCE_MS = 6000;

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

/** The ids of commands that may or may not have been recorded, by what they said. */
const unanswered = new Map<string, string>();

/** The feed has shown this command, so the same words from now on are a new one. */
export const acknowledge = (id: string): void => {
  for (const [key, held] of unanswered) if (held === id) unanswered.delete(key);
};

/** Gives a command the id with which it counts once, however often it is sent. */
export const identified = (command: Command): Command => ({
  ...command,
  id: unanswered.get(JSON.stringify(command)) ?? freshId(),
});

/** Sends a command once for any number of taps, and again after a silence. `id` resumes an earlier sending. */
export const send = ({ id, ...command }: Command): Promise<Accepted> => {
  const key = JSON.stringify(command);
  if (latest?.key === key) return latest.answer;
  const answer = deliver({ ...command, id });
  const sending = (latest = { key, answer });
  const settled = answer.then(
    () => unanswered.delete(key),
    (error: unknown) => (id && isUnanswered(problemOf(error)) ? unanswered.set(key, id) : unanswered.delete(key)),
  );
  void Promise.all([settled, sleep(DOUBLE_TAP_MS)]).then(() => {
    if (latest === sending) latest = undefined;
  });
  return answer;
};

export const preview = (command: Command): Promise<Accepted> =>
  json<Accepted>("/v1/commands", { method: "POST", query: { dryRun: true }, body: command });
