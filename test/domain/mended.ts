import * as E from "fp-ts/lib/Either.js";
import { madeBy } from "../../domain/actions/in-memory.ts";
import { findEvent } from "../../domain/events.ts";
import { earlierForm, evolveForms, stands } from "../../domain/history/lineage.ts";
import { placementOf } from "../../domain/history/placement.ts";
import { applyEntry, effectsOf, statusesInMemory, statusOf, UNCREATED, UNREGISTERED } from "../../domain/index.ts";

/** Mended history from the very start, for the facts that a what-if gets from the views in a ledger. */
export class MendedHistory {
  #log = [];
  #statuses = statusesInMemory();

  /** Each plan comes with the number that its entry has in the chronicle's own stream. */
  constructor(played) {
    for (const { plan, entry } of played) {
      const seq = this.#log.length + 1;
      if (plan.events.length > 0) this.#log.push({ entry, events: plan.events, seq, place: seq });
      madeBy(plan, "owner").forEach((made, nth) => this.#add(made, plan.steps[nth].order));
    }
  }

  #add(made, command) {
    const [seq, effects] = [this.#log.length + 1, effectsOf(made.events)];
    const earlier = earlierForm(made.character, effects);
    const anchor = command.carried?.after ? this.#find(command.carried.after) : this.#endOf(made.session);
    const placement = placementOf(seq, { ...made, command }, earlier ? this.#find(earlier) : undefined, anchor?.place);
    evolveForms(this.#statuses, made, effects);
    this.#log.push({ ...made, ...placement, seq });
  }

  #find({ character, entry }) {
    return this.#log.find((each) => each.character === character && each.entry === entry);
  }

  #endOf(session) {
    return this.#log.find(({ events }) => findEvent(events, "SessionEnded")?.number === session);
  }

  #stands = (made) => stands(statusOf(this.#statuses, made));

  #isUndone({ events }) {
    const night = findEvent(events, "NightStarted")?.night ?? 0;
    const charges = this.#log.filter((made) => findEvent(made.events, "WakingPaid")?.night === night);
    return charges.length > 0 && !charges.some(this.#stands);
  }

  /** `entry` must stand, and `until` is an entry such as `a#3`. */
  spot({ character, entry, after, forSession, until }) {
    const named = entry === undefined ? this.#endOf(forSession ?? 1) : this.#find({ character, entry });
    const { place, session = forSession, occurredAt } = named;
    const upTo = this.#log.slice(0, place);
    return E.right({
      character,
      target: after || entry === undefined ? undefined : { character, entry },
      place,
      anchor: { character: named.character, entry: named.entry },
      belongs: {
        entry: upTo.findLast((made) => made.character === character)?.entry ?? 0,
        sessions: upTo.filter(({ events }) => findEvent(events, "SessionEnded")).length,
      },
      session,
      occurredAt,
      first: 1,
      last: this.#log.find((made) => `${made.character}#${made.entry}` === until)?.place ?? Infinity,
      chronicle: UNCREATED,
      own: this.#log.filter((each) => !each.character).map((own) => ({ ...own, undone: this.#isUndone(own) })),
    });
  }

  course(character) {
    const own = this.#log.filter((made) => made.character === character);
    return E.right({
      start: applyEntry(UNREGISTERED, own[0].events),
      standing: own.filter(this.#stands).map((made) => ({ ...made, origin: statusOf(this.#statuses, made).origin })),
    });
  }

  get courses() {
    const everyone = new Set(this.#log.flatMap(({ character }) => character ?? []));
    return new Map([...everyone].map((character) => [character, this.course(character)]));
  }
}
