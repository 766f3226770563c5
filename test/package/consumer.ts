import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { importFile, LedgerError, openLedger, type Sheet } from "vitae-ledger";
import { exchange } from "vitae-ledger/domain";

// A program of someone else's, which .ci/package compiles and runs against the installed package.

const VITAE = "node_modules/.bin/vitae";
const env = { ...process.env, VITAE_DATA: "data", VITAE_LANG: "en", VITAE_TOKEN: "the-consumer-s-own-token" };
const vitae = (...args: string[]): string => execFileSync(VITAE, args, { env, encoding: "utf8" });

vitae("create", "Madrid");
vitae("add", "Irena");
assert.match(vitae("hit", "irena", "1", "lethal"), /\[X\].*Bruised/);
assert.match(vitae("export", "levels"), /applied,lethal/);

assert.match(vitae("discord", "--print-commands"), /"golpe"/);

// The stores' clients and the file readers are bundled, in chunks that load only when they are used.
const LIB = new URL("node_modules/vitae-ledger/dist/lib/", import.meta.url);
const chunks = readdirSync(LIB).filter((name) => /-[\w-]{8}\.js$/.test(name));
assert(chunks.length > 0);
for (const name of chunks) await import(new URL(name, LIB).href);

// The rules run in a browser, so nothing that they share with the library may need Node.
const ofRules = new Set(["./domain.js"]);
for (const name of ofRules) {
  assert.match(name, /^\.\//);
  const code = readFileSync(new URL(name, LIB), "utf8");
  for (const [, imported] of code.matchAll(/^import .*"(.+)";$/gm)) ofRules.add(imported);
}
assert(ofRules.size > 1);

const ledger = await openLedger({ data: "data", threads: true });
const { damage, levels } = exchange({ damage: "lethal", attack: 2, defence: 1, damageRolled: 3, soak: 2 });
const hit = { type: "ApplyDamage", chronicle: "madrid", character: "irena", damage, levels } as const;
const answer = await ledger.execute(hit);
assert(answer.ok);
const sheet: Sheet = answer.sheet;
assert.equal(sheet.penalty, -1);
// @ts-expect-error The types know the three kinds of damage.
const refused = await ledger.execute({ ...hit, damage: "fire" });
assert.equal(refused.ok, false);
await assert.rejects(ledger.sheet("madrid", "nobody"), LedgerError);
writeFileSync("log.csv", "character,amount,type\nIrena,1,B\n");
assert.equal((await importFile(ledger, "madrid", "log.csv")).imported, 1);
assert.equal((await ledger.stats("madrid", "summary"))[0]?.levels, 3);
await ledger.close();

const server = spawn(VITAE, ["serve", "--port", "0", "--log-level", "warn"], {
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0];
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(`${url}/`)).text())?.[1];
  assert(script, "The page names no script.");
  assert.match((await fetch(new URL(script, url))).headers.get("content-type") ?? "", /javascript/);
  const headers = { authorization: `Bearer ${env.VITAE_TOKEN}` };
  assert.match(await (await fetch(`${url}/v1/chronicles/madrid/characters/irena`, { headers })).text(), /"injured"/);
} finally {
  server.kill();
}
