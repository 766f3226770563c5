import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { feed, hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { on } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it("ends with 1 for a refusal and 2 for wrong usage, names the cause, and writes nothing", async () => {
  const vitae = await inMadrid();
  const cases = [
    ["hit irna 1 lethal", 1, "Did you mean irena?"],
    ["hit irena -1 lethal", 1, "from 1 to 1000"],
    ["hit irena 1.5 lethal", 1, "from 1 to 1000"],
    ["spend irena 2 Celerity", 1, "spread"],
    ["show --chronicle lisbon", 1, 'no chronicle "lisbon"'],
    ["show --esdb http://127.0.0.1", 1, "esdb://"],
    ["exec missing.jsonl", 1, "Cannot read missing.jsonl"],
    ["hit irena one lethal", 2, "not a number"],
    ["hit irena 1 fire", 2, "bashing, lethal, aggravated"],
    ["hit irena 2 a knife", 2, 'Spell out more of "a"'],
    ["heal irena one", 2, "not a number"],
    ["correct irena#1 feed 2 from rafael", 2, "what it should have been"],
    ["hit irena 1", 2, "missing required argument"],
    ["hit irena 1 lethal --sorce x", 2, "--source"],
    ["correct irena 1 bashing", 2, "irena#2"],
    ["add x --mortal --ghoul", 2, "cannot be used with"],
    ["show --lang fr", 2, "en, es"],
    ["serve --port 0 --trust-proxy nginx", 2, "--trust-proxy takes a number"],
    ["hti", 2, "hit"],
  ];
  for (const [line, status, cause] of cases) {
    const result = await vitae.run(line);
    expect({ line, ...result }).toEqual({ line, status, out: "", err: expect.stringContaining(cause) });
    expect(result.err).not.toMatch(/^\s+at /m);
  }
  expect(await vitae.json("log")).toHaveLength(2);
});

it("answers a refusal in JSON when asked", async () => {
  const vitae = await inMadrid();
  expect(JSON.parse((await vitae.run("heal irena --json")).out)).toMatchObject({ ok: false, code: "nothing-to-heal" });
  expect(JSON.parse((await vitae.run("show nobody --json")).out)).toMatchObject({ ok: false, code: "not-found" });
});

it("needs --chronicle only once there are two, and takes it after the subcommand", async () => {
  const vitae = await inMadrid({ type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" });
  expect((await vitae.run("show")).err).toContain("madrid, lisbon");
  expect(await vitae.does("show -c MADRID")).toContain("Irena");
  expect((await vitae.run("show", { env: { VITAE_CHRONICLE: "lisbon" } })).out).toContain("vitae add NAME");
});

it("speaks Spanish by flag, variable or locale", async () => {
  const vitae = await inMadrid(...on("irena", hit(4, "lethal")));
  for (const [line, env] of [
    ["show --lang es", {}],
    ["show", { VITAE_LANG: "es" }],
    ["show", { LANG: "es_MX.UTF-8" }],
  ]) {
    expect((await vitae.run(line, { env })).out).toContain("Herido, penalización -2  sangre 10/10");
  }
  expect(await vitae.does("hit --help --lang es")).toMatch(/^Uso: [^]*Ejemplos:\n {2}vitae hit irena 1 lethal/);
});

it("uses colour only when it is wanted", async () => {
  const vitae = await inMadrid(...on("irena", hit(1, "lethal")));
  const coloured = async (env) => (await vitae.run("show", { env })).out.includes("\x1b[");
  expect([
    await coloured({}),
    await coloured({ FORCE_COLOR: "1" }),
    await coloured({ FORCE_COLOR: "1", NO_COLOR: "1" }),
  ]).toEqual([false, true, false]);
});

it("never lets users' text drive the terminal", async () => {
  const text = "\x1b]0;owned\x07\x9b2J\u202e";
  const vitae = await inMadrid(
    { type: "StartSession", title: text },
    ...on("irena", hit(1, "lethal", { source: text, attacker: text, note: text })),
  );
  for (const line of [
    "show irena",
    "log",
    "log --json",
    "replay",
    "recap",
    "session",
    "stats sources",
    "undo",
    ["show", text],
    [text],
  ]) {
    const { out, err } = await vitae.run(line);
    expect(out + err).toContain("owned");
    expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect((await vitae.json("log --text owned"))[0].note).toBe(text);
});

it("stops quietly when its reader leaves", async () => {
  const vitae = await inMadrid(...on("irena", ...Array(100).fill(feed(1, { note: "x".repeat(4000) }))));
  const { child, ended } = vitae.start("replay");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, err: "" });
});

it("answers JSON lines in order, and goes on after a refusal", async () => {
  const vitae = commandLine();
  const input = [
    '\ufeff{"type":"CreateChronicle","name":"Madrid"}',
    '{"type":"RegisterCharacter","name":"Íñigo"}\r',
    "",
    "{broken",
    JSON.stringify({ type: "GainBlood", note: "x".repeat(200_000) }),
    '{"type":"SpendBloodToHeal","character":"inigo","points":1}',
    '{"type":"ApplyDamage","chronicle":"madrid","character":"inigo","damage":"lethal","levels":2}',
  ].join("\n");
  const { status, out } = await vitae.run("exec", { input });
  const answers = out
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers.map(({ code = "ok" }) => code)).toEqual(["ok", "ok", "invalid", "invalid", "nothing-to-heal", "ok"]);
  expect(answers[2].detail).toContain("one whole command on each line");
  expect(answers[3].detail).toContain("64 KiB");
  expect(status).toBe(1);

  writeFileSync(join(vitae.folder, "wide.jsonl"), '\ufeff{"type":"RegisterCharacter","name":"Tomás"}\r\n', "utf16le");
  expect(JSON.parse(await vitae.does("exec wide.jsonl")).sheet.name).toBe("Tomás");

  writeFileSync(join(vitae.folder, "old.jsonl"), '{"type":"RegisterCharacter","name":"Begoña"}', "latin1");
  expect((await vitae.run("exec old.jsonl")).out).toContain("not UTF-8");
  expect(JSON.parse(await vitae.does("exec old.jsonl --encoding windows-1252")).sheet.name).toBe("Begoña");
});

it("replays straight through in a pipe, with the command, its events and both sheets", async () => {
  const vitae = await inMadrid(...on("irena", hit(2, "lethal"), feed(1)));
  const [opening, ...steps] = (await vitae.does("replay")).trimEnd().split("\n\n");
  expect(opening).toContain("Session 1 started");
  expect(steps).toHaveLength(2);
  expect(steps[0]).toMatch(/> ApplyDamage .*\n {2}< DamageApplied .*\n {2}before +\[ \].*\n {2}after +\[X\]\[X\]/);
});

it("prints statistics, exports to a file, and moves a campaign by its archive", async () => {
  const vitae = await inMadrid(...on("irena", hit(2, "lethal", { source: "pistol" })));
  expect(await vitae.does("stats sources")).toMatch(/^source +hits.*\npistol +1 +0 +2/);
  expect((await vitae.run("export levels -o levels.csv")).err).toBe(
    "2 rows. For only what is new next time: --cursor 5\n",
  );
  expect(readFileSync(join(vitae.folder, "levels.csv"), "utf8").split("\r\n")).toHaveLength(4);
  expect((await vitae.run("export levels -o levels.csv")).err).toContain("exists");
  expect((await vitae.run("export levels -o data/events.db --overwrite")).err).toContain("the ledger's own");

  await vitae.does("backup madrid.jsonl", "restore madrid.jsonl --data elsewhere", "rebuild --data elsewhere");
  expect(await vitae.json("log --data elsewhere")).toEqual(await vitae.json("log"));
  expect(await vitae.does("restore madrid.jsonl")).toContain("madrid: the same as here already.");
  expect((await vitae.run(`verify --seal ${"0".repeat(64)}`)).status).toBe(1);
});
