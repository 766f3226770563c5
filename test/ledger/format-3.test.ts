import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { importFile, verifyProof } from "../../api/index.ts";
import { revert } from "../domain/vocabulary.ts";
import { csv, saved } from "../import/files.ts";
import { on, play } from "../support/ledger.ts";
import { filesOf } from "./formats.ts";
import { everything } from "./reading.ts";

// Every later version must pass these tests. If one fails, mend the code: the fixtures never change.

const { fixture, fromDatabase, openings } = filesOf(3);
const EXPECTED = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
const [, LISBOA] = EXPECTED;

describe.each(openings)("format 3 in %s", (_, opened) => {
  it("gives the sheets, audit and seals that it always gave, and knows its commands and imported rows", async () => {
    const ledger = await opened();
    expect(await everything(ledger)).toMatchObject(EXPECTED);
    const { number, seal } = LISBOA.sessions.at(-1);
    expect(await ledger.verify({ seal, views: false })).toMatchObject({
      ok: true,
      seals: 4,
      sealed: { session: number },
    });

    const again = await ledger.execute({ type: "StartNight", chronicle: "lisboa", id: "dusk" });
    expect(again.notices).toMatchObject([{ code: "repeated" }]);
    const log = csv("session,character,amount,type,note", "1,Inês,2,lethal,At the ferry", "1,Duarte,1,bashing,");
    expect(await importFile(ledger, "lisboa", saved(log))).toMatchObject({ imported: 0, already: 2 });
  });

  it("keeps a setting that was put back behind a later one", async () => {
    const ledger = await opened();
    expect(await ledger.sheet("madrid", "irena")).toMatchObject({
      condition: "active",
      statuses: [],
      ignoringPain: false,
    });
    const { sheet } = await play(ledger, ...on("irena", revert(5), revert(6), revert(7)));
    expect(sheet).toMatchObject({ condition: "torpor", statuses: ["staked"], ignoringPain: true });
    expect(await ledger.sheet("madrid", "irena", { mended: true })).toMatchObject({
      ...sheet,
      entry: expect.any(Number),
    });
    expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
  });
});

it("keeps tokens and seats in events.db, with an erased name left out", async () => {
  const ledger = await fromDatabase();
  expect(await ledger.tokens("lisboa")).toMatchObject([{ name: "Marta" }, { name: expect.stringMatching(/^erased-/) }]);
  expect((await ledger.discordTable("lisboa")).seats).toMatchObject([
    { user: "100000000000000042", role: "storyteller" },
  ]);
});

it("checks a player's proof against its seal", async () => {
  const { seal } = LISBOA.sessions.at(-1);
  expect(await verifyProof(readFileSync(fixture("proof.jsonl")), { seal })).toMatchObject({
    ok: true,
    sheets: LISBOA.sheets,
  });
});
