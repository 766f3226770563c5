import { describe, expect, it } from "vitest";
import { levelOfBox, mark, perLevel } from "../../domain/character/track.ts";
import { boxes } from "./vocabulary.ts";

describe("a track", () => {
  it("puts a level that comes back before the younger ones of its type", () => {
    expect(mark(boxes("L3 L6 B4"), boxes("B2 L5"))).toEqual(boxes("L3 L5 L6 B2 B4"));
  });

  it("has no level beyond incapacitated", () => {
    const ordinary = perLevel(() => 1);
    expect(levelOfBox(ordinary, 8)).toBe("incapacitated");
  });
});
