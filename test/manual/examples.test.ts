import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { programOf } from "../../api/cli/program.ts";
import { hit } from "../domain/vocabulary.ts";
import { commandLine, VITAE } from "../support/cli.ts";
import { OWNER_TOKEN } from "../support/http.ts";
import { on } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { blocks, expectProgramToPrintItsComments, page, PAGES, quotedIn, ROOT } from "./pages.ts";

const run = promisify(execFile);

it("prints what the README's first fight and its program show", async () => {
  const vitae = commandLine();
  const [session] = blocks("README.md", "console");
  let transcript = "";
  for (const [prompt, line] of session.matchAll(/^\$ vitae (.*)\n/gm)) transcript += prompt + (await vitae.does(line));
  expect(transcript).toBe(session);
  await expectProgramToPrintItsComments("README.md", vitae);
});

it("runs the subscription's example", async () => {
  await expectProgramToPrintItsComments("docs/subscriptions.md", await inMadrid());
});

it("runs the library's example", async () => {
  await expectProgramToPrintItsComments("docs/api.md", await inMadrid());
});

it("runs the command line's tables from top to bottom, and they name every command", async () => {
  const rows = page("docs/command-line.md")
    .split("\n")
    .filter((line) => line.startsWith("| `vitae "));
  const lines = rows.flatMap((row) => quotedIn(row.split("|")[1])).map((line) => line.replace("vitae ", ""));
  expect(await commandLine().does(...lines)).toContain("Result: 1 lethal");
  const named = quotedIn(page("docs/command-line.md")).map((code) => code.replace("vitae ", "").split(" ")[0]);
  expect(
    programOf("en")
      .commands.map((command) => command.name())
      .filter((name) => !named.includes(name)),
  ).toEqual([]);
});

it("runs the shell examples for HTTP, tokens, dashboards and backups", async () => {
  const vitae = await inMadrid(...on("irena", hit(1, "lethal")));
  const { url } = await vitae.serves("serve", { VITAE_TOKEN: OWNER_TOKEN });
  const backups = blocks("docs/operations.md", "sh").filter((code) => code.startsWith("vitae backup"));
  const script = [
    `set -e; vitae() { "${process.execPath}" "${VITAE}" "$@"; }; curl() { command curl --silent --fail --noproxy '*' "$@"; }`,
    ...blocks("docs/api.md", "sh"),
    ...blocks("docs/dashboards.md", "sh"),
    ...backups,
  ];
  const filledIn = script
    .join("\n")
    .replaceAll('"URL/', `"${url}/`)
    .replaceAll("Bearer TOKEN", `Bearer ${OWNER_TOKEN}`);
  writeFileSync(join(vitae.folder, "hit.json"), blocks("docs/api.md", "json")[0]);
  const env = { PATH: process.env.PATH, VITAE_DATA: vitae.data };
  expect((await run("sh", ["-c", filledIn], { cwd: vitae.folder, env })).stdout).toMatch(/Sound: 6 entries/);
});

it.each(PAGES)("has no broken link in %s", (path) => {
  const anchorsOf = (target) =>
    [...page(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...page(path).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(ROOT + target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
