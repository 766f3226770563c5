import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { verifyProof } from "../../api/index.ts";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { forgedCopy, rewriteHistory } from "./forgery.ts";
import { filesOf } from "./formats.ts";
import { irena, madridOn, register } from "./setting.ts";

const ANA = { name: "Ana", role: "player", chronicle: "madrid", characters: ["irena"] };

const proofOf = async (ledger) => {
  let text = "";
  for await (const piece of await ledger.proof("madrid")) text += piece;
  return text;
};

/** Irena's entries: 2 and 3 in session 1, 4 and 5 in session 2, and 6 after it. Pilar has none after session 1. */
const campaign = async (store = stores[0]) => {
  const { ledger, options } = await madridOn(
    store,
    register("Pilar"),
    irena({
      ...hit(3, "lethal"),
      source: "knife",
      attacker: "Rafael",
      secret: "traitor",
      meta: { roll: "botch" },
      id: "guess",
    }),
    irena(heal(1)),
    { character: "rafael", ...hit(5, "aggravated"), note: "burning" },
  );
  const first = (await play(ledger, { type: "StartSession", title: "Rafael returns" })).seal;
  await play(ledger, irena({ type: "TransferBlood", to: "rafael", points: 2 }), irena({ ...feed(1), note: "rats" }));
  const sheets = await ledger.as(ANA).table("madrid");
  const second = (await play(ledger, { type: "EndSession" })).seal;
  await play(ledger, irena(hit(1, "bashing")));
  return { ledger, options, first, second, sheets, proof: await proofOf(ledger.as(ANA)) };
};

