import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ActionMark } from "../../domain/actions/marks.ts";
import { union } from "../../domain/codec.ts";
import { PlacesErased } from "../../domain/erasure.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { AccessEvent } from "../../ledger/access/grants.ts";
import { SeatingEvent } from "../../ledger/access/seating.ts";
import { RestoreEvent } from "../../projections/restores.ts";
import { scratch } from "../support/scratch.ts";

const read = (path) => readFileSync(join(import.meta.dirname, "../..", path), "utf8");

const DOC = read("docs/storage.md");
const ARCHIVE = read("test/fixtures/format-1/archive.jsonl");
const SEALS = JSON.parse(read("test/fixtures/format-1/expected.json"))[0].sessions.flatMap(({ seal }) => seal ?? []);

describe("the page's own script, away from this package", () => {
  const check = (archive) => {
    const cwd = scratch();
    writeFileSync(join(cwd, "check.mjs"), /```js\n(.*?)```/s.exec(DOC)[1]);
    writeFileSync(join(cwd, "archive.jsonl"), archive);
    return spawnSync(process.execPath, ["check.mjs", "archive.jsonl"], { cwd, encoding: "utf8" });
  };

  it("verifies the frozen archive, and arrives at its seals", () => {
    const stdout = `vitae/madrid 1 ${SEALS[0]}\nvitae/madrid 5 ${SEALS[1]}\n`;
    expect(check(ARCHIVE)).toMatchObject({ status: 0, stdout });
  });

  it("verifies format 3, and finds an edited text", () => {
    const archive = read("test/fixtures/format-3/archive.jsonl");
    expect(check(archive)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^vitae\/madrid 1 \w{64}\n/) });
    expect(check(archive.replace('"staked"', '"frenzy"')).stderr).toContain("Wrong: texts of vitae/madrid/irena");
  });

  it.each([
    ["an edited event", ARCHIVE.replace('"levels":3', '"levels":1'), "hash of vitae/madrid/irena"],
    ["a sealed stream removed", ARCHIVE.replace(/^\{"stream":"vitae\/madrid\/pilar".*\n/gm, ""), "heads of session 1"],
    ["an unsealed event cut off", ARCHIVE.replace(/.*\n(.*\n)$/, "$1"), "closing line"],
  ])("finds %s", (_, archive, words) => {
    expect(check(archive)).toMatchObject({ status: 1, stderr: expect.stringContaining(`Wrong: ${words}`) });
  });
});

const rowOf = (name) => DOC.split("\n").find((line) => line.startsWith(`| \`${name}\``)) ?? "";

/** The list item of an event, up to the line break before its meaning. */
const fieldsOf = (type) => new RegExp(`^- \\*\\*\`${type}\`[^\\\\]*`, "m").exec(DOC)?.[0] ?? "";

it("lists every event with every field", () => {
  const events = [
    CharacterEvent,
    ChronicleEvent,
    ActionMark,
    union(PlacesErased),
    AccessEvent,
    SeatingEvent,
    RestoreEvent,
  ].flatMap(({ schema }) => schema.oneOf);
  const unlisted = events.flatMap(({ title, properties, required }) =>
    Object.keys(properties)
      .map((field) => (field === "type" ? title : required.includes(field) ? field : `${field}?`))
      .filter((field) => !fieldsOf(title).includes(`\`${field}\``))
      .map((field) => `${title}.${field}`),
  );
  expect(unlisted).toEqual([]);
});

it("lists every field of the envelope", () => {
  const fields = Object.keys(JSON.parse(ARCHIVE.split("\n")[1]).envelope);
  expect(fields.filter((field) => rowOf(field) === "")).toEqual([]);
});
