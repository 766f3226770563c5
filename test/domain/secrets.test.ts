import { expect, it } from "vitest";
import { ActionMark } from "../../domain/actions/marks.ts";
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
