import { describe, expect, it } from "vitest";
import { meantBy, numbered, toldApart } from "../../domain/names.ts";

const named = (...pairs) => pairs.map(([character, name]) => ({ character, name }));

describe("a typed name", () => {
  const table = named(
    ["ana", "Ana"],
    ["anabel", "Anabel"],
    ["irena", "Irena Valcárcel"],
    ["valeria", "Valeria"],
    ["thug-1", "Søren"],
  );

  it.each([
    ["ANA", ["ana"]],
    ["an", ["ana", "anabel"]],
    ["val", ["valeria"]],
    ["valcar", ["irena"]],
    ["soren", ["thug-1"]],
    ["thug 1", ["thug-1"]],
    ["bel", []],
    ["?", []],
  ])("%j means %j", (typed, ids) => {
    expect(meantBy(typed, table).map(({ character }) => character)).toEqual(ids);
  });
});

describe("numbered foes", () => {
  it.each([
    ["nobody", [], 1],
    ["the highest, past a gap", named(["maton-12", "Matón 12"], ["maton-3", "Matón 3"]), 13],
    ["another spelling", named(["maton-2", "MATON-2"]), 3],
    ["one who was renamed and keeps the id", named(["maton-2", "Paco"]), 3],
    ["one who was renamed to it", named(["paco", "Matón 4"]), 5],
    ["names that only look numbered", named(["maton-1e3", "Matón 1e3"], ["maton-x7", "Matón x7"], ["ghoul-7", "7"]), 1],
  ])("go on from %s", (_, table, first) => {
    expect(numbered("Matón", 2, table)).toEqual([`Matón ${first}`, `Matón ${first + 1}`]);
  });
});

describe("namesakes", () => {
  it("are told apart by their ids", () => {
    const table = named(["ana", "Ana"], ["ana-2", "ANA"], ["bo", "Bo"], ["bo", "Bo"]);
    expect([...table, ...named(["cy", "Cy"])].map(toldApart(table))).toEqual([
      "Ana (ana)",
      "ANA (ana-2)",
      "Bo",
      "Bo",
      "Cy",
    ]);
  });
});
