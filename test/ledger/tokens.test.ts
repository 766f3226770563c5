import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { everything, storedEvents } from "./reading.ts";
import { madrid, madridOn } from "./setting.ts";

const MARTA = { name: "Marta", role: "player", characters: ["IRENA", "irena"] };

const whoIs = (ledger, token, ownerToken?) => ledger.authenticator(ownerToken)(token);

describe.each(stores)("a token on $name", (store) => {
  it("holds on every ledger of the log, until any of them revokes it", async () => {
    const { ledger, another } = await madridOn(store);
    const other = await another();
    const { token, ...grant } = await ledger.issueToken("Madrid", MARTA);
    const caller = { name: "Marta", role: "player", chronicle: "madrid", characters: ["irena"], npcs: false };
    expect([await whoIs(ledger, token), await whoIs(other, token)]).toEqual([caller, caller]);
    expect(await other.tokens("madrid")).toEqual([grant]);
    expect(await other.revokeToken("madrid", "marta")).toEqual(grant);
    expect([await whoIs(ledger, token), await ledger.tokens("madrid")]).toEqual([null, []]);
  });

  it("is stored only as a hash, and leaves no trace in the views or an archive", async () => {
    const { ledger } = await madridOn(store);
    const [before, folder] = [await everything(ledger), scratch()];
    await ledger.backup(join(folder, "before"));
    const { token } = await ledger.issueToken("madrid", MARTA);
    await ledger.backup(join(folder, "after"));
    expect(JSON.stringify(await storedEvents(ledger))).not.toContain(token);
    expect(await everything(ledger)).toEqual(before);
    expect(readFileSync(join(folder, "after"), "utf8")).toBe(readFileSync(join(folder, "before"), "utf8"));
    expect((await ledger.verify()).ok).toBe(true);
  });

  it("goes to the owner once, however many ledgers start together", async () => {
    const { ledger, another } = await madridOn(store);
    const issued = await Promise.all([ledger, await another()].map((each) => each.issueOwnerToken(true)));
    expect(issued.filter(Boolean)).toHaveLength(1);
  });
});

it("replaces the owner's token on reissue, and yields to one from the settings", async () => {
  const { ledger } = await madrid();
  const [old, fresh] = [await ledger.issueOwnerToken(true), await ledger.issueOwnerToken(false)];
  expect([await whoIs(ledger, old.token), (await whoIs(ledger, fresh.token)).role]).toEqual([null, "owner"]);
  expect([await whoIs(ledger, fresh.token, "set"), (await whoIs(ledger, "set", "set")).role]).toEqual([null, "owner"]);
});

it("refuses a grant that makes no sense, or a name that is taken", async () => {
  const { ledger } = await madrid();
  await ledger.issueToken("madrid", MARTA);
  for (const [request, code] of [
    [{ name: "Luis", role: "player" }, "invalid"],
    [{ name: "Luis", role: "viewer", characters: ["irena"] }, "invalid"],
    [{ ...MARTA, name: "Luis", npcs: true }, "invalid"],
    [{ name: "Luis", role: "owner" }, "invalid"],
    [{ ...MARTA, name: "Luis", characters: ["nobody"] }, "not-found"],
    [{ name: " MÁRTA ", role: "viewer" }, "already-exists"],
    [{ name: "Owner", role: "viewer" }, "already-exists"],
  ]) {
    await expect(ledger.issueToken("madrid", request)).rejects.toMatchObject({ code });
  }
  await expect(ledger.revokeToken("madrid", undefined)).rejects.toMatchObject({ code: "invalid" });
});

it("keeps each chronicle's tokens apart", async () => {
  const { ledger } = await madrid();
  await play(ledger, { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" });
  const { id } = await ledger.issueToken("madrid", MARTA);
  await ledger.issueToken("lisboa", { name: "Marta", role: "storyteller" });
  await expect(ledger.revokeToken("lisboa", id)).rejects.toMatchObject({ code: "not-found" });
  await ledger.revokeToken("madrid", id);
  expect(await ledger.tokens("lisboa")).toMatchObject([{ role: "storyteller", npcs: true }]);
});
