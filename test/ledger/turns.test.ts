import { describe, expect, it } from "vitest";
import { correct, feed, give, hit, revert, spend } from "../domain/vocabulary.ts";
import { open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { a, b, c, NIGHT, REDO, threeOn, together, tracks, UNDO } from "./acting.ts";
import { register, send } from "./setting.ts";

const marker = (turn, more = {}) => ({ type: "SetTurn", turn, ...more });
const one = (turn?) => a(spend(1, { turn }));

const after = async (...commands) => {
  const ledger = await open({ memory: true });
  const cast = ["A", "B", "C"].map((name) => register(name));
  await play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...cast, { type: "StartSession" }, ...commands);
  return ledger;
};

const outcome = async (ledger, command) => (await send(ledger, command)).code ?? "accepted";
const player = (ledger, name, ...characters) => ledger.as({ name, role: "player", chronicle: "madrid", characters });
const storyteller = (ledger, name) => ledger.as({ name, role: "storyteller", chronicle: "madrid" });

describe("with a limit of 1, the last spend", () => {
  // prettier-ignore
  it.each([
    ["shares the marker's turn with one that has no label either", "turn-limit", [marker(3), one(), one()]],
    ["shares it with one that names it", "turn-limit", [marker(3), one(" 03"), one()]],
    ["finds its turn's count after a late one", "turn-limit", [marker(3), one("3"), one("2"), one("3")]],
    ["finds it after one that was spread", "turn-limit", [marker(3), one(), a(spend(2, { spread: true })), one()]],
    ["finds it after one for another session", "turn-limit", [{ type: "StartSession" }, marker(3), one(), a(spend(1, { forSession: 1, turn: "9" })), one()]],
    ["finds it after a step back", "turn-limit", [marker(1), one(), marker(2), one(), marker(1, { sameFight: true }), one()]],
    ["finds an earlier turn's count put back by a redo", "turn-limit", [marker(1), one(), UNDO, marker(2), one(), REDO, one("1")]],
    ["finds a correction counted in its original's turn", "turn-limit", [marker(1), one(), marker(2), a(correct(2, spend(1))), one("1")]],
    ["is in the same group as another", "turn-limit", [marker(1), together(one(), one())]],
    ["is in the next turn", "accepted", [marker(1), one(), marker(2), one()]],
    ["is in a new fight", "accepted", [marker(1), one(), marker(1), one()]],
    ["is in a fight that began after its label was used", "accepted", [one("1"), marker(1), one()]],
    ["comes after a night", "accepted", [marker(2), one("2"), NIGHT, one("2")]],
    ["takes the place of one that was taken back, turns later", "accepted", [marker(1), one(), marker(2), one(), a(revert(2)), one("1")]],
    ["is not charged for the correction of an earlier turn", "accepted", [marker(1), one(), marker(2), a(correct(2, spend(1))), one()]],
    ["is not charged for the correction of an earlier fight", "accepted", [marker(1), one(), marker(1), a(correct(2, spend(1, { turn: "1" }))), one()]],
    ["uses a label again outside a fight", "accepted", [one("1"), one("2"), one("1")]],
  ])("%s: %s", async (_, expected, commands) => {
    expect(await outcome(await after(...commands.slice(0, -1)), commands.at(-1))).toBe(expected);
  });
});

it.each(stores)("keeps every turn's count over a restart, on $name", async (store) => {
  const { restart } = await threeOn(store, marker(3), one("1"), one(), one("2"));
  const ledger = await restart();
  for (const turn of ["1", "2", undefined]) expect(await outcome(ledger, one(turn))).toBe("turn-limit");
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
});

