import * as E from "fp-ts/lib/Either.js";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import { isRestoring } from "../../projections/restores.ts";
import { chronicleStream, RESTORE_STREAM } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";
import { finishAction } from "./finish.ts";
import type { Loaded } from "./repository.ts";
import { Stale } from "./transact.ts";

interface Options {
  readonly mayBeNew?: boolean;
  readonly unread?: boolean;
  readonly beforeFinishing?: (open: Loaded<Chronicle>) => Promise<void>;
}

/**
 * The chronicle as the log has it or, if it may go `unread`, as it was last seen. An action that is open on it is
 * finished first, and then all must be read again.
 */
export const loadChronicle = async (
  context: Context,
  id: string,
  { mayBeNew = false, unread = false, beforeFinishing }: Options = {},
): Promise<E.Either<Failure, Loaded<Chronicle>> | Stale> => {
  const { core } = context;
  const stream = chronicleStream(id);
  // One that is in play can still be brought forward. The views tell of that without a read of the log.
  const mayBeRestoring = !core.chronicles.cached(stream) || core.views.peek((db) => isRestoring(db, id));
  if (mayBeRestoring && (await core.restores.load(RESTORE_STREAM)).state.has(id)) {
    return E.left(failure("unavailable", say.restoring(id)));
  }
  const known = unread ? core.chronicles.cached(stream) : undefined;
  const loaded = known && known.state.openAction === undefined ? known : await core.chronicles.loadShared(stream);
  if (loaded.state.openAction !== undefined) {
    await beforeFinishing?.(loaded);
    await finishAction(core, id, "another");
    return new Stale("open-action");
  }
  if (loaded.state.entry > 0 || mayBeNew) return E.right(loaded);
  // Ask the views, so that the refusal can suggest a similar name. If they have it, it was created just now.
  return within(context, id, () => new Stale("conflict"));
};
