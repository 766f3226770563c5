import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { unheeded } from "../../api/cli/heeded.ts";
import { programOf } from "../../api/cli/program.ts";
import { commandLine, wordsOf } from "../support/cli.ts";
import { client, OWNER_TOKEN } from "../support/http.ts";
import { open, play } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it("finds no ledger at a mistyped --data, makes none, and leaves the last backup alone", async () => {
  const vitae = commandLine();
  writeFileSync(join(vitae.folder, "good.jsonl"), "precious");
  for (const line of ["backup good.jsonl --overwrite", "verify"])
    expect(await vitae.run(line)).toMatchObject({ status: 1, err: expect.stringContaining("There is no ledger in") });
  expect([existsSync(vitae.data), readFileSync(join(vitae.folder, "good.jsonl"), "utf8")]).toEqual([false, "precious"]);
});

it("does not serve with a token that is short enough to guess", async () => {
  const { status, err } = await commandLine({ VITAE_TOKEN: "x".repeat(15) }).run("serve --port 0");
  expect([status, err]).toEqual([1, expect.stringContaining("16 random characters")]);
});

it.each([
  ["rebuild -c madrid", "--chronicle"],
  ["serve -c madrid", "--chronicle"],
  ["token -c madrid", "--chronicle"],
  ["log --as Ana", "--as"],
  ["demo --data x", "--data"],
  ["verify --proof p.jsonl --redecide", "--redecide"],
  ["backup x.jsonl --backups elsewhere", "--backups"],
  ["serve --npcs", "--npcs"],
  ["stats --delimiter semicolon", "--delimiter"],
  ["export --overwrite", "--overwrite"],
  ["export --format csv --json", "--json"],
  ["import --template --create", "--create"],
  ["rules --dry-run", "--dry-run"],
  ["pool 6 --no-penalty", "--no-penalty"],
  ["hit irena 1 lethal --as Ana -c madrid --json", undefined],
  ["export --delimiter semicolon -o x.csv --overwrite", undefined],
  ["rules --waking 2 --dry-run", undefined],
])("vitae %s names the flag that would do nothing: %s", (line, flag) => {
  const program = programOf("en");
  let refusal;
  for (const parser of program.commands.flatMap((each) => [each, ...each.commands])) {
    const name = [parser.parent.name(), parser.name()].join(" ").replace("vitae ", "");
    if (parser.commands.length === 0) parser.action(() => void (refusal = unheeded(name, program, parser) ?? null));
  }
  program.parse(wordsOf(line), { from: "user" });
  expect(refusal && refusal.detail.en.split(" ")[0]).toBe(flag ?? null);
});

it("suggests commands that work from another terminal after npm start, and links to the port in use", async () => {
  const vitae = commandLine();
  const server = await vitae.serves("serve --data 'my games'", { npm_command: "start" });
  const lines = [...server.heard.out.matchAll(/npx vitae (--data .*)$/gm)].map(([, line]) => line);
  expect(lines).toHaveLength(4);
  expect(await vitae.does(...lines.slice(0, 2).toReversed())).toContain(`${server.url}/#token=vt_`);
  expect(existsSync(vitae.data)).toBe(false);
});

it("writes nothing more to an older log that was put back under a killed server's -wal", async () => {
  const vitae = await inMadrid();
  const [events, older] = [join(vitae.data, "events.db"), join(vitae.folder, "older.db")];
  const register = (name) => ({ type: "RegisterCharacter", name, note: "x".repeat(900) });
  const killedAfter = async (name) => {
    const server = await vitae.serves("serve", { VITAE_TOKEN: OWNER_TOKEN });
    expect((await client(server.url).command(register(name))).status).toBe(200);
    server.child.kill("SIGKILL");
    await server.ended;
  };
  copyFileSync(events, older);
  await killedAfter("First");
  const ledger = await open({ data: vitae.data });
  await play(
    ledger,
    { type: "StartSession" },
    { type: "EndSession" },
    ...Array.from({ length: 60 }, (_, n) => register(`N${n}`)),
  );
  await ledger.close();
  await killedAfter("Last");

  copyFileSync(older, events);
  const bytes = () => [events, `${events}-wal`].map((file) => readFileSync(file).toString("hex"));
  const before = bytes();
  for (const line of ["serve --port 0", "add Ana"])
    expect(await vitae.run(line)).toMatchObject({
      status: 1,
      err: expect.stringMatching(/is damaged.*vitae restore ".*backups.madrid-.*jsonl"/),
    });
  expect(bytes()).toEqual(before);
});

it("pipes one chronicle to another ledger, whatever VITAE_CHRONICLE says", async () => {
  const vitae = await inMadrid();
  const ledger = await open({ data: vitae.data });
  await play(ledger, { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" });
  const env = { VITAE_CHRONICLE: "lisboa" };
  const [all, one] = await Promise.all([vitae.run("backup -", { env }), vitae.run("backup - -c madrid", { env })]);
  expect([all.err, one.err]).toEqual([
    expect.stringContaining("(madrid, lisboa)"),
    expect.stringContaining("(madrid)"),
  ]);
  const { out } = await vitae.run("restore - --data elsewhere", { input: one.out, env });
  expect(out).toMatch(/^madrid: added, with \d+ entries\.\n.*vitae --data elsewhere token issue .* -c madrid\n$/);
});
