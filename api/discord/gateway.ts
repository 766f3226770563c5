import type { GatewayDispatchPayload } from "@discordjs/core";
import type { REST } from "@discordjs/rest";
import {
  type IContextFetchingStrategy,
  managerToFetchingStrategyOptions,
  type SessionInfo,
  SimpleIdentifyThrottler,
  WebSocketManager,
  WebSocketShard,
  WebSocketShardEvents as On,
} from "@discordjs/ws";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { running } from "../../wording/discord/bot.ts";
import { Dismissed, persisting } from "./persisting.ts";

// Left alone, the client library connects again twice a second for ever, says nothing, and throws if it is destroyed
// meanwhile. So each of its shards makes one connection, and is ended by closing its socket.

const HANDSHAKE_MS = 10_000;
const GOODBYE_MS = 1000;
const BETWEEN_CONNECTIONS_MS = 500;
const NORMAL_CLOSURE = 1000;

interface Listener {
  readonly signal: AbortSignal;
  readonly onDispatch: (payload: GatewayDispatchPayload) => void;
  /** Called once for each outage. */
  readonly onOutage: (cause: string) => void;
}

const hangUp = (shard: WebSocketShard): void => {
  const socket: unknown = Reflect.get(shard, "connection");
  if (!(socket instanceof WebSocket)) return;
  socket.close(NORMAL_CLOSURE);
  setTimeout(() => socket.terminate(), GOODBYE_MS).unref();
};

/** Resolves when a connection that served has ended, and rejects for one that never did. */
const connectOnce = (context: IContextFetchingStrategy, { signal, onDispatch }: Listener): Promise<void> =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    let [hasServed, isOver] = [false, false];
    let failure: Error | undefined;
    // The shard asks for its session before it connects again, and is held there.
    const retrieveSessionInfo = (id: number) =>
      isOver ? new Promise<never>(() => undefined) : context.retrieveSessionInfo(id);
    const shard = new WebSocketShard({ ...context, retrieveSessionInfo }, 0);

    const stop = (): void => {
      isOver = true;
      hangUp(shard);
      resolve();
    };
    const end = (code: number): void => {
      isOver = true;
      signal.removeEventListener("abort", stop);
      if (hasServed && !(failure instanceof Dismissed)) resolve();
      else reject(failure ?? new Error(`the gateway closed with code ${code}`));
    };
    signal.addEventListener("abort", stop);
    shard
      .on(On.Ready, () => void (hasServed = true))
      .on(On.Resumed, () => void (hasServed = true))
      .on(On.Dispatch, onDispatch)
      .on(On.SocketError, (error) => void (failure = error))
      .on(On.Error, ({ message }) => {
        failure = new Dismissed(message === "Authentication failed" ? running.wrongToken : running.dismissed(message));
      })
      // A dismissal is told just after its closing.
      .on(On.Closed, (code) => queueMicrotask(() => end(code)));
    shard.connect().catch(() => undefined);
  });

/** Stays connected to the gateway. It rejects when it is stopped, and when the bot is dismissed. */
export const listen = async (rest: REST, token: string, listener: Listener): Promise<never> => {
  const { signal, onOutage } = listener;
  // Interactions need no intent, so the bot is sent no message and no list of members.
  const manager = new WebSocketManager({ token, rest, intents: 0, shardCount: 1, handshakeTimeout: HANDSHAKE_MS });
  const throttler = new SimpleIdentifyThrottler(1);
  let session: SessionInfo | null = null;

  const connect = async (): Promise<void> => {
    const context: IContextFetchingStrategy = {
      options: await managerToFetchingStrategyOptions(manager),
      retrieveSessionInfo: () => session,
      updateSessionInfo: (_id, latest) => void (session = latest),
      waitForIdentify: (id, closed) => throttler.waitForIdentify(id, closed),
    };
    await connectOnce(context, listener);
  };
  for (;;) {
    await persisting(signal, onOutage, connect);
    await sleep(BETWEEN_CONNECTIONS_MS, undefined, { signal });
  }
};
