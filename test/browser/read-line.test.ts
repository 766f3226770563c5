import { expect, it } from "vitest";
import { readLine } from "../../web/table/read-line.ts";

const TABLE = [
  { character: "irena", name: "Irena Valcárcel" },
  { character: "inigo-nunez", name: "Íñigo Núñez" },
  { character: "thug-1", name: "Thug 1" },
  { character: "thug-12", name: "Thug 12" },
  { character: "иван", name: "Иван" },
];
const read = (line) => readLine(line, TABLE, "3");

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
  ["irena heal", "irena", { type: "SpendBloodToHeal", points: 1, turn: "3" }],
  ["irena curar 2", "irena", { type: "SpendBloodToHeal", points: 2 }],
  ["irena spend 2 Celerity", "irena", { type: "SpendBlood", points: 2, purpose: "Celerity", turn: "3" }],
  ["irena feed 3 a stray dog", "irena", { type: "GainBlood", points: 3, source: "a stray dog" }],
])("reads %j", (line, character, order) => {
  expect(read(line)).toMatchObject({ is: "order", sheet: { character }, order });
});

it.each([
  ["undo", "undo"],
  ["Turno", "turn"],
  ["i 2 lethal", "several"],
  ["thug 1 lethal", "several"],
  ["zoe 2 lethal", "nobody"],
  ["? 2 lethal", "nobody"],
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
])("takes %j as %s, and guesses no entry", (line, is) => {
  expect(read(line).is).toBe(is);
});
