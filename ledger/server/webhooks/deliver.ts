import { setTimeout as sleep } from "node:timers/promises";
import { webhooks } from "../../../wording/webhooks.ts";
import { mustBeOwner } from "../../access/caller.ts";
import { errorIn, failureOf, Halt } from "../../failure.ts";
import type { Context } from "../../queries/scope.ts";
import type { Batch } from "../../subscriptions/batch.ts";
import { placeOf } from "../../subscriptions/checkpoint.ts";
import { type FollowOptions, subscribe } from "../../subscriptions/subscribe.ts";
import type { UnderWay } from "../../under-way.ts";
import * as files from "../../webhooks/files.ts";
import { FORMATS } from "./formats.ts";
import { isDead, waitAfter } from "./schedule.ts";
import { send, Undelivered } from "./send.ts";

const LOOK_MS = 500;
const TROUBLE_MS = 2000;

export interface DeliverOptions extends FollowOptions {
  /** Called for each failed attempt, and at the start for each webhook that is switched off. `id` is `*` if the webhooks' folder itself could not be used. */
  readonly onFailure?: (id: string, error: string) => void;
}

const pause = (ms: number, signal: AbortSignal | undefined): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => undefined);

/** Sends one webhook all that follows its checkpoint, a message at a time, and rejects at the first that fails. */
const follow = async (owner: Context, underWay: UnderWay, id: string, once: boolean, signal: AbortSignal) => {
  const { core } = owner;
  const settings = await files.loadSettings(core, id);
  const { chronicle, npcs, lang } = settings;
  const context: Context = { core, lang, caller: { name: id, role: "viewer", chronicle, characters: [], npcs } };
  const format = FORMATS[settings.format];

  let progress = await files.loadProgress(core, settings);
  const record = async (change: Partial<files.Progress>): Promise<void> =>
    files.saveProgress(core, id, (progress = { ...(await files.loadProgress(core, settings)), ...change }));

  const post = async (checkpoint: string, place: string, messages: readonly object[], from: number): Promise<void> => {
    for (const [nth, message] of [...messages.entries()].slice(from)) {
      if ((await files.isRemoved(core, id)) || signal.aborted) throw new Undelivered("stopped");
      // The address may have been changed since, and its thread forgotten.
      const [current, held] = [await files.loadSettings(core, id), await files.loadProgress(core, settings)];
      const thread = await send(current, { place: `${place} ${nth}`, message, thread: held.thread }, signal);
      const reached = nth + 1 < messages.length ? { sent: nth + 1 } : { checkpoint, sent: 0 };
      await record({ ...reached, thread, deliveredAt: new Date().toISOString(), failures: 0, error: null });
    }
  };

  const handle = async ({ reset, sightChanged, actions, checkpoint }: Batch): Promise<void> => {
    if (reset) await post(checkpoint, `reset ${progress.checkpoint}`, format.reset(settings, sightChanged), 0);
    // It stays where it was, perhaps in the middle of an action's messages.
    if (sightChanged) return record({ checkpoint });
    for (const action of actions) {
      const messages = await format.action(context, settings, action);
      if (messages.length === 0) continue;
      // `sent` belongs to the first action that has anything to say. Its last message, a recap's seal, is never skipped.
      await post(action.checkpoint, placeOf(action.checkpoint), messages, Math.min(progress.sent, messages.length - 1));
    }
    // Passing over what had nothing to say spares a later start from reading it again.
    if (progress.checkpoint !== checkpoint) await record({ checkpoint, sent: 0, failures: 0, error: null });
  };

  await subscribe(context, underWay, id, handle, { checkpoint: progress.checkpoint, from: "now", once, signal });
};

const reasonOf = (error: unknown): string =>
  error instanceof Undelivered ? error.message : failureOf(error).detail.en;

/** Undefined if the webhook's files cannot be used. */
const withProgress = async <A>(
  { core }: Context,
  id: string,
  use: (progress: files.Progress, settings: files.Settings) => A | Promise<A>,
): Promise<A | undefined> => {
  try {
    const settings = await files.loadSettings(core, id);
    return await use(await files.loadProgress(core, settings), settings);
  } catch (cause) {
    failureOf(cause);
    return undefined;
  }
};

const recordFailure = (context: Context, id: string, error: unknown): Promise<files.Progress | undefined> =>
  withProgress(context, id, async (before, { format }) => {
    const failures = before.failures + 1;
    const switchedOffAt = isDead(error, failures, FORMATS[format].final) ? new Date().toISOString() : undefined;
    const progress = { ...before, failures, error: reasonOf(error), switchedOffAt };
    await files.saveProgress(context.core, id, progress);
    return progress;
  });

