import { describe, expect, it } from "vitest";
import { register } from "../ledger/setting.ts";
import { hit, lose } from "../domain/vocabulary.ts";
import { on, open } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { page, quotedIn } from "./pages.ts";

const CAST = [
  register("Pilar", { kind: "ghoul" }),
  register("Elena", { kind: "mortal" }),
  ...on("irena", lose(6), hit(4, "lethal")),
];

/** In the order of the guide. Irena starts with 4 blood and 4 lethal. */
const RESULTS = [
  { irena: { blood: { current: 7 } }, elena: { track: { lethal: 1 } } },
  { irena: { blood: { current: 3 } }, pilar: { blood: { current: 1 } } },
  { irena: { blood: { current: 9 } }, elena: { kind: "vampire", generation: 14, blood: { current: 1 } } },
  { irena: { generation: 12, blood: { current: 10, max: 11 } }, rafael: { condition: "dead", blood: { current: 0 } } },
  { rafael: { statuses: ["staked"], canAct: false, condition: "active" } },
  { irena: { statuses: ["frenzy"], penalty: -2, effectivePenalty: 0 } },
  { irena: { entry: 4, blood: { current: 4 } } },
];

describe.each([
  ["docs/table.md", "The rest of the night"],
  ["docs/mesa.md", "El resto de la noche"],
])("the recipes of %s", (path, title) => {
  const recipes = page(path)
    .split(`## ${title}`)[1]
    .split("\n## ")[0]
    .split("\n")
    .map((row) => row.split("|"))
    .map(([, name, lines = ""]) => ({ name: name?.trim(), lines: quotedIn(lines) }))
    .filter(({ lines }) => lines.length > 0);

  it("are all here, and of at most two actions", () => {
    expect(recipes.map(({ lines }) => lines.length <= 2)).toEqual(RESULTS.map(() => true));
  });

  it.each(recipes.map((recipe, at) => ({ ...recipe, result: RESULTS[at] })))("$name", async ({ lines, result }) => {
    const vitae = await inMadrid(...CAST);
    await vitae.does(...lines.map((line) => line.replace("vitae ", "")));
    const sheets = await (await open({ data: vitae.data })).table("madrid");
    expect(Object.fromEntries(sheets.map((sheet) => [sheet.character, sheet]))).toMatchObject(result);
  });
});
