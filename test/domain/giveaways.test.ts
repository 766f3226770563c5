import { describe, expect, it } from "vitest";
import { givesAway } from "../../domain/giveaways.ts";

describe("a text", () => {
  it.each([
    ["Quimby", "bitten by QUÍMBY"],
    ["Quimby", "thequimbyaffair"],
    ["Quimby", "Q u i m b y"],
    ["Sabel", "isabelle"],
    ["Sabel Quimby", "isabelle"],
    ["Ana Ruiz", "for Ruiz"],
    ["Ana Ruiz", "Anas knife"],
    ["Ana", "seeAna"],
    ["Ana", "FBIAna"],
    ["Ana", "ana2"],
    ["Ana", "2ana"],
    ["Ana", "anaнож"],
    ["Ana", "ножana"],
    ["Ana", "ａｎａ"],
    ["McCoy", "coy"],
    ["Al", "ask Al"],
    ["Al Bo", "al-bo"],
    ["Agent 007x", "007x"],
    ["Agent x007", "x007"],
    ["Ян Смит", "это ян"],
    ["Яна", "этояна"],
    ["王", "国王的"],
    ...["あ", "ア", "민", "ก", "ກ", "ក", "က"].map((letter) => [letter, letter.repeat(3)]),
  ])("gives away %s in %j", (name, text) => {
    expect(givesAway([name, "Zed"], [])(text)).toBe(true);
  });

  it.each([
    ["Ana", "a banana"],
    ["Ruiz", "cruizer"],
    ["Ana", "anal"],
    ["Al", "als"],
    ["Al Capone", "al dente"],
    ["Thug 12345", "12345 bullets"],
    ["Vlad the Impaler", "the herd"],
    ["Doña Urraca", "dona sangre"],
    ["Ян", "январь"],
    ["Ana", ""],
    ...["healing", "recovery", "waking", "staked", "frenzy"].map((word) => [`Mr ${word}`, word]),
  ])("does not give away %s in %j", (name, text) => {
    expect(givesAway([name, "Bartholomew"], [])(text)).toBe(false);
  });

  it("means a known character if it is just their name", () => {
    expect(["ana ruiz", "Ana Ruiz's knife", "a knife"].map(givesAway(["Ana"], ["Ana Ruiz"]))).toEqual([
      false,
      true,
      false,
    ]);
  });

  it("gives nobody away where nobody is hidden", () => {
    expect(givesAway([], [])("Ana")).toBe(false);
  });
});
