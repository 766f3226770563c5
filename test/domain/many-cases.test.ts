import { expect, it } from "vitest";
import { LIMITS } from "../../domain/limits.ts";
import { given, Scenario } from "./scenario.ts";
import { heal, hit, revert, rule, vampire } from "./vocabulary.ts";

it("lets one who was stored with more cases than the limit play on, and opens no new one", () => {
  const { character, entries } = given(vampire(), hit(7, "lethal"));
  const cases = Array.from({ length: LIMITS.openCases + 5 }, (_, nth) => ({
    case: 100 + nth,
    damage: "lethal",
    levels: 1,
  }));
  const stored = new Scenario({ ...character, cases }, entries);
  stored
    .when(hit(1, "lethal"))
    .expectRefusal("not-allowed", "tooManyCases", { name: "Irena", limit: LIMITS.openCases });
  expect(stored.and(heal(1), hit(1, "lethal"), rule(100, "dismiss"), revert()).sheet.openCases).toHaveLength(
    cases.length,
  );
});

it("opens no case beyond the limit, by a hit or by a ruling taken back", () => {
  const { character, entries } = given(vampire(), hit(8, "lethal"), rule(2, "dismiss"));
  const cases = Array.from({ length: LIMITS.openCases }, (_, nth) => ({
    case: 100 + nth,
    damage: "lethal",
    levels: 1,
  }));
  const full = new Scenario({ ...character, cases }, entries);
  for (const command of [hit(1, "lethal"), revert()])
    full.when(command).expectRefusal("not-allowed", "tooManyCases", { name: "Irena", limit: 2000 });
  full.and(heal(1));
});
