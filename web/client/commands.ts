import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { json } from "./request.ts";

const PATIENCE_MS = 8000;

/** With an id, a command counts once however often it is sent. `crypto.randomUUID` is missing on plain http. */
export const freshId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** One attempt. Within a chronicle, commands go through its outbox. */
export const post = (command: Command): Promise<Accepted> =>
  json<Accepted>("/v1/commands", { method: "POST", body: command, signal: AbortSignal.timeout(PATIENCE_MS) });

export const preview = (command: Command): Promise<Accepted> =>
  json<Accepted>("/v1/commands", { method: "POST", query: { dryRun: true }, body: command });

/** Whether this answers a command that the ledger had already recorded. */
export const isRepeat = ({ notices = [] }: Accepted): boolean => notices.some(({ code }) => code === "repeated");
