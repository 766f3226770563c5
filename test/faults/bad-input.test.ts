import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, it } from "vitest";
import { ROUTES } from "../../api/http/routes/index.ts";
import { importFile, LedgerError } from "../../api/index.ts";
import { hit } from "../domain/vocabulary.ts";
import { serving } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { eventCount, seeded, sized } from "./harness.ts";
import { badCommands, badImports, badRequests, badValues, mangled } from "./spoilt.ts";

const COUNT = sized(5000, 100_000);

let ledger, data, before;

beforeEach(async () => {
  data = scratch();
  ledger = await open({ data });
  await play(ledger, ...MADRID, ...on("irena", hit(2, "lethal")));
  before = eventCount(data);
});

afterEach(() => expect(eventCount(data)).toBe(before));

const refusal = (work) =>
  work.then(
    ({ ok, problems }) => ok === false && problems.length > 0,
    (error) => (error instanceof LedgerError && error.code === "invalid") || error,
  );

it(`refuses ${COUNT * 0.6} bad commands, each with its cause`, async () => {
  for (const command of seeded(fc.oneof({ weight: 9, arbitrary: badCommands }, badValues), COUNT * 0.6)) {
    expect({ command, answer: await ledger.execute(command) }).toMatchObject({
      answer: {
        ok: false,
        code: expect.stringMatching(/^(invalid|not-found|conflict)$/),
        detail: expect.stringMatching(/\w/),
      },
    });
  }
});

it(`refuses ${COUNT * 0.3} bad requests, and never with a 500`, async () => {
  const { owner, logged } = await serving(ledger);
  for (const { method, path, body, headers } of seeded(badRequests(ROUTES), COUNT * 0.3)) {
    const { status, body: problem } = await owner.send(method, path, body, headers);
    expect({ method, path, body, headers, refused: status >= 400 && status < 500, problem }).toMatchObject({
      refused: true,
      problem: { ok: false },
    });
  }
  expect(logged.filter(({ level }) => level > 30)).toEqual([]);
});

it(`refuses ${(COUNT * 7) / 100} bad spreadsheets and actors`, async () => {
  const file = join(scratch(), "upload");
  for (const content of seeded(badImports, (COUNT * 7) / 100)) {
    writeFileSync(file, content);
    expect({ content, refused: await refusal(importFile(ledger, "madrid", file)) }).toEqual({ content, refused: true });
  }
});

it(`refuses ${(COUNT * 3) / 100} damaged archives`, async () => {
  const [file, destination] = [join(scratch(), "archive.jsonl"), scratch()];
  await ledger.backup(file);
  const empty = await open({ data: destination });
  for (const content of seeded(mangled(readFileSync(file)), (COUNT * 3) / 100)) {
    writeFileSync(file, content);
    expect(await refusal(empty.restore(file))).toBe(true);
  }
  expect(eventCount(destination)).toBe(0);
});
