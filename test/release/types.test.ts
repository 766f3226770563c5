import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const source = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const typesIn = (path) =>
  [...source(path).matchAll(/^(?:im|ex)port (?:type \{([^}]+)\}|(?:interface|type) (\w+))/gm)].flatMap(
    ([, listed, declared]) => (listed ?? declared).match(/\w+/g),
  );

it("exports every type that the library's contract names", () => {
  const [named, exported] = [typesIn("ledger/ledger.ts"), typesIn("api/types.ts")];
  expect(named).toContain("Session");
  expect(named.filter((name) => !exported.includes(name))).toEqual([]);
});
