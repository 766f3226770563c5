import { readdirSync } from "node:fs";
import { request } from "node:http";
import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { serve } from "../../api/http/server.ts";
import { scratch } from "../support/scratch.ts";
import { csv, entered, madrid, xlsx } from "./files.ts";

const OWNER = "the-owners-token-for-these-tests";
const LOG = csv("character,amount,type", "Irena,1,L");

const served = async () => {
  const ledger = await madrid();
  const options = { host: "127.0.0.1", port: 0, log: pino({ level: "silent" }), ownerToken: OWNER };
  const { url, close } = await serve(ledger, options);
  const spool = scratch();
  vi.stubEnv("TMPDIR", spool);
  onTestFinished(() => (vi.unstubAllEnvs(), close()));
  const imports = `${url}/v1/chronicles/madrid/imports`;
  const post = async (body, query = "", token = OWNER) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(imports + query, { method: "POST", headers, body, duplex: "half" });
    return [response.status, await response.json()];
  };
  const begin = (headers) =>
    request(imports, { method: "POST", headers: { authorization: `Bearer ${OWNER}`, ...headers } }).on(
      "error",
      () => {},
    );
  return { ledger, url, post, begin, spool };
};

it("previews and imports a workbook sent as the body, and keeps no copy", async () => {
  const { ledger, post, spool } = await served();
  const body = xlsx([
    ["character", "amount", "type", "date"],
    ["Lucita", 2, "L", "01/02/2026"],
  ]);
  expect(await post(body, "?create&dates=dmy&dryRun=true")).toMatchObject([200, { dryRun: true, imported: 1 }]);
  expect(await entered(ledger)).toEqual([]);
  expect(await post(body, "?create&dates=dmy")).toMatchObject([200, { ok: true, created: ["lucita"] }]);
  expect(await entered(ledger)).toMatchObject([{ character: "lucita", command: { occurredAt: "2026-02-01" } }]);
  expect(readdirSync(spool)).toEqual([]);
});

it("answers bad rows with a problem that holds the report, in the language asked for", async () => {
  const { post } = await served();
  expect(await post(`${LOG}Lucita,1,L\n`, "?lang=es")).toMatchObject([
    422,
    {
      code: "invalid",
      detail: expect.stringMatching(/1 problema\. Línea 3: No existe el personaje "Lucita".* Con create=true, /),
      report: { ok: false, unknownCharacters: ["Lucita"], problems: [{ line: 3 }] },
    },
  ]);
});

it("refuses what cannot be read by the name given, and a form or a wrong option outright", async () => {
  const { post } = await served();
  const form = new FormData();
  form.set("file", new Blob([LOG]));
  expect(await post("", "?name=ours.csv")).toMatchObject([400, { detail: 'Cannot import "ours.csv". It is empty.' }]);
  expect(await post(form)).toMatchObject([415, { detail: expect.stringContaining("--data-binary") }]);
  expect(await post(LOG, "?dates=ymd")).toMatchObject([400, { detail: expect.stringContaining("dmy, mdy") }]);
});

it("does not take two uploads without a name for versions of one file", async () => {
  const { post } = await served();
  await post(`${LOG}Irena,1,B\n`);
  expect(await post(`${LOG}Irena,2,A\n`)).toMatchObject([200, { imported: 2 }]);
});

it("is for the Storyteller, whom the audit then names", async () => {
  const { ledger, post } = await served();
  const tokenOf = async (grant) => (await ledger.issueToken("madrid", grant)).token;
  expect(await post(LOG, "", "no-such-token")).toMatchObject([401, {}]);
  expect(await post(LOG, "", await tokenOf({ name: "tv", role: "viewer" }))).toMatchObject([403, {}]);
  expect(await post(LOG, "", await tokenOf({ name: "leo", role: "player", characters: ["irena"] }))).toMatchObject([
    403,
    {},
  ]);
  await post(LOG, "", await tokenOf({ name: "ana", role: "storyteller" }));
  expect(await entered(ledger)).toMatchObject([{ actor: "ana" }]);
});

it("refuses a body over 100 MiB, whether or not it says so beforehand", async () => {
  const { post, begin, spool } = await served();
  const declared = begin({ "content-length": 100 * 2 ** 20 + 1 });
  const response = await new Promise((resolve) => declared.on("response", resolve).flushHeaders());
  declared.destroy();
  expect(response.statusCode).toBe(413);

  const chunks = ReadableStream.from(Array(101).fill(Buffer.alloc(2 ** 20, "x")));
  expect(await post(chunks)).toMatchObject([413, { detail: expect.stringContaining("larger than 100 MiB") }]);
  expect(readdirSync(spool)).toEqual([]);
});

it("imports nothing of an upload that is cut off", async () => {
  const { ledger, begin, spool } = await served();
  const upload = begin({ "content-length": 1000 });
  upload.write(LOG);
  await expect.poll(() => readdirSync(spool), { timeout: 30_000 }).toHaveLength(1);
  upload.destroy();
  await expect.poll(() => readdirSync(spool), { timeout: 30_000 }).toEqual([]);
  expect(await entered(ledger)).toEqual([]);
});

it("serves the template to anyone", async () => {
  const { url, post } = await served();
  const response = await fetch(`${url}/v1/import-template.csv`, { headers: { "accept-language": "es" } });
  expect(response.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  const template = await response.text();
  expect(template).toContain("sesión,fecha,personaje");
  expect(await post(template, "?create")).toMatchObject([200, { imported: 6 }]);
});

it("serves the roster's template, and updates from it only as it was previewed", async () => {
  const { url, post } = await served();
  const roster = await (await fetch(`${url}/v1/import-template.csv?kind=roster`)).text();
  expect(await post(roster)).toMatchObject([422, { detail: expect.stringContaining("With update=true") }]);
  const [, { preview, changes }] = await post(roster, "?update&dryRun");
  expect(changes).toMatchObject([{ character: "irena" }]);
  expect(await post(roster, "?update&preview=another")).toMatchObject([409, { code: "conflict" }]);
  expect(await post(roster, `?update&preview=${preview}`)).toMatchObject([200, { imported: 4 }]);
});
