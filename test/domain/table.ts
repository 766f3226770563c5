import * as E from "fp-ts/lib/Either.js";
import { expect } from "vitest";
import { planOn } from "../../domain/actions/fact-source.ts";
import { madeBy } from "../../domain/actions/in-memory.ts";
import { ChronicleInMemory, sheetOf } from "../../domain/index.ts";

// givenTable(history).when(command).expect...: the plans on a chronicle in memory, with no database.

const play = (command, facts) => (chronicle) =>
  chronicle.play({ chronicle: "madrid", ...command }, { actor: "owner", ...facts });

/** Immutable, so that a test can branch from it: it keeps what was done, and does that again for each branch. */
class Table {
  constructor(readonly done = []) {}

  get chronicle() {
    const chronicle = new ChronicleInMemory();
    for (const each of this.done) each(chronicle);
    return chronicle;
  }

  /** What a plan gives once it has its facts. */
  ask(plan) {
    return planOn(this.chronicle.source({}), plan);
  }

  /** The table after some decided steps of an action. */
  with(steps, action) {
    const entries = madeBy({ steps }, "owner").map((made, step) => ({ ...made, action, step }));
    return new Table([...this.done, (chronicle) => chronicle.record({ action, own: [], entries })]);
  }

  when(command, facts = {}) {
    const planned = play(command, facts)(this.chronicle);
    const accepted = () => {
      if (E.isLeft(planned)) throw new Error(`${command.type} was refused: ${JSON.stringify(planned.left)}`);
      return new Table([...this.done, play(command, facts)]);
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
    return sheetOf({ chronicle: "madrid", character }, this.chronicle.stateOf(character));
  }

  /** Each character's filled boxes from the top, such as `{ a: "ALB" }`. */
  get tracks() {
    const drawn = ({ track }) => track.map(({ damage }) => damage[0].toUpperCase()).join("");
    const { chronicle } = this;
    return Object.fromEntries(["a", "b", "c", "d"].map((id) => [id, drawn(chronicle.stateOf(id))]));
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
