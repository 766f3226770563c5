import { PathReporter } from "io-ts/lib/PathReporter.js";
import { describe, expect, it } from "vitest";
import * as c from "../../domain/codec.ts";
import { faultsText } from "../../wording/faults.ts";

const expectToTake = (codec, good, bad) => {
  expect(good.filter((value) => !codec.is(value))).toEqual([]);
  expect(bad.filter((value) => codec.is(value) !== false)).toEqual([]);
};

describe("each codec takes its own values, and states its schema", () => {
  it("for scalars", () => {
    expectToTake(c.between(1, 3), [1, 3], [0, 4, 1.5, "2", null]);
    expectToTake(c.oneOf("a", true), ["a", true], ["b", false]);
    expectToTake(c.nullable(c.integer), [null, 1], [undefined, "1", 2 ** 53]);
    expectToTake(c.either(c.integer, c.string), [1, "a"], [true]);
    expect([c.boolean, c.string, c.anyObject, c.between(1, 3), c.oneOf("a")].map(({ schema }) => schema)).toEqual([
      { type: "boolean" },
      { type: "string" },
      { type: "object" },
      { type: "integer", minimum: 1, maximum: 3 },
      { enum: ["a"] },
    ]);
    expect(c.nullable(c.integer).schema).toEqual({ oneOf: [{ type: "integer" }, { type: "null" }] });
    expect(c.either(c.boolean, c.string).schema).toEqual({ oneOf: [{ type: "boolean" }, { type: "string" }] });
  });

  it("for text, counted in characters", () => {
    expectToTake(c.text(3), ["", "abc", "a\nb", "🦇🦇🦇"], ["abcd", "🦇🦇🦇a", "🦇🦇🦇🦇", "a\ud800", 1, ["a"]]);
    expectToTake(c.line(3), ["a", " a "], ["", "  ", "a\nb", "a\x1b", "abcd", 1]);
    expect(c.text(3).schema).toEqual({ type: "string", maxLength: 3 });
    expect(c.line(3).schema).toEqual({ type: "string", minLength: 1, maxLength: 3, format: "single-line" });
  });

  it("for times", () => {
    const clocks = ["", "T21:30", " 21:30", "T21:30:05", "T21:30:05.5Z", "T21:30:05.123456789+01:00", "T21:30-0500"];
    const wrongClocks = [
      "T",
      "T21",
      "T25:00",
      "T21:30:5",
      "T21:30:05.",
      "T21:30+01",
      "T21:30+01000",
      "T21:30 ",
      "T21:30z",
      "T21:30:05.123456789+01:001",
    ];
    expectToTake(
      c.isoTime,
      ["0001-01-01", "9998-12-31", ...clocks.map((clock) => `2024-02-29${clock}`)],
      [
        20240229,
        ["2024-02-29"],
        "0000-12-31",
        "9999-01-01",
        "2023-02-29",
        "2024-13-01",
        "29/02/2024",
        "+002024-02-29",
        ...wrongClocks.map((clock) => `2024-02-29${clock}`),
      ],
    );
    expect(["2024-02-29", "2024-02-29 21:30:05+0130"].map(c.strictIso)).toEqual([
      "2024-02-29",
      "2024-02-29T21:30:05+01:30",
    ]);
    expect(c.isoTime.schema).toEqual({ type: "string", format: "iso-8601" });
  });

  it("for lists and shapes", () => {
    expectToTake(c.list(c.integer), [[], [1, 2]], [["a", 1], [1, "a"], new Array(1), { length: 0 }, "12"]);
    const point = c.shape({ x: c.integer }, { y: c.integer });
    expectToTake(
      point,
      [{ x: 1 }, { x: 1, y: 2 }, { x: 1, z: undefined }],
      [{}, { x: 1, y: "2" }, { x: 1, z: 3 }, null, [1]],
    );
    expect(c.list(c.string).schema).toStrictEqual({ type: "array", items: { type: "string" } });
    expect(c.named("Point", point)).toMatchObject({
      name: "Point",
      schema: {
        title: "Point",
        type: "object",
        required: ["x"],
        additionalProperties: false,
        properties: { y: { type: "integer" } },
      },
    });
    expect([point.name, c.nullable(point).name]).toEqual(["object", "union"]);
  });
});

it("lists every fault with its path, and none for a good value", () => {
  const hit = c.variant(
    "hit",
    { levels: c.integer },
    { tags: c.list(c.string), by: c.nullable(c.shape({ name: c.string })) },
  );
  const act = c.union(hit, c.variant("rest", {}));
  const faults = (value) => act.faults(value, []).map(({ path, problem, value }) => [path.join("."), problem, value]);

  expect(faults({ type: "rest" })).toEqual([]);
  expect(faults({ type: "hit", tags: ["a", 2], by: {}, levles: 1 })).toEqual([
    ["tags.1", "wrong", 2],
    ["by.name", "missing", undefined],
    ["levles", "unknown", 1],
    ["levels", "missing", undefined],
  ]);
  expect(faults({ type: "hit", levels: 1, tags: "a", by: 3 })).toEqual([
    ["tags", "wrong", "a"],
    ["by", "wrong", 3],
  ]);
  expect(faults({ type: "hit", levels: "1", tags: undefined, other: undefined })).toEqual([["levels", "wrong", "1"]]);
  expect(faults({ type: "flee", levels: 1 })).toEqual([["type", "wrong", "flee"]]);
  expect(faults(null)).toEqual([["", "wrong", null]]);
  expect(act.faults({}, [])).toEqual([{ path: ["type"], problem: "missing", expected: { enum: ["hit", "rest"] } }]);
});

it("refuses a list that is too long as one fault, and says how long it is", () => {
  const party = c.shape({ names: c.list(c.string, 2) });
  expectToTake(party, [{ names: [] }, { names: ["a", "b"] }], [{ names: ["a", "b", "c"] }, { names: [1] }]);
  expect(party.schema.properties.names).toEqual({ type: "array", items: { type: "string" }, maxItems: 2 });
  expect(faultsText(party.faults({ names: [1, 2, 3] }, []))).toEqual({
    en: '"names" must be a list of at most 2, not of 3.',
    es: '"names" debe ser una lista de 2 como mucho, no de 3.',
  });
  expect(faultsText(party.faults({ names: "a" }, [])).en).toBe('"names" must be a list of at most 2, not "a".');
});

it("gives errors that io-ts's own reporter can read", () => {
  const party = c.named("Party", c.shape({ ages: c.list(c.nullable(c.integer)) }));
  expect(PathReporter.report(party.decode({ ages: [1, null, "x"] }))).toEqual([
    'Invalid value "x" supplied to : object/ages: array/2: integer',
  ]);
  expect(party.faults({ ages: [undefined] }, ["party"])).toEqual([
    { path: ["party", "ages", "0"], problem: "wrong", expected: { type: "integer" }, value: undefined },
  ]);
});