/** Tries again after each failure, until the address is dead. Each try reads afresh, so a new NPC is hidden from it. */
const persist = async (
  context: Context,
  underWay: UnderWay,
  id: string,
  { once = false, signal, onFailure }: DeliverOptions & { readonly signal: AbortSignal },
): Promise<void> => {
  const isOver = async (): Promise<boolean> =>
    (await files.isRemoved(context.core, id).catch(() => false)) || signal.aborted || underWay.draining;

  /** A resumption, perhaps by another process, ends the wait. */
  const rest = async (ms: number): Promise<void> => {
    const until = performance.now() + ms;
    while (performance.now() < until && !(await isOver())) {
      await pause(Math.min(LOOK_MS, until - performance.now()), signal);
      if (await withProgress(context, id, ({ failures }) => failures === 0)) return;
    }
  };

  /** Reports why the next try must wait, and gives for how long. Undefined if there is to be none. */
  const attempt = async (): Promise<number | undefined> => {
    let progress = await withProgress(context, id, (held) => held);
    if (progress?.switchedOffAt === undefined) {
      try {
        await follow(context, underWay, id, once, signal);
        return undefined;
      } catch (error) {
        if (await isOver()) return undefined;
        progress = await recordFailure(context, id, error);
        if (progress?.switchedOffAt === undefined) {
          onFailure?.(id, reasonOf(error));
          return waitAfter(error, progress?.failures ?? Infinity);
        }
      }
    }
    onFailure?.(id, webhooks.switchedOff(id, progress.error ?? "")[context.lang]);
    return Infinity;
  };

  while (!(await isOver())) {
    const waitMs = await attempt();
    if (waitMs === undefined || once) return;
    await rest(waitMs);
  }
};

/** Keeps one task running for each webhook, as they come and go, while this process holds the lock. */
const supervise = async (context: Context, underWay: UnderWay, options: DeliverOptions): Promise<void> => {
  const { core } = context;
  const { once, signal, onFailure } = options;
  const tasks = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  const bugs: unknown[] = [];
  const held: { lock: Awaited<ReturnType<typeof files.takeLock>> } = { lock: null };
  const isOver = (): boolean => signal?.aborted === true || underWay.draining || bugs.length > 0;
  const stopAll = (): void => tasks.forEach(({ stop }) => stop.abort());
  const allEnded = (): Promise<unknown> => Promise.all([...tasks.values()].map(({ ended }) => ended));

  const start = (id: string): void => {
    const stop = new AbortController();
    const ended = persist(context, underWay, id, { ...options, signal: stop.signal })
      .catch((bug: unknown) => void bugs.push(bug))
      .finally(() => tasks.delete(id));
    tasks.set(id, { stop, ended });
  };

  const look = async (): Promise<void> => {
    const ids = await files.webhookIds(core);
    for (const [id, { stop }] of tasks) if (!ids.includes(id)) stop.abort();
    if (ids.length === 0 || isOver()) return;
    if (held.lock?.lost?.aborted) held.lock = await allEnded().then(() => null);
    if (!held.lock) (held.lock = await files.takeLock(core))?.lost?.addEventListener("abort", stopAll);
    if (isOver() || held.lock?.lost?.aborted) return;
    if (held.lock) ids.filter((id) => !tasks.has(id)).forEach(start);
    else if (once) throw new Halt("conflict", webhooks.busy);
  };

  /** A folder that cannot be read for a while must not end a server's deliveries for good. */
  const outlast = (error: unknown): Promise<void> => {
    onFailure?.("*", reasonOf(error));
    return pause(TROUBLE_MS, signal);
  };

  signal?.addEventListener("abort", stopAll);
  try {
    if (once) await look().then(allEnded);
    else while (!isOver()) await look().then(() => pause(LOOK_MS, signal), outlast);
  } finally {
    signal?.removeEventListener("abort", stopAll);
    stopAll();
    await allEnded();
    await held.lock?.close();
  }
  if (bugs.length > 0) throw bugs[0];
};

/** Delivers every chronicle's webhooks, each at its own pace, until the signal, the ledger's close or `once` ends it. */
export const deliverWebhooks = async (context: Context, underWay: UnderWay, options: DeliverOptions = {}) => {
  try {
    mustBeOwner(context.caller);
    await supervise(context, underWay, options);
  } catch (error) {
    throw errorIn(context.lang, failureOf(error));
  }
};
