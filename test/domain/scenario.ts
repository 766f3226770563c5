import * as E from "fp-ts/lib/Either.js";
import { expect } from "vitest";
import { withEntries } from "../../domain/actions/facts.ts";
import { entryMeant } from "../../domain/actions/mend.ts";
import { latestStanding } from "../../domain/actions/past.ts";
import { CharacterEvent, findEvent } from "../../domain/events.ts";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import { decide } from "../../domain/character/decider.ts";
import { applyEntry, DEFAULT_HOUSE_RULES, sheetOf, UNREGISTERED } from "../../domain/index.ts";

// given(history).when(command).expect...: the decider, with the little that a ledger adds to it.

const ADDRESS = { chronicle: "madrid", character: "irena" };

/** One character's entries so far. Immutable, so that a test can branch from it. */
export class Scenario {
  constructor(
    readonly character = UNREGISTERED,
    readonly entries = [],
    readonly situation = { session: null, houseRules: DEFAULT_HOUSE_RULES },
  ) {}

  get sheet() {
    return sheetOf(ADDRESS, this.character);
  }

  /** The filled boxes from the top, each as its damage's initial and its hit: `L3 B2 B2`. */
  get boxes() {
    return this.character.track.map(({ damage, hit }) => `${damage[0].toUpperCase()}${hit}`).join(" ");
  }

  revertedBy(entry) {
    return this.entries.findIndex((events) => findEvent(events, "EntryReverted")?.entry === entry) + 1 || null;
  }

  #past({ entry }) {
    const entries = this.entries.map((events, at) => ({ entry: at + 1, events }));
    const lineage = new CharacterLineage("irena").add(entries);
    const facts = {
      cast: new Map([["irena", { ...withEntries({ state: this.character, entries: [] }, entries), lineage }]]),
    };
    return entryMeant({ character: "irena", entry }, facts, latestStanding).right;
  }

  decide(command) {
    const past = ["RevertEntry", "CorrectEntry"].includes(command.type) ? this.#past(command) : undefined;
    return decide({ ...ADDRESS, ...command }, this.character, { ...this.situation, past });
  }

  record(events) {
    return new Scenario(applyEntry(this.character, events), [...this.entries, events], this.situation);
  }

  /** Each step is a command that has to be accepted, or a change of session or house rules. */
  and(...steps) {
    return steps.reduce(
      (scenario, step) =>
        step.type
          ? scenario.when(step).expectAccepted()
          : new Scenario(scenario.character, scenario.entries, { ...scenario.situation, ...step }),
      this,
    );
  }

  when(command) {
    const decision = this.decide(command);
    const expectAccepted = () => {
      if (E.isLeft(decision)) expect.fail(`${command.type} was refused: ${JSON.stringify(decision.left)}`);
      if (!decision.right.every(CharacterEvent.is)) expect.fail(`A bad event among ${JSON.stringify(decision.right)}`);
      return this.record(decision.right);
    };
    return {
      expectAccepted,
      expectEvents: (...events) => {
        expect(decision).toEqual(E.right(events));
        return expectAccepted();
      },
      expectRefusal: (code, reason, facts = {}) => expect(decision).toEqual(E.left({ code, reason, ...facts })),
    };
  }

  expectSheet(part) {
    expect(this.sheet).toMatchObject(part);
    return this;
  }

  expectBoxes(boxes) {
    expect(this.boxes).toBe(boxes);
    return this;
  }

  expectBlood(current) {
    return this.expectSheet({ blood: { current } });
  }

  expectCases(...cases) {
    expect(this.sheet.openCases.map((open) => open.case)).toEqual(cases);
    return this;
  }
}

export const given = (...history) => new Scenario().and(...history);
