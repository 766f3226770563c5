import type { API } from "@discordjs/core";
import { DiscordAPIError } from "@discordjs/rest";
import { findEvent } from "../../domain/events.ts";
import type { Action, Door } from "../../ledger/door.ts";
import { messagesOf } from "../../wording/discord/messages.ts";
import { onlookerOf } from "./interactions.ts";
import { recapLines } from "./reading.ts";
import { PLAIN } from "./respond.ts";

const postRecap = async (api: API, owner: Door, { chronicle, events, checkpoint }: Action): Promise<void> => {
  const ended = findEvent(events, "SessionEnded");
  const [link] = ended ? (await owner.discordTable(chronicle)).channels : [];
  if (!ended || !link) return;
  const lines = await recapLines(onlookerOf(owner, chronicle, link.lang), chronicle, ended.number);
  for (const [nth, content] of messagesOf(lines).entries()) {
    // Discord drops a message whose nonce it has just seen, so a second try posts nothing twice.
    const nonce = `${nth}-${checkpoint.slice(-20)}`;
    await api.channels.createMessage(link.channel, { ...PLAIN, content, nonce, enforce_nonce: true });
  }
};

/**
 * Posts each session's recap and seal in its chronicle's first channel, wherever it was ended, and even if the bot was off
 * then. A channel that refuses it is reported and passed over. Any other failure rejects, and the next call starts there.
 */
export const witnessSeals = (api: API, owner: Door, signal: AbortSignal, report: (error: Error) => void) =>
  owner.subscribe(
    "vitae-discord",
    async ({ actions }) => {
      for (const action of actions) {
        await postRecap(api, owner, action).catch((error: unknown) => {
          if (!(error instanceof DiscordAPIError) || error.status === 401) throw error;
          report(error);
        });
      }
    },
    { from: "now", signal },
  );
