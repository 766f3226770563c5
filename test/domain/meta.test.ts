import { describe, expect, it } from "vitest";
import { Meta } from "../../domain/meta.ts";

const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 1);
const inObject = (a) => ({ a });
const circular = {};
circular.a = circular.b = circular.c = circular.d = circular;

describe("a command's meta", () => {
  it.each([
    ["any JSON", { a: null, b: true, c: 1.5, d: "x", e: [1, {}], f: undefined }],
    ["2,048 bytes", { a: "x".repeat(2040) }],
    ["a thousand values", { a: new Array(1000).fill(0) }],
    ["16 levels", nested(16, inObject)],
  ])("may hold %s", (_, meta) => {
    expect(Meta.is(meta)).toBe(true);
  });

  it.each([
    ["a list", [1]],
    ["text", "x"],
    ["2,049 bytes", { a: `${"é".repeat(1020)}x` }],
    ["17 levels", nested(17, inObject)],
    ["17 levels of lists", { a: nested(16, (a) => [a]) }],
    ["a circle", circular],
    ["a date", { a: 1, b: new Date(0) }],
    ["a number that JSON lacks", { a: [NaN] }],
    ["a hole", { a: [1, undefined] }],
    ["half a character in a key", { "\ud800": 1 }],
  ])("is never %s", (_, meta) => {
    expect(Meta.is(meta)).toBe(false);
  });

  it("is given up on once it has more values than it could have bytes", () => {
    let read = 0;
    const list = new Proxy(new Array(5000).fill(0), { get: (items, key) => (read++, items[key]) });
    expect(Meta.is({ list })).toBe(false);
    expect(read).toBeLessThan(2100);
  });

  it("is private, and states its limits", () => {
    expect(Meta.schema).toEqual({
      title: "Meta",
      type: "object",
      "x-secret": "private",
      "x-limits": { bytes: 2048, depth: 16 },
    });
  });
});
