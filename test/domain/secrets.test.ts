import { expect, it } from "vitest";
import { ActionMark } from "../../domain/actions/marks.ts";
import * as c from "../../domain/codec.ts";
import { Command, StepCommand } from "../../domain/commands.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { secretsMapper } from "../../domain/secrets.ts";

const unmarked = (schema, name = "") =>
  schema["x-secret"] || schema.format === "iso-8601"
    ? []
    : [
        ...(schema.type === "string" ? [name] : []),
        ...[...(schema.oneOf ?? []), ...(schema.items ? [schema.items] : [])].flatMap((each) => unmarked(each, name)),
        ...Object.entries(schema.properties ?? {}).flatMap(([key, each]) => unmarked(each, key)),
      ];

it("marks every text of a command or an event, but for ids, names, times and hashes", () => {
  const PLAIN = "chronicle character name id commandId expectedAction reverses occurredAt hash digest standIn".split(
    " ",
  );
  const names = [Command, StepCommand, CharacterEvent, ChronicleEvent, ActionMark].flatMap(({ schema }) =>
    unmarked(schema),
  );
  expect(names).toContain("chronicle");
  expect(names.filter((name) => !PLAIN.includes(name))).toEqual([]);
});

const map = (message, replace) => secretsMapper(Command, CharacterEvent, ChronicleEvent)(message, replace);

it("replaces secrets at any depth, and leaves the rest", () => {
  const correction = {
    type: "CorrectEntry",
    entry: 2,
    secret: "s",
    with: { type: "GainBlood", points: 1, source: "x" },
  };
  expect(map(correction, (_, { secrecy, name }) => `${secrecy} ${name}`)).toEqual({
    ...correction,
    secret: "private secret",
    with: { type: "GainBlood", points: 1, source: "text source" },
  });
  expect(map(correction, (value) => value)).toBe(correction);
});

it("leaves out whatever cannot do without a secret that is left out", () => {
  const withoutX = (value) => (value === "x" ? undefined : value);
  const lost = { type: "BloodLost", points: 1, drawn: 1 };
  expect(map({ ...lost, givenTo: { character: "x", entry: 2 } }, withoutX)).toStrictEqual(lost);
  expect(map({ type: "NightStarted", except: ["x", "y"] }, withoutX).except).toEqual(["y"]);
});

it("takes a field as secret only in the type that marks it, and says whether it is required there", () => {
  const note = c.union(
    c.variant("open", { text: c.string }),
    c.variant("kept", { text: c.freeText }),
    c.variant("some", {}, { text: c.freeText, names: c.list(c.characterId) }),
  );
  const tell = (message) => secretsMapper(note)(message, (_, { required }) => required);
  expect(["open", "kept", "some", "other"].map((type) => tell({ type, text: "x" }).text)).toEqual([
    "x",
    true,
    false,
    "x",
  ]);
  expect(tell({ type: "some", names: ["x"] }).names).toEqual([false]);
});

it("takes the forms of one type together", () => {
  const forms = [c.shape({ text: c.freeText }), c.shape({}, { text: c.freeText }), c.shape({ other: c.integer })];
  expect(secretsMapper(...forms)({ type: "any", text: "x" }, (_, { required }) => required).text).toBe(true);
});

it.each([
  { type: "NightStarted", except: "x" },
  { type: "NightStarted", except: [] },
  { type: "BloodLost", reason: null, givenTo: "x" },
  { type: "RecordTogether", commands: [null, "x", { type: "GainBlood", points: 1 }] },
])("copies nothing of a message with no secret where one belongs (%#)", (message) => {
  expect(map(message, () => "changed")).toBe(message);
});

it("will not leave out a whole message", () => {
  expect(() => map({ type: "StatusSet", status: "x" }, () => undefined)).toThrow("A required secret");
});
