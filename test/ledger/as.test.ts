import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importFile, LedgerError } from "../../api/index.ts";
import { hit, revert } from "../domain/vocabulary.ts";
import { saved } from "../import/files.ts";
import { on, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { irena, madrid, register, send } from "./setting.ts";

const OWNER = { name: "bot", role: "owner" };
const STORYTELLER = { name: "Luz", role: "storyteller", chronicle: "madrid" };
const PLAYER = { name: "Marta", role: "player", chronicle: "madrid", characters: ["irena"] };
const VIEWER = { name: "Screen", role: "viewer", chronicle: "madrid" };

const codeOf = (work) =>
  Promise.resolve()
    .then(work)
    .then(
      (result) => (result?.ok === false ? result.code : "ok"),
      (error) => (error instanceof LedgerError ? error.code : Promise.reject(error)),
    );

const names = (rows) => [...new Set(rows.map(({ character }) => character))];

describe("a ledger as another caller", () => {
  it.each([
    ["hit their own character", (ledger) => send(ledger, irena(hit(1, "lethal"))), "ok ok ok forbidden"],
    ["hit another", (ledger) => send(ledger, on("ana", hit(1, "lethal"))[0]), "ok ok forbidden forbidden"],
    ["undo", (ledger) => send(ledger, { type: "UndoLatest" }), "ok ok forbidden forbidden"],
    ["read an NPC", (ledger) => ledger.sheet("madrid", "rafael"), "ok ok not-found not-found"],
    ["read another chronicle", (ledger) => ledger.table("lisboa"), "ok forbidden forbidden forbidden"],
    ["list tokens", (ledger) => ledger.tokens("madrid"), "ok ok forbidden forbidden"],
    [
      "import",
      (ledger) => importFile(ledger, "madrid", saved("character,amount,type\nIrena,1,B\n")),
      "ok ok forbidden forbidden",
    ],
    ["back up", (ledger) => ledger.backup(join(scratch(), "archive")), "ok forbidden forbidden forbidden"],
    ["rebuild", (ledger) => ledger.rebuild(), "ok forbidden forbidden forbidden"],
    ["replace the owner's token", (ledger) => ledger.issueOwnerToken(false), "ok forbidden forbidden forbidden"],
    [
      "write a file",
      (ledger) => ledger.writeFile(join(scratch(), "file"), {}, (handle) => handle.writeFile("text")),
      "ok forbidden forbidden forbidden",
    ],
  ])("may %s only with the role for it", async (_, work, expected) => {
    const lisboa = { type: "CreateChronicle", name: "Lisboa", chronicle: "lisboa" };
    const { ledger } = await madrid(lisboa, register("Ana"), ...on("ana", hit(1, "bashing"), hit(1, "bashing")));
    const codes = [];
    for (const caller of [OWNER, STORYTELLER, PLAYER, VIEWER]) codes.push(await codeOf(() => work(ledger.as(caller))));
    expect(codes.join(" ")).toBe(expected);
  });

  it("hides NPCs from a player and a viewer, unless the viewer has them", async () => {
    const { ledger } = await madrid(...on("rafael", hit(1, "lethal")), irena(hit(1, "lethal", { attacker: "Rafael" })));
    for (const hidden of [ledger.as(PLAYER), ledger.as(VIEWER)]) {
      const read = [hidden.table("madrid"), hidden.audit("madrid"), hidden.stats("madrid", "attackers")];
      const [table, audit, attackers] = await Promise.all(read);
      expect([names(table), names(audit.rows)]).toEqual([["irena"], ["irena"]]);
      expect(JSON.stringify([audit, attackers])).not.toMatch(/rafael/i);
    }
    expect(names(await ledger.as({ ...VIEWER, npcs: true }).table("madrid"))).toEqual(["irena", "rafael"]);
  });

  it("records under the caller's name, answers in their language, and leaves the first ledger as it was", async () => {
    const { ledger } = await madrid();
    const marta = ledger.as({ ...PLAYER, chronicle: "Madrid", characters: ["Irena"] }, { lang: "es" });
    await play(marta, irena(hit(1, "lethal")), irena(revert()));
    await play(ledger, irena(hit(1, "lethal")));
    const { rows } = await ledger.audit("madrid", { character: "irena" });
    expect(rows.map(({ actor }) => actor)).toEqual(["owner", "Marta", "Marta", "owner"]);
    await expect(marta.sheet("madrid", "nobody")).rejects.toThrow("No existe");
    await expect(marta.as(marta.caller).sheet("madrid", "nobody")).rejects.toThrow("No existe");
    await expect(ledger.sheet("madrid", "nobody")).rejects.toThrow("There is no");
  });

  it("acts with a token's role, until the token is revoked", async () => {
    const { ledger } = await madrid();
    const issued = await ledger.issueToken("madrid", { name: "Marta", role: "player", characters: ["Irena"] });
    const caller = { ...PLAYER, npcs: false };
    expect(ledger.as(await ledger.callerOf(issued.token)).caller).toEqual(caller);
    expect(ledger.as(issued).caller).toEqual(caller);
    await ledger.revokeToken("madrid", "Marta");
    expect(await Promise.all([issued.token, "", undefined].map(ledger.callerOf))).toEqual([null, null, null]);
  });

  it.each([
    null,
    undefined,
    "owner",
    { role: "owner" },
    { ...OWNER, chronicle: "madrid" },
    { ...OWNER, name: "two\nlines" },
    { ...STORYTELLER, chronicle: null },
    { ...STORYTELLER, npcs: false },
    { ...STORYTELLER, role: "prince" },
    { ...PLAYER, characters: [] },
    { ...PLAYER, npcs: true },
    { ...VIEWER, characters: ["irena"] },
    { ...VIEWER, npc: true },
  ])("refuses %j as invalid", async (caller) => {
    const { ledger } = await madrid();
    expect(await codeOf(() => ledger.as(caller))).toBe("invalid");
  });
});

describe("rights", () => {
  it.each([
    [STORYTELLER, OWNER],
    [STORYTELLER, { ...STORYTELLER, chronicle: "lisboa" }],
    [STORYTELLER, { ...STORYTELLER, name: " Owner" }],
    [PLAYER, { ...STORYTELLER, name: PLAYER.name }],
    [PLAYER, { ...PLAYER, characters: ["irena", "ana"] }],
    [PLAYER, { ...PLAYER, name: "Beto" }],
    [PLAYER, { ...VIEWER, name: PLAYER.name, npcs: true }],
    [VIEWER, { ...PLAYER, name: VIEWER.name }],
    [VIEWER, { ...VIEWER, npcs: true }],
    [VIEWER, { ...VIEWER, chronicle: "lisboa" }],
  ])("never widen from %j to %j", async (holder, wanted) => {
    const held = (await madrid()).ledger.as(holder);
    expect(await codeOf(() => held.as(wanted))).toBe("forbidden");
  });

  it("narrow step by step", async () => {
    const { ledger } = await madrid();
    const steps = [
      OWNER,
      STORYTELLER,
      { ...PLAYER, characters: ["irena", "ana"] },
      PLAYER,
      { ...VIEWER, name: "Marta" },
    ];
    expect(steps.reduce((held, caller) => held.as(caller), ledger).caller.role).toBe("viewer");
  });

  it("do not follow a later change to the caller's object", async () => {
    const { ledger } = await madrid(register("Ana"));
    const given = structuredClone(PLAYER);
    const marta = ledger.as(given);
    given.characters.push("ana");
    expect(() => marta.caller.characters.push("ana")).toThrow(TypeError);
    expect(() => (marta.caller.role = "owner")).toThrow(TypeError);
    expect((await send(marta, on("ana", hit(1, "lethal"))[0])).code).toBe("forbidden");
  });
});
