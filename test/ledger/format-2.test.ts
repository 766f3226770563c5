import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ActionMark } from "../../domain/actions/marks.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { play } from "../support/ledger.ts";
import { filesOf } from "./formats.ts";
import { everything } from "./reading.ts";
import { irena } from "./setting.ts";

// Every later version must pass these tests. If one fails, mend the code: the fixtures never change.

const { fixture, fromDatabase, openings } = filesOf(2);
const EXPECTED = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));

describe.each(openings)("format 2 in %s", (_, opened) => {
  it("gives the sheets, audit and seals that it always gave", async () => {
    const ledger = await opened();
    expect(await everything(ledger)).toMatchObject(EXPECTED);
    for (const { number, seal } of EXPECTED[0].sessions) {
      expect(await ledger.verify({ seal })).toMatchObject({ ok: true, sealed: { session: number } });
    }
  });

  it("knows an old action's id, and can undo its latest action", async () => {
    const ledger = await opened();
    const again = await play(ledger, irena({ type: "MoveHit", to: "rafael", id: "move-1" }));
    expect(again.notices).toMatchObject([{ code: "repeated" }]);
    const { character, entry } = (await ledger.audit("madrid", { command: "SpendBloodToHeal", order: "desc" })).rows[0];
    expect((await play(ledger, { type: "UndoLatest" })).reverses).toBe(`${character}#${entry}`);
  });
});

it("keeps a changed token, and Discord's links and seats, in events.db", async () => {
  const ledger = await fromDatabase();
  expect(await ledger.tokens("madrid")).toMatchObject([{ name: "Marta", characters: ["inigo"] }]);
  expect(await ledger.discordTable("madrid")).toMatchObject({
    channels: [{ channel: "100000000000000001" }],
    seats: [{ role: "storyteller" }, { role: "player", characters: ["irena"] }],
  });
});

it("has every stored event and field frozen in some format's archive", () => {
  const lines = [1, 2, 3].flatMap((format) =>
    readFileSync(filesOf(format).fixture("archive.jsonl"), "utf8").split("\n").slice(1, -2),
  );
  const frozen = new Set(
    lines
      .map((line) => JSON.parse(line))
      .flatMap(({ type, data }) => ["type", ...Object.keys(data)].map((field) => `${type}.${field}`)),
  );
  const declared = [CharacterEvent, ChronicleEvent, ActionMark]
    .flatMap(({ schema }) => schema.oneOf)
    .flatMap(({ title, properties }) => Object.keys(properties).map((field) => `${title}.${field}`));
  expect(declared.filter((field) => !frozen.has(field))).toEqual([]);
});
