import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratch } from "../support/scratch.ts";
import { csv, entered, madrid, saved } from "./files.ts";

const VITAE = fileURLToPath(new URL("../../dist/cli/vitae.js", import.meta.url));

const atMadrid = async () => {
  const data = scratch();
  const env = { PATH: process.env.PATH, VITAE_DATA: data, VITAE_LANG: "en" };
  const vitae = (...args) => spawnSync(process.execPath, [VITAE, "import", ...args], { env, encoding: "utf8" });
  return { ledger: await madrid({ data }), vitae };
};

it("prints a template, previews it, imports it, and then finds it recorded", async () => {
  const { ledger, vitae } = await atMadrid();
  const file = saved(vitae("--template", "--lang", "es").stdout);

  const preview = vitae(file, "--create", "--dry-run");
  expect(preview.stdout).toMatch(
    /6 rows would be imported\.\nSessions: 1-2\nSessions to start, end and seal: 1-2\.\nPublic.*Rafael\.\nNew characters: rafael\nIrena .*Unhurt/,
  );
  expect(await entered(ledger)).toEqual([]);

  const twice = vitae(file, file, "--create", "--json");
  expect(twice.status).toBe(0);
  expect(
    twice.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { ok: true, imported: 6 },
    { ok: true, imported: 0, already: 6 },
  ]);
});

it("lists a refused log's problems by cause, and tries no later file", async () => {
  const { ledger, vitae } = await atMadrid();
  const bad = saved(csv("character,amount,type", "Irna,1,L", "Irna,1,L", "Irena,x,L", "Irna,1,L"));
  const { status, stdout, stderr } = vitae(bad, saved(csv("character,amount,type", "Irena,1,L")));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trim().split("\n")).toEqual([
    `${bad}: Nothing was imported: the file has 4 problems.`,
    expect.stringMatching(/^ {2}Lines 2-3, 5: There is no character "Irna"/),
    expect.stringMatching(/^ {2}Line 4: The amount must be a whole number/),
    "Unknown characters: Irna",
    "With --create, the import registers the unknown characters.",
    expect.stringMatching(/^Not tried: .*log\.csv/),
  ]);
  expect(await entered(ledger)).toEqual([]);
});

it("names the flag that settles a date, also beside JSON", async () => {
  const { vitae } = await atMadrid();
  const dated = saved(csv("character,amount,type,date", "Irena,1,L,01/02/2026"));
  for (const form of [[], ["--json"]]) expect(vitae(dated, ...form).stderr).toMatch(/--dates dmy .* --dates mdy/);
});

it("names the flags that settle a changed log", async () => {
  const { vitae } = await atMadrid();
  const logOf = (...amounts) => saved(csv("character,amount,type", ...amounts.map((amount) => `Irena,${amount},B`)));
  expect(vitae(logOf(1, 2, 1, 1)).status).toBe(0);
  const { status, stderr } = vitae(logOf(1, 3, 1, 1));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/--changed merge.*--changed separate/)]);
});

it("goes on past a refused actor, and names a file that cannot be read", async () => {
  const { vitae } = await atMadrid();
  const demon = saved(JSON.stringify({ name: "Belial", type: "Demon", system: {} }));
  const dated = saved(csv("character,amount,type,date", "Irena,1,L,01/02/2026"));
  const { status, stdout, stderr } = vitae(demon, dated, "missing.csv", "--dates", "dmy");
  expect(status).toBe(1);
  expect(stdout).toContain("1 row imported.");
  expect(stderr).toMatch(/"Belial" is of the kind "Demon".*\nCannot import "missing.csv"/);
});

it("takes no file for wrong usage", async () => {
  const { status, stderr } = (await atMadrid()).vitae();
  expect([status, stderr]).toEqual([2, expect.stringContaining("Name the files to import")]);
});

it("expands wildcards itself, in order, and prints what an update changed", async () => {
  const { vitae } = await atMadrid();
  const folder = scratch();
  for (const nth of [10, 2])
    writeFileSync(join(folder, `cast (${nth}) [a].csv`), csv("name,lethal", `Irena,${nth / 2}`));
  expect(vitae(join(folder, "cast (*) [a].cs?"), "--update").stdout).toMatch(/Irena: .*1 lethal[^]*Irena: .*4 lethal/);
  expect(vitae(join(folder, "*.json"))).toMatchObject({ status: 1, stderr: expect.stringContaining('"*.json"') });
  expect(vitae("--template", "roster").stdout).toContain("name,kind,generation");
});
