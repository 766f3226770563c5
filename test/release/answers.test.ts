import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { reading } from "./answers.ts";

// What 1.0.0 answered on the format 1 fixtures. A later version may add fields, trailing columns and lines of a recap.

const frozen = (name) =>
  readFileSync(new URL(`1.0.0/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** As many of the old lines as still stand in their order. */
const stillStanding = (old, lines) =>
  lines.reduce((kept, line) => (line === old[kept.length] ? [...kept, line] : kept), []);

it.each([
  ["events.db", "answers"],
  ["unfinished.db", "answers-unfinished"],
  ["unfinished.jsonl", "answers-unfinished"],
])("answers on %s as 1.0.0 did", async (fixture, answers) => {
  const read = await reading(fixture);
  for (const { as, path, ...old } of frozen(answers)) {
    const { csv, lines, ...today } = await read({ as, path });
    if (csv) today.csv = csv.map((row) => row.slice(0, old.csv?.[0].length));
    if (lines) today.lines = stillStanding(old.lines ?? [], lines);
    expect.soft(today, `${path} as the ${as}`).toMatchObject(old);
  }
});
