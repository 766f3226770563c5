import { describe, it } from "vitest";
import { given } from "./scenario.ts";
import { become, change, correct, regain, revert, strive, vampire } from "./vocabulary.ts";

describe("Willpower", () => {
  const strained = () => given(vampire({ willpower: 5 }), strive(2));

  it("starts full, and is spent down to nothing", () => {
    strained()
      .expectSheet({ willpower: { current: 3, max: 5 } })
      .when({ ...strive(3), purpose: "a success" })
      .expectEvents({ type: "WillpowerSpent", points: 3, purpose: "a success" })
      .when(strive(1))
      .expectRefusal("not-allowed", "notEnoughWillpower", { points: 1, left: 0 });
  });

  it.each([
    [1, 1, 0],
    [3, 2, 1],
  ])("regained by %i adds %i, with a surplus of %i", (asked, points, surplus) => {
    strained()
      .when(regain(asked))
      .expectEvents({ type: "WillpowerRegained", points, surplus })
      .expectSheet({ willpower: { current: 3 + points } });
  });

  it.each([strive(1), regain(1)])("takes $type only from the living who have a rating", (command) => {
    given(vampire()).when(command).expectRefusal("not-allowed", "noWillpower", { name: "Irena" });
    strained().and(become("dead")).when(command).expectRefusal("character-dead", "dead", { name: "Irena" });
  });

  it.each([
    [{ willpower: 7 }, { current: 5, max: 7 }],
    [{ willpower: 4 }, { current: 3, max: 4 }],
    [{ willpower: 2 }, { current: 2, max: 2 }],
    [{ willpower: null }, null],
    [{ name: "Ana" }, { current: 3, max: 5 }],
  ])("at 3 of 5 becomes, with the change %j, %j, until that is taken back", (fields, willpower) => {
    strained()
      .and(change(fields))
      .expectSheet({ willpower })
      .and(revert())
      .expectSheet({ willpower: { current: 3, max: 5 } });
  });

  it("comes filled with a first rating", () => {
    given(vampire())
      .when(change({ willpower: 4 }))
      .expectEvents({ type: "CharacterChanged", from: { willpower: 0 }, to: { willpower: 4 }, willpower: 4 });
  });

  it("is given back or taken by a mend, within the rating", () => {
    const outOfRange = (entry, points) => [
      "cannot-revert",
      "outOfRange",
      { entry, misfit: { what: "willpower", points, max: 5 } },
    ];
    strained()
      .and(correct(2, strive(1)))
      .expectSheet({ willpower: { current: 4 } });
    const rested = strained().and(regain(1));
    rested.and(revert()).expectSheet({ willpower: { current: 3 } });
    rested.when(revert(2)).expectRefusal(...outOfRange(2, 6));
    rested
      .and(strive(4))
      .when(revert(3))
      .expectRefusal(...outOfRange(3, -1));
  });
});
