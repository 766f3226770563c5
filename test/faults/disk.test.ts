import fc from "fast-check";
import { chmodSync, copyFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { feed, hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { on } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { expectSound, seeded, sized, wholeAudit, withLedger } from "./harness.ts";

/** No file may grow past this many blocks of 512 bytes, so writes fail part-way as they do on a full disk. */
const withRoomFor = (blocks) => ["sh", "-c", `ulimit -f ${blocks}; exec "$@"`, "sh"];

/** Root ignores permissions unless it gives up the right to. */
const HEEDING_PERMISSIONS =
  process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

const ONE_LINE = /^[^\n]+\n$/;

it.each([...seeded(fc.noBias(fc.integer({ min: 300, max: 1500 })), sized(2, 10))])(
  "keeps every answer true when the disk fills at %i blocks",
  async (blocks) => {
    const { data } = await inMadrid();
    const commands = Array.from({ length: 500 }, (_, nth) => ({
      ...feed(1),
      character: "irena",
      id: `${nth}`,
      note: "x".repeat(2000),
    }));
    const input = commands.map((command) => JSON.stringify({ chronicle: "madrid", ...command })).join("\n");
    const { out, err } = await commandLine({ VITAE_DATA: data }, withRoomFor(blocks)).run("exec", { input });
    const answers = out
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([answers.length, err]).toEqual([commands.length, ""]);
    expect(new Set(answers.map(({ code = "ok" }) => code))).toEqual(new Set(["ok", "unavailable"]));
    expect(answers.at(-1).detail).toMatch(/disk.*Nothing was written/);

    await withLedger(data, async (ledger) => {
      await expectSound(ledger);
      expect((await wholeAudit(ledger)).slice(2).map(({ id }) => id)).toEqual(
        answers.filter(({ ok }) => ok).map(({ id }) => id),
      );
    });
  },
);

it("leaves no part of a backup or an export that did not fit", async () => {
  const { data } = await inMadrid(...on("irena", ...Array(100).fill(feed(1, { note: "x".repeat(4000) }))));
  const cramped = commandLine({ VITAE_DATA: data }, withRoomFor(200));
  for (const line of ["backup madrid.jsonl", "export -o madrid.csv"]) {
    expect(await cramped.run(line)).toMatchObject({
      status: 1,
      err: expect.stringMatching(/^Cannot write madrid.*\n$/),
    });
  }
  expect(readdirSync(cramped.folder)).toEqual([]);
});

it("says in one line that a folder is read-only, and works again once it is not", async () => {
  const { data } = await inMadrid(...on("irena", hit(1, "lethal")));
  const vitae = commandLine({ VITAE_DATA: data }, HEEDING_PERMISSIONS);
  const setModes = (folder, file) => {
    for (const name of readdirSync(data)) chmodSync(join(data, name), file);
    chmodSync(data, folder);
  };
  setModes(0o500, 0o400);
  const results = [await vitae.run("hit irena 1 lethal"), await vitae.run(`create Lisbon --data ${data}/inner`)];
  setModes(0o700, 0o600);
  for (const result of results) {
    expect(result).toEqual({ status: 1, out: "", err: expect.stringMatching(ONE_LINE) });
    expect(result.err).toContain(data);
    expect(result.err).toMatch(/readonly|permission denied/);
  }
  expect((await vitae.json("hit irena 1 lethal")).sheet.track.lethal).toBe(2);
});

it(`mends a views.db that is damaged in any of ${sized(20, 300)} places`, async ({ annotate }) => {
  const { data: original } = await inMadrid(...on("irena", hit(3, "lethal"), ...Array(300).fill(feed(1))));
  const audit = await withLedger(original, wholeAudit);
  const bytes = readFileSync(join(original, "views.db"));
  const damages = fc.noBias(fc.tuple(fc.nat(bytes.length - 1), fc.constantFrom("cut", "zeroed", "scrambled")));
  let byHand = 0;
  for (const [at, how] of seeded(damages, sized(20, 300))) {
    const data = scratch();
    cpSync(original, data, { recursive: true });
    const page = at - (at % 4096);
    const spoilt =
      how === "cut"
        ? bytes.subarray(0, at)
        : Buffer.from(bytes).fill(how === "zeroed" ? 0 : `junk${at}`, page, page + 4096);
    writeFileSync(join(data, "views.db"), spoilt);
    await withLedger(data, async (ledger) => {
      expect(
        (await ledger.execute({ chronicle: "madrid", character: "irena", ...hit(1, "lethal") })).sheet.track.lethal,
      ).toBe(4);
      expect((await wholeAudit(ledger)).slice(0, -1)).toEqual(audit);
      // Damage where no query has looked is for verify to find.
      const { fault } = await ledger.verify();
      if (fault) {
        expect(fault.detail).toContain("vitae rebuild");
        await ledger.rebuild();
        byHand++;
      }
      await expectSound(ledger);
    });
  }
  await annotate(`${byHand} needed the rebuild that verify asked for`);
});

it("follows an older events.db that is copied back, and once the loss is accepted a kept seal still shows it", async () => {
  const vitae = await inMadrid(...on("irena", hit(1, "lethal")));
  const [log, older] = [join(vitae.data, "events.db"), join(vitae.folder, "older.db")];
  copyFileSync(log, older);
  await vitae.does("hit irena 3 bashing");
  const { seal } = await vitae.json("session end");
  expect(existsSync(`${log}-wal`)).toBe(false);
  copyFileSync(older, log);

  expect((await vitae.json("hit irena 1 aggravated")).sheet).toMatchObject({
    entry: 3,
    track: { bashing: 0, lethal: 1, aggravated: 1 },
  });
  expect((await vitae.run("verify")).status).toBe(1);
  await vitae.does("rebuild");
  await withLedger(vitae.data, expectSound);
  expect(await vitae.run(`verify --seal ${seal}`)).toMatchObject({
    status: 1,
    out: expect.stringContaining("cut off"),
  });
});
