import { parse } from "csv-parse/sync";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { serving } from "../support/http.ts";
import { open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

/** A server on a format 1 fixture. Gives a way to read it as the owner, or as Irena's player. */
export const reading = async (fixture) => {
  const [data, file] = [scratch(), join(import.meta.dirname, "../fixtures/format-1", fixture)];
  if (fixture.endsWith(".db")) copyFileSync(file, join(data, "events.db"));
  const ledger = await open({ data });
  if (fixture.endsWith(".jsonl")) await ledger.restore(file);
  const server = await serving(ledger);
  const players = {};
  const playerIn = async (chronicle) =>
    server.as((await ledger.issueToken(chronicle, { name: "Reader", role: "player", characters: ["irena"] })).token);

  return async ({ as, path }) => {
    const chronicle = path.split("/")[3];
    const client = as === "owner" ? server.owner : (players[chronicle] ??= await playerIn(chronicle));
    const { status, headers, text, body } = await client.get(path);
    if (status !== 200) return { status, json: { code: body.code } };
    if (body !== undefined) return { status, json: body };
    if (headers.get("content-type").startsWith("text/csv")) return { status, csv: parse(text, { bom: true }) };
    const lines = text.split("\n").filter(Boolean);
    return headers.get("content-type").includes("ndjson")
      ? { status, json: lines.map((line) => JSON.parse(line)) }
      : { status, lines };
  };
};
