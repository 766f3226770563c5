import type { API } from "@discordjs/core";
import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { findEvent } from "../../domain/events.ts";
import type { Action, Door, OwedSeal } from "../../ledger/door.ts";
import { running } from "../../wording/discord/bot.ts";
import { messagesOf } from "../../wording/discord/messages.ts";
import type { Text } from "../../wording/text.ts";
import { onlookerOf } from "./interactions.ts";
import { persisting } from "./persisting.ts";
import { recapLines } from "./reading.ts";
import { inTime, PLAIN } from "./respond.ts";

/** How long a bot that stops waits to note a message that is on its way. */
const PARTING_MS = 2000;

const isSame = (one: OwedSeal) => (other: OwedSeal) =>
  one.channel === other.channel && one.checkpoint === other.checkpoint;

const sealsOf = async (owner: Door, { chronicle, events, checkpoint }: Action): Promise<OwedSeal[]> => {
  const session = findEvent(events, "SessionEnded")?.number;
  if (session === undefined) return [];
  const { channels } = await owner.discordTable(chronicle);
  return channels.map(({ channel }) => ({ channel, chronicle, session, checkpoint, sent: 0 }));
};

/** None for a channel that is no longer linked, or a session whose end the log no longer holds. */
const messagesFor = async (owner: Door, { channel, chronicle, session }: OwedSeal): Promise<string[]> => {
  if (!(await owner.chronicles()).some((each) => each.chronicle === chronicle)) return [];
  const link = (await owner.discordTable(chronicle)).channels.find((each) => each.channel === channel);
  const isSealed = (await owner.sessions(chronicle)).some(({ number, seal }) => number === session && seal !== null);
  return link && isSealed
    ? messagesOf(await recapLines(onlookerOf(owner, chronicle, link.lang), chronicle, session))
    : [];
};

/** Discord drops a message whose nonce it has just seen from this bot, so a second try posts nothing twice. */
const nonceOf = ({ channel, checkpoint }: OwedSeal, nth: number): string =>
  createHash("sha256").update(`${channel} ${checkpoint} ${nth}`).digest("hex").slice(0, 25);

/**
 * Posts each session's recap and seal in every channel of its chronicle, wherever it was ended, and even if the bot was
 * off then. A seal is owed until it is posted, and a channel that refuses one delays only itself.
 */
export const witnessSeals = async (api: API, owner: Door, signal: AbortSignal, onTrouble: (what: Text) => void) => {
  const report = (cause: string): void => onTrouble(running.trouble(cause));
  let owed = await persisting(signal, report, () => owner.owedSeals());
  const inTurn = pLimit(1);
  const change = (changed: () => readonly OwedSeal[]): Promise<void> =>
    inTurn(async () => {
      const next = changed();
      await owner.keepOwedSeals(next);
      owed = next;
    });

  const post = async (seal: OwedSeal): Promise<void> => {
    const messages = await messagesFor(owner, seal);
    // The last message has the seal, so it is never skipped.
    const from = Math.min(owed.find(isSame(seal))?.sent ?? 0, messages.length - 1);
    for (const [nth, content] of [...messages.entries()].slice(from)) {
      if (nth > from) await change(() => owed.map((each) => (isSame(seal)(each) ? { ...each, sent: nth } : each)));
      signal.throwIfAborted();
      const nonce = nonceOf(seal, nth);
      await api.channels.createMessage(seal.channel, { ...PLAIN, content, nonce, enforce_nonce: true });
    }
    await change(() => owed.filter((each) => !isSame(seal)(each)));
  };

  const queues = new Map<string, Promise<void>>();
  let fail: (error: unknown) => void;
  const failed = new Promise<never>((_resolve, reject) => (fail = reject));
  const enqueue = (seal: OwedSeal): void => {
    const kept = (cause: string): void => onTrouble(running.sealKept(seal.channel, seal.session, cause));
    const posted = (queues.get(seal.channel) ?? Promise.resolve()).then(() =>
      persisting(signal, kept, () => post(seal)),
    );
    queues.set(seal.channel, posted.catch(fail));
  };

  const note = async (actions: readonly Action[]): Promise<void> => {
    const seals = (await Promise.all(actions.map((action) => sealsOf(owner, action)))).flat();
    const fresh = seals.filter((seal) => !owed.some(isSame(seal)));
    if (fresh.length > 0) await change(() => [...owed, ...fresh]);
    fresh.forEach(enqueue);
  };

  owed.forEach(enqueue);
  const follow = () => owner.subscribe("vitae-discord", ({ actions }) => note(actions), { from: "now", signal });
  try {
    await Promise.race([persisting(signal, report, follow), failed]);
  } finally {
    await inTime(Promise.all(queues.values()), PARTING_MS);
  }
};