it.each(stores)("proves a player's sheets on $name, and holds no secret", async (store) => {
  const { ledger, first, second, sheets, proof } = await campaign(store);
  expect(proof).not.toMatch(/rafael|traitor|botch|guess|burning|aggravated":5/i);
  expect(proof).toMatch(/knife.*rats/s);
  expect(await verifyProof(proof, { seal: ` \`${second}\` ` })).toMatchObject({
    ...{ ok: true, sheets, entries: 6, unsealed: 1, uncovered: [], partial: [] },
    seals: [
      { session: 1, seal: first },
      { session: 2, seal: second },
    ],
  });
  expect(await verifyProof(proof, { seal: first })).toMatchObject({
    seals: [{ session: 1 }],
    sheets: [{ character: "irena", entry: 3, blood: { current: 9 } }, { character: "pilar" }],
  });
  const whole = await proofOf(ledger);
  expect(whole).toMatch(/traitor.*burning/s);
  expect((await verifyProof(await ledger.proof("madrid"), { seal: second })).sheets).toHaveLength(3);
});

it("holds only a player's own chain while sheets are private", async () => {
  const { ledger, second } = await campaign();
  await play(ledger, { type: "SetHouseRules", privateSheets: true });
  const proof = await proofOf(ledger.as(ANA));
  expect(proof).not.toMatch(/pilar/i);
  expect((await verifyProof(proof, { seal: second })).sheets).toMatchObject([{ character: "irena" }]);
});

it("fails for any line that is dropped, doubled or swapped, and names its entry or session", async () => {
  const { proof, second } = await campaign();
  const lines = proof.trimEnd().split("\n");
  for (let at = 1; at < lines.length; at++) {
    const { stream, type, data, envelope } = JSON.parse(lines[at]);
    const faultIn = async (changed) => (await verifyProof(changed.join("\n"), { seal: second })).fault;
    const place =
      type === "SessionEnded" ? { session: data.number } : { character: stream.split("/")[2], entry: envelope.entry };
    expect(await faultIn(lines.toSpliced(at, 1))).toMatchObject(place);
    expect(await faultIn(lines.with(at, lines[at].replace('"late":false', '"late":true')))).toMatchObject(place);
    expect(await faultIn(lines.toSpliced(at, 0, lines[at]))).not.toBeNull();
    if (lines[at + 1]) expect(await faultIn(lines.toSpliced(at, 2, lines[at + 1], lines[at]))).toMatchObject(place);
  }
  expect((await verifyProof(proof.replace("knife", "spoon"))).fault.detail).toMatch(/^irena#2: /);
  expect(await verifyProof(new TextEncoder().encode(`\ufeff${proof.replaceAll("\n", "\r\n\r\n")}`))).toMatchObject({
    ok: true,
  });
  for (const text of ["", "{}", "prose"])
    expect((await verifyProof(text)).fault.detail).toContain("not a Vitae Ledger proof");
  expect((await verifyProof(proof, { seal: "0".repeat(64) })).fault.detail).toContain("No session has that seal");
});

it("names the first session that differs from what a witness kept, though verify finds nothing", async () => {
  const { ledger, options, proof } = await campaign();
  const witnessed = await verifyProof(proof);
  await play(ledger, { type: "StartSession" }, { type: "EndSession" });
  expect(await verifyProof(await proofOf(ledger.as(ANA)), { witnessed })).toMatchObject({ ok: true });
  await ledger.close();
  const fuller = `UPDATE events SET data = replace(data, '"points":1', '"points":2') WHERE type = 'BloodGained' AND stream LIKE '%irena'`;
  const forged = await open({
    data: forgedCopy(join(options.data, "events.db"), (db) => rewriteHistory(db.exec(fuller))),
  });
  expect((await forged.verify()).ok).toBe(true);
  const rewritten = await proofOf(forged.as(ANA));
  expect((await verifyProof(rewritten, { witnessed })).fault).toMatchObject({ session: 2 });

  // The old seals over the new chain, with her heads passed off as an NPC's.
  const [header, ...lines] = proof.replace(/,"character":"irena","revision":\d+/g, "").split("\n");
  const spliced = [header, ...lines.slice(0, 2), ...rewritten.split("\n").slice(4)].join("\n");
  expect((await verifyProof(spliced)).sheets).toMatchObject([{ character: "pilar" }]);
  expect((await verifyProof(spliced, { witnessed })).fault).toMatchObject({ session: 2, character: "irena" });
});

describe.each([1, 2])("after format %i", (format) => {
  it("says which sessions it cannot cover, and proves what a new seal does", async () => {
    const ledger = await filesOf(format).fromDatabase();
    const old = (await ledger.sessions("madrid")).filter(({ seal }) => seal);
    await play(ledger, { type: "StartSession" }, irena({ type: "IgnorePain", on: true }));
    const { seal } = await play(ledger, { type: "EndSession" });
    const whole = await verifyProof(await proofOf(ledger), { seal });
    expect(whole).toMatchObject({ ok: true, uncovered: old.map(({ number }) => number), partial: [] });
    expect(whole.sheets).toContainEqual(await ledger.sheet("madrid", "irena"));

    const proof = await proofOf(ledger.as(ANA));
    const npcs = (await ledger.table("madrid", { retired: true })).filter(({ npc }) => npc);
    expect(npcs).not.toEqual([]);
    for (const { character } of npcs) expect(proof.toLowerCase()).not.toContain(character);
    expect(await verifyProof(proof, { seal })).toMatchObject({ ok: true, partial: expect.arrayContaining(["irena"]) });
    expect((await verifyProof(proof, { seal: old[0].seal })).fault.detail).toContain("earlier version");
    expect((await ledger.verify({ seal })).ok).toBe(true);
  });
});

it("is written and checked on the command line, and checked by the manual's script", async () => {
  const { options, second, proof } = await campaign();
  const cwd = scratch();
  const [file, edited] = [join(cwd, "proof.jsonl"), join(cwd, "edited.jsonl")];
  const vitae = commandLine();
  await vitae.does(`proof --no-npcs --data ${options.data} -o ${file}`);
  writeFileSync(edited, Buffer.from(`\ufeff${proof.replace('"levels":3', '"levels":1')}`, "utf16le"));
  const checked = await vitae.run(`verify --proof ${file} --seal ${second}`);
  expect(checked).toMatchObject({ status: 0, out: expect.stringMatching(/up to session 2.*Irena +\[X\]\[X\]\[ \]/s) });
  expect(await vitae.run(`verify --proof ${edited}`)).toMatchObject({
    status: 1,
    out: expect.stringContaining("irena#2"),
  });

  const page = readFileSync(join(import.meta.dirname, "../../docs/proofs.md"), "utf8");
  writeFileSync(join(cwd, "proof.mjs"), /```js\n(.*?)```/s.exec(page)[1]);
  const script = (name) => spawnSync(process.execPath, ["proof.mjs", name, second], { cwd, encoding: "utf8" });
  expect(script(file).stdout).toBe("irena is proved up to session 2\npilar is proved up to session 1\n");
  writeFileSync(edited, proof.replace("knife", "spoon"));
  expect(script(edited).stderr).toContain("Wrong: vitae/madrid/irena#2");
});
