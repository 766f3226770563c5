import { boolean, line, nullable, oneOf, shape } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { dashboards } from "../../wording/dashboards.ts";
import { decoded, failingIn, Halt } from "../failure.ts";
import { findLosses } from "../maintenance/losses.ts";
import { untilBeyond } from "../queries/feed.ts";
import type { Context } from "../queries/scope.ts";
import type { UnderWay } from "../under-way.ts";
import { type Batch, batchAfter } from "./batch.ts";
import { documentOf } from "./checkpoint.ts";

export interface FollowOptions {
  /** Stops at the end of the log, where it would otherwise wait for more. */
  readonly once?: boolean;
  readonly signal?: AbortSignal;
}

export interface SubscribeOptions extends FollowOptions {
  /** For a subscriber that keeps its own: the last one that it stored, or null. By default the ledger keeps it. */
  readonly checkpoint?: string | null;
  /** Where to begin without a checkpoint that the log holds. By default "start". */
  readonly from?: "start" | "now";
}

const Asked = shape({ name: Name }, { checkpoint: nullable(line(200)), from: oneOf("start", "now"), once: boolean });

/**
 * Calls `advance` again and again: at once while it has more to do, and otherwise when the log has grown past the
 * `head` that it saw, or after `idleMs`. It ends with the signal or the ledger.
 */
export const keepUp = async (
  { core }: Context,
  underWay: UnderWay,
  { once, signal, idleMs }: FollowOptions & { readonly idleMs?: number },
  advance: () => Promise<{ head: number; more: boolean }>,
): Promise<void> => {
  const ended = (): boolean => signal?.aborted === true || underWay.draining;
  if (!once && !ended()) core.follow();
  while (!ended()) {
    const { head, more } = await advance();
    if (more) continue;
    if (once) return;
    const rest = new AbortController();
    const wake = (): void => rest.abort();
    const timer = idleMs === undefined ? undefined : setTimeout(wake, idleMs);
    signal?.addEventListener("abort", wake);
    if (!ended()) await untilBeyond(core.views, head, rest.signal);
    signal?.removeEventListener("abort", wake);
    clearTimeout(timer);
  }
};

/** A subscriber may hold the last copy of what a log has lost, so it does not start again until the owner has seen to that. */
export const mustHaveLostNothing = async ({ core }: Context): Promise<void> => {
  if ((await findLosses(core)).length > 0) throw new Halt("unavailable", dashboards.heldByLoss);
};

/** A checkpoint is stored only after its batch was handled, so a batch may come twice and is never missed. */
export const subscribe = async (
  context: Context,
  underWay: UnderWay,
  name: string,
  handle: (batch: Batch) => unknown,
  { signal, ...options }: SubscribeOptions = {},
): Promise<void> => {
  /** The ledger's own failures become a `LedgerError`. What the handler throws stays as it is. */
  const own = <A>(work: () => A | Promise<A>): Promise<A> =>
    underWay.run(async () => work()).catch(failingIn(context.lang));

  const { checkpoint: given, from = "start", once } = await own(() => decoded(Asked, { ...options, name }));
  const [{ documents }, document] = [context.core, documentOf(context.caller, name)];
  let checkpoint = given === undefined ? await own(() => documents.read(document)) : given;

  await keepUp(context, underWay, { once, signal }, async () => {
    const { batch, ...progress } = await own(() => batchAfter(context, checkpoint, from));
    if (batch.reset && checkpoint !== null && from === "start") await own(() => mustHaveLostNothing(context));
    if (signal?.aborted) return progress;
    if (batch.reset || batch.actions.length > 0) await handle(batch);
    if (given === undefined && batch.checkpoint !== checkpoint)
      await own(() => documents.write(document, batch.checkpoint));
    checkpoint = batch.checkpoint;
    return progress;
  });
};
