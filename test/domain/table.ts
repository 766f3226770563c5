import * as E from "fp-ts/lib/Either.js";
import { expect } from "vitest";
import { madeBy } from "../../domain/actions/in-memory.ts";
import { noticesOf } from "../../domain/actions/notices.ts";
import { suppose } from "../../domain/actions/suppose.ts";
import { ChronicleInMemory, planOn, sheetOf } from "../../domain/index.ts";

// givenTable(history).when(command).expect...: the plans on a chronicle in memory, with no database.

const play = (command, facts) => (chronicle) =>
  chronicle.play({ chronicle: "madrid", ...command }, { actor: "owner", ...facts });

export const drawn = ({ track }) => track.map(({ damage }) => damage[0].toUpperCase()).join("");

/** A test can branch from it. The first branch takes its chronicle over, and for any other it does again what was done. */
class Table {
  #done;
  #chronicle;

  constructor(done = [], chronicle?) {
    this.#done = done;
    this.#chronicle = chronicle;
  }

  get chronicle() {
    if (!this.#chronicle) {
      this.#chronicle = new ChronicleInMemory();
      for (const each of this.#done) each(this.#chronicle);
    }
    return this.#chronicle;
  }

  /** What a plan gives once it has its facts. */
  ask(plan, facts = {}) {
    return planOn(this.chronicle.source(facts), plan);
  }

  /** A what-if as mended. */
  suppose(request, given = {}) {
    return planOn(this.chronicle.source(given, [], request), (facts) => suppose(request, facts));
  }

  /** The table after some decided steps of an action. */
  with(steps, action, first = 0) {
    const entries = madeBy({ steps }, "owner").map((made, nth) => ({ ...made, action, step: first + nth }));
    return new Table([...this.#done, (chronicle) => chronicle.record({ action, own: [], entries })]);
  }

  /** The notices of a command that is accepted. */
  notices(command) {
    const { plan } = this.when(command);
    const wanted = plan.steps.map(({ order }) => ({ character: order.character, lineage: true }));
    const { facts, supply } = this.chronicle.source({});
    supply({ need: "characters", wanted });
    return noticesOf(plan, facts.chronicle, facts.cast);
  }

  when(command, facts = {}) {
    const step = play(command, facts);
    const planned = step(this.chronicle);
    const next = E.isRight(planned) && new Table([...this.#done, step], this.#chronicle);
    if (next) this.#chronicle = undefined;
    const accepted = () => next || expect.fail(`${command.type} was refused: ${JSON.stringify(planned.left)}`);
    const expectSteps = (part) => (accepted(), expect(planned.right.steps.map(part)));
    return {
      plan: planned.right,
      accepted,
      expectTracks: (tracks) => accepted().expectTracks(tracks),
      expectOrders: (...orders) => (expectSteps(({ order }) => order).toMatchObject(orders), next),
      /** A list of events for each entry. */
      expectEvents: (...entries) => (expectSteps(({ events }) => events).toEqual(entries), next),
      expectRefusal: (code, reason, facts = {}) => expect(planned).toEqual(E.left({ code, reason, ...facts })),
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
    return Object.fromEntries(["a", "b", "c", "d"].map((id) => [id, drawn(this.chronicle.stateOf(id))]));
  }

  expectTracks(tracks) {
    expect(this.tracks).toMatchObject(tracks);
    return this;
  }

  expectBlood(pools) {
    for (const [id, blood] of Object.entries(pools)) expect(this.chronicle.stateOf(id).blood).toBe(blood);
    return this;
  }

  expectSheet(character, part) {
    expect(this.sheet(character)).toMatchObject(part);
    return this;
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
export const onA = (...commands) => commands.map((command) => at("a", command));
export const onB = (...commands) => commands.map((command) => at("b", command));
