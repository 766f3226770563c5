import * as E from "fp-ts/lib/Either.js";
import { expect } from "vitest";
import { planAction } from "../../domain/actions/plan.ts";
import { applyChronicleEntry, sheetOf, UNCREATED, UNREGISTERED } from "../../domain/index.ts";

// givenTable(history).when(command).expect...: the plans, with every fact at hand and no database.

const NOBODY = { state: UNREGISTERED, history: [] };

/** Knows of anyone who is asked about: those not yet registered are nobody. */
class Cast extends Map {
  constructor(known, names) {
    super([...names.map((name) => [name, NOBODY]), ...known]);
  }
}

const NAMES = ["a", "b", "c", "d"];

class Table {
  constructor(
    readonly chronicle = UNCREATED,
    readonly cast = new Cast([], NAMES),
    /** The actions that an undo and a redo would find, latest last. */
    readonly stacks = { UndoLatest: [], RedoLatest: [] },
  ) {}

  facts(command, more = {}) {
    const everyone = [...this.cast].filter(([, { state }]) => state.entry > 0).map(([id]) => id);
    const latest = this.stacks[command.type]?.at(-1) ?? null;
    const given = { everyone, latest, room: 10, sealing: { heads: [], digest: "" } };
    return { chronicle: this.chronicle, cast: this.cast, actor: "owner", mendsAny: true, ...given, ...more };
  }

  /** The table after some decided steps. */
  with(steps, stamp = () => ({})) {
    const cast = new Cast(this.cast, []);
    for (const [nth, { order, events, session, after }] of steps.entries()) {
      const { note, occurredAt } = order;
      const recorded = { entry: after.entry, events, actor: "owner", session, note, occurredAt, ...stamp(nth) };
      cast.set(order.character, { state: after, history: [...cast.get(order.character).history, recorded] });
    }
    return new Table(this.chronicle, cast, this.stacks);
  }

  #after({ type }, { events, steps }) {
    const night = events.find((event) => event.type === "NightStarted");
    const closed = night ? [...events, { type: "NightCompleted", night: night.night }] : events;
    const stacks = { UndoLatest: [...this.stacks.UndoLatest], RedoLatest: [...this.stacks.RedoLatest] };
    stacks[type]?.pop();
    const entries = steps.map(({ order, after }) => ({ character: order.character, entry: after.entry }));
    const awaiting = type === "UndoLatest" || type === "RevertEntry" ? stacks.RedoLatest : stacks.UndoLatest;
    if (steps.length > 0) awaiting.push({ action: `action:${this.chronicle.entry + 1}`, entries });
    return new Table(applyChronicleEntry(this.chronicle, closed), this.with(steps).cast, stacks);
  }

  when(command, facts = {}) {
    const planned = planAction({ chronicle: "madrid", ...command }, this.facts(command, facts));
    const accepted = () => {
      if (E.isLeft(planned)) throw new Error(`${command.type} was refused: ${JSON.stringify(planned.left)}`);
      return this.#after(command, planned.right);
    };
    return {
      plan: planned.right,
      accepted,
      expectTracks: (tracks) => expect(accepted().tracks).toMatchObject(tracks),
      expectOrders: (...orders) =>
        expect((accepted(), planned.right.steps.map(({ order }) => order))).toMatchObject(orders),
      expectRefusal: (refusal) => expect(planned).toMatchObject(E.left(refusal)),
    };
  }

  and(...commands) {
    return commands.reduce((table, command) => table.when(command).accepted(), this);
  }

  sheet(character) {
    return sheetOf({ chronicle: "madrid", character }, this.cast.get(character).state);
  }

  /** Each character's filled boxes from the top, such as `{ a: "ALB" }`. */
  get tracks() {
    const drawn = ({ track }) => track.map(({ damage }) => damage[0].toUpperCase()).join("");
    return Object.fromEntries([...this.cast].map(([id, { state }]) => [id, drawn(state)]));
  }
}

/** A chronicle with the vampires a, b and c, after some commands. The name d is free. */
export const givenTable = (...commands) =>
  new Table().and(
    { type: "CreateChronicle", name: "Madrid" },
    ...["a", "b", "c"].map((name) => ({ type: "RegisterCharacter", name })),
    ...commands,
  );

export const at = (character, command) => ({ ...command, character });
