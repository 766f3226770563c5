import * as E from "fp-ts/lib/Either.js";
import { applyEntry, UNREGISTERED } from "../character/state.ts";
import { otherHalfOf } from "../character/transfer.ts";
import { applyChronicleEntry, type Chronicle, UNCREATED } from "../chronicle/chronicle.ts";
import type { Anchor, EntryRef, StepCommand } from "../commands.ts";
import { findEvent } from "../events.ts";
import { effectsOf } from "../history/effects.ts";
import { earlierForm, type EntryStatuses, stands, statusOf } from "../history/lineage.ts";
import { type Placement, placementOf } from "../history/placement.ts";
import { nameAndEntry } from "../ids.ts";
import { type Decision, refuse } from "../refusal.ts";
import { type Course, type Named, namedBy, type Spot, type Supposing } from "./course.ts";
import { type ChronicleRecord, isChronicleEvent } from "./marks.ts";
import type { Step } from "./step.ts";
import type { Made } from "./undo.ts";

interface Placed {
  readonly seq: number;
  readonly made: Made;
  readonly placement: Placement;
}

const append = <Key, A>(lists: Map<Key, A[]>, key: Key, item: A): void => {
  const list = lists.get(key) ?? [];
  list.push(item);
  lists.set(key, list);
};

/** The mended history of a chronicle that was played in memory from its start. It gives a retcon its facts. */
export class CoursesInMemory {
  readonly #statuses: EntryStatuses;
  readonly #own: { seq: number; events: readonly ChronicleRecord[]; after: Chronicle }[] = [];
  readonly #entries = new Map<string, Placed[]>();
  readonly #sessionEnds = new Map<number | null, number>();
  readonly #charges = new Map<number, EntryRef[]>();
  #seq = 0;

  constructor(statuses: EntryStatuses) {
    this.#statuses = statuses;
  }

  /** An action's steps stand between its entries in the chronicle's own stream, if it has any. */
  add([start, end]: readonly (readonly ChronicleRecord[])[], entries: readonly Made[], steps: readonly Step[]): void {
    if (start) this.#addOwn(start);
    for (const [nth, { order }] of steps.entries()) if (entries[nth]) this.#addEntry(entries[nth], order);
    if (end) this.#addOwn(end);
  }

  #addOwn(events: readonly ChronicleRecord[]): void {
    const after = applyChronicleEntry(this.#own.at(-1)?.after ?? UNCREATED, events);
    this.#own.push({ seq: ++this.#seq, events, after });
    const ended = findEvent(events, "SessionEnded");
    if (ended) this.#sessionEnds.set(ended.number, this.#seq);
  }

  #addEntry(made: Made, order: StepCommand): void {
    const { character, session, events, occurredAt = "" } = made;
    const [seq, effects] = [++this.#seq, effectsOf(events)];
    const earlier = effects.isForm ? earlierForm(character, effects) : null;
    const anchor = "carried" in order ? order.carried?.after : undefined;
    const forgottenAt = anchor ? this.#placeOf(anchor) : this.#sessionEnds.get(session);
    const original = earlier ? this.#at(earlier)?.placement : undefined;
    const placement = placementOf(seq, { command: order, session, occurredAt }, original, forgottenAt);
    append(this.#entries, character, { seq, made, placement });
    if (effects.night !== null) append(this.#charges, effects.night, made);
  }

  /** `until` can only name an entry, as `irena#5`. */
  spot(request: Supposing): Decision<Spot> {
    const { name: character, entry } = nameAndEntry(request.until ?? "");
    const last = request.until === undefined ? this.#seq : this.#at({ character, entry: Number(entry) })?.seq;
    if (last === undefined) return refuse({ code: "invalid", reason: "needsPlan", type: "Retcon" });
    return E.flatMap(this.#named(request), (found): Decision<Spot> => {
      const { place, first } = found;
      if (last < place) return refuse({ code: "invalid", reason: "untilTooEarly" });
      const belongs = {
        entry: this.#entriesOf(request.character).filter(({ seq }) => seq <= place).length,
        sessions: [...this.#sessionEnds.values()].filter((seq) => seq <= place).length,
      };
      const own = this.#own
        .filter(({ seq }) => seq >= first && seq <= last)
        .map(({ seq, events, after }) => {
          const charges = this.#charges.get(findEvent(events, "NightStarted")?.night ?? -1);
          const undone = charges?.every((charge) => !stands(statusOf(this.#statuses, charge))) ?? false;
          return { place: seq, entry: after.entry, events: events.filter(isChronicleEvent), undone };
        });
      const chronicle = this.#own.findLast(({ seq }) => seq < first)?.after ?? UNCREATED;
      // Nothing in memory has a time unless it was given one.
      return E.right({ ...found, occurredAt: found.occurredAt || undefined, last, belongs, chronicle, own });
    });
  }

  /** Always from the registration. */
  course(character: string): Course {
    const entries = this.#entriesOf(character);
    const standing = entries.flatMap(({ made, placement: { place, root } }) => {
      const status = statusOf(this.#statuses, made);
      return stands(status) ? { ...made, place, root, origin: status.origin } : [];
    });
    return {
      start: entries[0] ? applyEntry(UNREGISTERED, entries[0].made.events) : UNREGISTERED,
      standing,
    };
  }

  #entriesOf(character: string): readonly Placed[] {
    return this.#entries.get(character) ?? [];
  }

  #at({ character, entry }: EntryRef): Placed | undefined {
    return this.#entriesOf(character)[entry - 1];
  }

  #placeOf({ character, entry }: Anchor): number | undefined {
    return character === undefined ? this.#own[entry - 1]?.seq : this.#at({ character, entry })?.placement.place;
  }

  #named({ character, entry, after = false, forSession = -1 }: Supposing): Decision<Named> {
    if (entry !== undefined) {
      return namedBy({ character, entry }, after, {
        latest: this.#entriesOf(character).length,
        statuses: this.#statuses,
        placementOf: (form) => this.#at(form)?.placement,
        otherHalfOf: (form) => otherHalfOf(this.#at(form)?.made.events ?? []),
      });
    }
    const place = this.#sessionEnds.get(forSession);
    if (place !== undefined) {
      const anchor = { entry: this.#own.findIndex(({ seq }) => seq === place) + 1 };
      return E.right({ character, anchor, place, first: place, session: forSession });
    }
    return this.#own.at(-1)?.after.session === forSession
      ? refuse({ code: "invalid", reason: "sessionStillOpen", session: forSession })
      : refuse({ code: "not-found", reason: "unknownSession", session: forSession });
  }
}
