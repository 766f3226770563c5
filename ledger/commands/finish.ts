import * as E from "fp-ts/lib/Either.js";
import type { Later } from "../../domain/actions/fact-source.ts";
import type { Facts, Need, Planned } from "../../domain/actions/facts.ts";
import { endOf } from "../../domain/actions/marks.ts";
import { type Progress, progressOf, retreatOf } from "../../domain/actions/resume.ts";
import type { Made } from "../../domain/actions/undo.ts";
import { findEvent } from "../../domain/events.ts";
import { openActions } from "../../projections/queries/actions.ts";
import { chronicleStream } from "../../store/streams.ts";
import type { Core } from "../core.ts";
import { LoadedCharacters } from "./loaded-characters.ts";
import { appendEntry, Stale, untilSettled } from "./transact.ts";

export const END_ACTION = { type: "EndAction" };

/**
 * Carries a chronicle's open action to its end, whoever began it: writes each step that is missing or, if one can no
 * longer happen, takes back those before it. Any number of ledgers may do so at once.
 */
export const finishAction = async (core: Core, id: string, by: "sender" | "another"): Promise<void> => {
  const stream = chronicleStream(id);
  const chronicle = await core.chronicles.load(stream);
  const action = chronicle.state.openAction;
  // Nothing else is appended to the chronicle's stream while an action is open.
  const [start] = action === undefined ? [] : await core.chronicles.since(stream, chronicle.head, action);
  const started = start && findEvent(start.events, "ActionStarted");
  if (action === undefined || !start || !started) return;
  const open = { action, started };
  const { actor, commandDigest: digest, session } = start.stamp;
  const author = { actor, digest, id: started.commandId };

  /** The step's entry, written now or earlier, or false if it is blocked. */
  const take = (step: number, progress: (facts: Facts) => Planned<Progress>): Promise<Made | false> =>
    untilSettled(stream, async () => {
      const cast = new LoadedCharacters(core, id, true);
      const facts = { chronicle: chronicle.state, actor, mendsAny: true, cast: cast.known };
      const supply = async (need: Need): Later => {
        if (need.need === "characters") await cast.supply(need.wanted);
        return {};
      };
      const planned = await cast.plan({ facts, supply }, progress);
      if (!planned || E.isLeft(planned) || planned.right.is === "blocked") return false;
      if (planned.right.is === "written") return planned.right.made;
      const { order, events, after, ...when } = planned.right.step;
      const { character } = order;
      const decided = { ...when, events, action, step };
      const appended = await appendEntry(
        core.characters,
        cast.streamOf(character),
        await cast.load(character),
        author,
        order,
        decided,
      );
      return appended instanceof Stale
        ? appended
        : { character, entry: after.entry, events, actor, session: when.session };
    });

  const written: Made[] = [];
  for (const nth of started.steps.keys()) {
    const made = await take(nth, (facts) => progressOf(open, nth, facts));
    if (!made) break;
    written.push(made);
  }
  const whole = written.length === started.steps.length;
  for (const [back, made] of (whole ? [] : written.toReversed()).entries()) {
    const nth = started.steps.length + back;
    await take(nth, (facts) => retreatOf(open, nth, made, facts));
  }
  const events = endOf(start.events, whole ? written.map(({ entry }) => entry) : null, by === "another" || undefined);
  // A conflict means that another ledger has ended it, and alike.
  await appendEntry(core.chronicles, stream, chronicle, author, END_ACTION, { events, session, action });
};

/** For a server that starts: finishes whatever a ledger that stopped has left open. */
export const finishOpenActions = async (core: Core): Promise<void> => {
  for (const id of await core.views.read(openActions))
    await core.lock.take(id, true, () => finishAction(core, id, "another"));
};
