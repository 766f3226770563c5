import { expect, it } from "vitest";
import { boardsIn } from "../../dashboards/boards.ts";
import { LANGS } from "../../wording/text.ts";
import { page } from "../manual/pages.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it.each(LANGS)("has the boards in %s as `npm run boards` writes them", (lang) => {
  for (const [name, board] of Object.entries(boardsIn(lang))) {
    expect(page(`dashboards/grafana/${lang}/${name}.json`).trim()).toBe(JSON.stringify(board));
  }
});

it.each([
  ["mirror --once", 2, /--postgres or VITAE_POSTGRES/],
  ["mirror --postgres mysql://me:hush@127.0.0.1/vitae", 1, /must look like/],
  ["serve --port 0 --postgres postgres://me:12/hush@127.0.0.1/vitae", 1, /write \/ \? # %/],
])("refuses `vitae %s` before it connects, and shows no password", async (line, status, why) => {
  const cli = await inMadrid();
  const result = await cli.run(line);
  expect(result).toMatchObject({ status, err: expect.stringMatching(why) });
  expect(result.out + result.err).not.toContain("hush");
});
