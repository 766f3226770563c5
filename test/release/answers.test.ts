import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { reading } from "./answers.ts";

// What 1.0.0 answered on the format 1 fixtures. A later version may add fields, trailing columns and lines of a recap.

const frozen = (name) =>
  readFileSync(new URL(`1.0.0/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/**
 * A wrong result of 1.0.0, corrected. Its recap counted later mends in the deeds but not in the standings: Андрей took
 * 2 bashing and stood unhurt, and Irena ignored pain by an entry that was taken back. It also listed her under two names.
 */
const RECAP_STANDINGS_AS_MENDED = [
  ["**Irena**: `X`", "**Irena Voss**: `X`"],
  ["penalty 0; ignoring pain; blood 11/14", "penalty 0; blood 11/14"],
  ["penalización 0; ignora el dolor; sangre 11/14", "penalización 0; sangre 11/14"],
  ["**Андрей**: Unhurt, penalty 0", "**Андрей**: `//` Hurt, penalty -1"],
  ["**Андрей**: Ileso, penalización 0", "**Андрей**: `//` Lastimado, penalización -1"],
  ["not in the standings or the seal", "not in the seal"],
  ["no en el estado final ni en el sello", "no en el sello"],
];

const corrected = (line) => RECAP_STANDINGS_AS_MENDED.reduce((text, [was, is]) => text.replace(was, is), line);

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
    if (path.startsWith("/v1/chronicles/madrid/recap?session=1")) old.lines &&= old.lines.map(corrected);
    if (csv) today.csv = csv.map((row) => row.slice(0, old.csv?.[0].length));
    if (lines) today.lines = stillStanding(old.lines ?? [], lines);
    expect.soft(today, `${path} as the ${as}`).toMatchObject(old);
  }
});
