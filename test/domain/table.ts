import * as E from "fp-ts/lib/Either.js";
import { expect } from "vitest";
import { madeBy } from "../../domain/actions/in-memory.ts";
import { noticesOf } from "../../domain/actions/notices.ts";
import { suppose } from "../../domain/actions/suppose.ts";
import { ChronicleInMemory, planOn, sheetOf } from "../../domain/index.ts";
import { MendedHistory } from "./mended.ts";

// givenTable(history).when(command).expect...: the plans on a chronicle in memory, with no database.

const play = (command, given) => (game) => {
  const { chronicle, played } = game;
  const mended = command.type === "Retcon" && new MendedHistory(played);
  const facts = { actor: "owner", ...(mended && { spot: mended.spot(command), courses: mended.courses }), ...given };
  const entry = chronicle.chronicle.entry + 1;
  const planned = chronicle.play({ chronicle: "madrid", ...command }, facts);
  if (E.isRight(planned)) played.push({ plan: planned.right, entry });
  return planned;
};

export const drawn = ({ track }) => track.map(({ damage }) => damage[0].toUpperCase()).join("");

/** A test can branch from it. The first branch takes its chronicle over, and for any other it does again what was done. */
class Table {
  #done;
  #game;

  constructor(done = [], game?) {
    this.#done = done;
    this.#game = game;
  }

  get #current() {
    if (!this.#game) {
      this.#game = { chronicle: new ChronicleInMemory(), played: [] };
      for (const each of this.#done) each(this.#game);
    }
    return this.#game;
  }

  get chronicle() {
    return this.#current.chronicle;
  }

  /** What a plan gives once it has its facts. */
  ask(plan, facts = {}) {
    return planOn(this.chronicle.source(facts), plan);
  }

  /** A what-if as mended, which gets each character's history only when it asks for that. */
  suppose(request, given = {}) {
    const mended = new MendedHistory(this.#current.played);
    const courses = new Map();
    const supply = ({ need, character }) =>
      need === "spot" ? { spot: mended.spot(request) } : { courses: courses.set(character, mended.course(character)) };
    return planOn({ ...this.chronicle.source(given), supply }, (facts) => suppose(request, facts));
  }

  /** The table after some decided steps of an action. */
  with(steps, action, first = 0) {
    const entries = madeBy({ steps }, "owner").map((made, nth) => ({ ...made, action, step: first + nth }));
    return new Table([...this.#done, ({ chronicle }) => chronicle.record({ action, own: [], entries })]);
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
    const planned = step(this.#current);
    const next = E.isRight(planned) && new Table([...this.#done, step], this.#game);
    if (next) this.#game = undefined;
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
