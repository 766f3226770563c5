import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SURFACE } from "./surface.ts";

// A program written against a release keeps working. If one of these fails, mend the code: 1.0.0/ never changes.

/** Each line is a subject, a colon, and its facts. */
const frozen = (part) =>
  readFileSync(new URL(`1.0.0/${part}.txt`, import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(": "))
    .flatMap(([subject, values]) => values.split(" ").map((value) => `${subject}: ${value}`));

it.each(Object.keys(SURFACE))("keeps all that 1.0.0 offered: %s", { timeout: 180_000 }, async (part) => {
  const today = new Set((await SURFACE[part]()).map(([subject, value]) => `${subject}: ${value}`));
  expect(frozen(part).filter((fact) => !today.has(fact))).toEqual([]);
});