it("refuses a spend for a turn whose count is no longer kept", async () => {
  const turns = Array.from({ length: 101 }, (_, at) => [one(String(at + 1)), a(feed(1))]).flat();
  const ledger = await after(marker(101), together(...turns.slice(0, 200)), together(...turns.slice(200)));
  expect(await send(ledger, one("1"))).toMatchObject({ code: "turn-limit", figures: { kept: 100 } });
  expect(await send(ledger, one("2"))).toMatchObject({ code: "turn-limit", figures: { spent: 1 } });
  expect(await outcome(ledger, a(spend(1, { turn: "1", override: "forgotten" })))).toBe("accepted");
});

it("ends the fight with a night", async () => {
  expect((await play(await after(marker(2)), NIGHT)).chronicle.turn).toBeNull();
});

it("leaves the marker alone if it is not where the command expects, and answers a retry as before", async () => {
  const next = marker(2, { expectedTurn: 1, id: "next" });
  const ledger = await after(marker(1, { expectedTurn: null }), next, marker(3));
  expect(await outcome(ledger, { ...next, id: "offline" })).toBe("conflict");
  expect(await outcome(ledger, next)).toBe("accepted");
  expect((await ledger.chronicle("madrid")).turn).toBe(3);
});

it("holds a player in a fight to the turns that it has had", async () => {
  const ledger = await after({ type: "StartSession" }, marker(2));
  const ana = player(ledger, "Ana", "a");
  const barred = [{ spread: true }, { turn: "3" }, { turn: "0" }, { turn: "mine" }, { forSession: 1 }];
  for (const fields of barred) {
    expect(await outcome(ana, a(spend(1, fields)))).toBe("forbidden");
    expect(await outcome(ana, together(a(spend(1, fields))))).toBe("forbidden");
    expect(await outcome(ledger, b(spend(1, fields)))).toBe("accepted");
  }
  await play(ana, one("1"), one());
  await play(ledger, marker(null));
  expect(await outcome(ana, a(spend(3, { spread: true })))).toBe("accepted");
});

describe("an undo of one's own", () => {
  const MINE = { ...UNDO, mine: true };
  const L1 = hit(1, "lethal");

  it("takes back a player's latest action whole, and nobody else's", async () => {
    const ledger = await after();
    const ana = player(ledger, "Ana", "a", "b");
    await play(ana, together(a(L1), b(L1), a(L1)));
    await play(player(ledger, "Bo", "c"), c(L1));
    expect(await outcome(ana, UNDO)).toBe("forbidden");
    await play(ana, { ...MINE, id: "once" }, { ...MINE, id: "once" });
    expect(await tracks(ledger)).toEqual(["", "", "L"]);
    expect(await outcome(ana, MINE)).toBe("cannot-revert");
    await play(ledger, REDO);
    expect(await tracks(ledger)).toEqual(["LL", "L", "L"]);
    expect(await outcome(ana, MINE)).toBe("cannot-revert");
    expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
  });

  it("gives each of two Storytellers their own", async () => {
    const ledger = await after();
    await play(storyteller(ledger, "Eva"), a(L1));
    await play(storyteller(ledger, "Max"), b(L1));
    await play(storyteller(ledger, "Eva"), MINE);
    expect(await tracks(ledger)).toEqual(["", "L", ""]);
  });

  it("takes back both halves of a player's gift of blood", async () => {
    const ana = player(await after(b(spend(1))), "Ana", "a");
    const { sheets } = await play(ana, a(give(1, "b")), MINE);
    expect(sheets.map(({ blood }) => blood.current)).toEqual([10, 9]);
  });

  it.each([
    ["of an earlier session", [{ type: "StartSession" }], "a"],
    ["that the Storyteller put back", [a(revert(2)), a({ type: "ReinstateEntry" })], "a"],
    ["on a character who is no longer theirs", [], "b"],
  ])("is refused to a player for an entry %s", async (_, between, plays) => {
    const ledger = await after();
    await play(player(ledger, "Ana", "a"), a(L1));
    await play(ledger, ...between);
    expect(await outcome(player(ledger, "Ana", plays), MINE)).toBe("forbidden");
  });
});
