import { once } from "node:events";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { workbookParts, zip } from "../import/files.ts";
import { commandLine } from "../support/cli.ts";
import { AT, OWNER_TOKEN } from "../support/http.ts";
import { play } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { eventCount, withLedger } from "./harness.ts";

const MIB = 1024 * 1024;
const HUGE = 400 * MIB;

/** The heap is capped. Buffers lie outside it, so the peak of the whole process is checked too. */
const capped = async () => {
  const { data, folder } = await inMadrid();
  const [reporter, peak] = [join(folder, "peak.cjs"), join(folder, "peak")];
  writeFileSync(
    reporter,
    `process.on("exit", () => require("fs").writeFileSync("${peak}", "" + process.resourceUsage().maxRSS))`,
  );
  const vitae = commandLine({ VITAE_DATA: data, NODE_OPTIONS: `--max-old-space-size=64 --require ${reporter}` });
  return { ...vitae, peakMib: () => Number(readFileSync(peak, "utf8")) / 1024 };
};

const huge = (start) => (file) => {
  writeFileSync(file, start);
  truncateSync(file, HUGE);
};

const bomb = (file) =>
  writeFileSync(file, zip(workbookParts({ Log: [["character"]] }), { "xl/worksheets/0.xml": 4000 * MIB }));

it.each([
  ["a name", `add ${"x".repeat(201)}`, "200 characters"],
  ["a note", `hit irena 1 lethal --note ${"x".repeat(4001)}`, "4000 characters"],
  ["an amount", "hit irena 1001 lethal", "1 to 1000"],
  ["boxes", "add Goliath --box bruised=25", "the most is 30"],
  ["a page", "log --limit 1001", "1 to 1000"],
  ["a line of commands", "exec file", "64 KiB", huge("{")],
  ["a spreadsheet", "import file", "100 MiB", huge("character,amount,type\n")],
  ["an actor", "import file", "100 MiB", huge('{"name":"')],
  ["a workbook unpacked", "import file", "MiB", bomb],
  ["a file that is no archive", "restore file", "not a Vitae Ledger archive", huge("{")],
])("refuses %s past its limit", async (_, line, cause, make = () => undefined) => {
  const vitae = await capped();
  const before = eventCount(vitae.data);
  make(join(vitae.folder, "file"));
  const { status, out, err } = await vitae.run(line);
  expect([status, out + err, eventCount(vitae.data)]).toEqual([1, expect.stringContaining(cause), before]);
  expect(vitae.peakMib()).toBeLessThan(200);
});

it("refuses the character after the 5,000th", async () => {
  const vitae = await capped();
  const crowd = Array.from({ length: 4998 }, (_, nth) => ({ type: "RegisterCharacter", name: `Extra ${nth}` }));
  await withLedger(vitae.data, (ledger) => Promise.all(crowd.map((command) => play(ledger, command))));
  expect(await vitae.run("add One Too Many")).toMatchObject({
    status: 1,
    err: expect.stringContaining("5000 characters"),
  });
  expect(vitae.peakMib()).toBeLessThan(200);
});

it.each(["/v1/commands", `${AT}/imports`])("refuses a body of 400 MiB at %s, and serves on", async (path) => {
  const vitae = await capped();
  const server = await vitae.serves("serve", { VITAE_TOKEN: OWNER_TOKEN });
  const upload = request(server.url + path, { method: "POST", headers: { authorization: `Bearer ${OWNER_TOKEN}` } });
  const answered = once(upload, "response");
  const chunk = Buffer.alloc(MIB, " ");
  let sent = 0;
  for (; sent < HUGE && !upload.res; sent += MIB)
    if (!upload.write(chunk)) await Promise.race([once(upload, "drain"), answered]);
  upload.end();
  expect((await answered)[0].statusCode).toBe(413);
  expect(sent).toBeLessThan(HUGE / 2);
  upload.on("error", () => undefined).destroy();

  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  server.child.kill("SIGTERM");
  expect((await server.ended).status).toBe(0);
  expect(vitae.peakMib()).toBeLessThan(200);
});
