import { expect, it } from "vitest";
import { readingOf } from "../../web/table/read-line.ts";

const TABLE = [
  { character: "irena", name: "Irena Valcárcel" },
  { character: "inigo-nunez", name: "Íñigo Núñez" },
  { character: "thug-1", name: "Thug 1" },
  { character: "thug-12", name: "Thug 12" },
  { character: "иван", name: "Иван" },
];
const PLAYER = { chronicle: "madrid", turn: { number: 3 }, runsTheGame: false };
const read = (line, reader = PLAYER) => readingOf(line, TABLE, reader);

it.each([
  ["irena 2 lethal", "irena", { type: "ApplyDamage", levels: 2, damage: "lethal" }],
  ["  IRE   3b ", "irena", { levels: 3, damage: "bashing" }],
  ["valcarcel 1 agg Fire, again", "irena", { damage: "aggravated", source: "Fire, again" }],
  ["inigo 2 letales", "inigo-nunez", { damage: "lethal" }],
  ["núñez 1 contundente", "inigo-nunez", { damage: "bashing" }],
  ["thug 1 2 l", "thug-1", { levels: 2 }],
  ["thug-12 1 l", "thug-12", { levels: 1 }],
  ["ив 1 l", "иван", { levels: 1 }],
  ["irena 1 lethal 2 bullets", "irena", { levels: 1, damage: "lethal", source: "2 bullets" }],
  ["irena 2a knife", "irena", { damage: "aggravated", source: "knife" }],
  ["irena 2 a", "irena", { damage: "aggravated" }],
  ["irena heal", "irena", { type: "SpendBloodToHeal", points: 1 }],
  ["irena curar 2", "irena", { type: "SpendBloodToHeal", points: 2 }],
  ["irena spend 2 Celerity", "irena", { type: "SpendBlood", points: 2, purpose: "Celerity" }],
  ["irena feed 3 a stray dog", "irena", { type: "GainBlood", points: 3, source: "a stray dog" }],
  ["irena feed 2 from núñez", "inigo-nunez", { type: "TransferBlood", to: "irena", points: 2 }],
  ["feed irena 2 from thug 12 harm 1", "thug-12", { type: "TransferBlood", to: "irena", points: 2, harm: 1 }],
  ["irena bebe 2 de inigo daño 1", "inigo-nunez", { type: "TransferBlood", to: "irena", harm: 1 }],
  ["irena alimentar 2 --source sangre de rata", "irena", { type: "GainBlood", source: "sangre de rata" }],
  ["hit thug 1 2 l", "thug-1", { levels: 2 }],
  ["irena estado frenesí no", "irena", { type: "SetStatus", status: "frenesí", on: false }],
])("reads %j", async (line, character, command) => {
  expect(await read(line)).toMatchObject({ is: "command", command: { chronicle: "madrid", character, ...command } });
});

it("moves the turn on for the Storyteller alone", async () => {
  expect((await read("Turno", { ...PLAYER, runsTheGame: true })).command).toMatchObject({ type: "SetTurn", turn: 4 });
  expect((await read("Turno")).is).toBe("refused");
});

it.each([
  ["i 2 lethal", "could be"],
  ["thug 1 lethal", "could be Thug 1, Thug 12"],
  ["zoe 2 lethal", "called “zoe”"],
  ["? 2 lethal", "called “?”"],
  ["irena feed 2 from a stray dog", "called “a stray dog”"],
])("says of %j whom it cannot find", async (line, words) => {
  expect(await read(line)).toMatchObject({ is: "refused", detail: { en: expect.stringContaining(words) } });
});

it.each([
  ["undo", "undo"],
  ["", "unclear"],
  ["irena 2", "unclear"],
  ["irena 0 lethal", "unclear"],
  ["irena -1 lethal", "unclear"],
  ["irena 1.5 lethal", "unclear"],
  ["irena 2 fire", "unclear"],
  ["irena 2 a knife", "unclear"],
  ["irena 2 con pistola", "unclear"],
  ["irena spend 2", "unclear"],
  ["irena feed three", "unclear"],
  ["irena spend 1.5 Celerity", "unclear"],
  ["irena feed -3", "unclear"],
  ["irena feed 2.5", "unclear"],
  ["irena feed 2 from", "unclear"],
  ["irena feed 2 harm 1", "unclear"],
  ["irena spend 1 Celerity --dry-run", "unclear"],
])("takes %j as %s, and guesses no entry", async (line, is) => {
  expect((await read(line)).is).toBe(is);
});
