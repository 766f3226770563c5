import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SURFACE } from "./surface.ts";

// A program that follows the latest release's manual keeps working. 3.0.0/ holds what that release offered, less the names
// that its manual does not show. Take a line out only for a break that has its upgrade step in CHANGELOG.md.

/** Each line is a subject, a colon, and its facts. */
const frozen = (part) =>
  readFileSync(new URL(`3.0.0/${part}.txt`, import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(": "))
    .flatMap(([subject, values]) => values.split(" ").map((value) => `${subject}: ${value}`));

it.each(Object.keys(SURFACE))("keeps what the manual of 3.0.0 shows: %s", async (part) => {
  const today = new Set((await SURFACE[part]()).map(([subject, value]) => `${subject}: ${value}`));
  expect(frozen(part).filter((fact) => !today.has(fact))).toEqual([]);
});
