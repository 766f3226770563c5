import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { client, OWNER_TOKEN } from "../support/http.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it("puts --url in every link, and refuses one that is no web address", async () => {
  const vitae = commandLine({ VITAE_URL: "https://ledger.example.org/" });
  const server = await vitae.serves("serve", { VITAE_TOKEN: OWNER_TOKEN });
  const linkUrl = "https://ledger.example.org";
  expect(server.heard.out).toContain(`${linkUrl}/#token=`);
  expect((await client(server.url).get("/v1/me")).body).toMatchObject({ linkUrl, addresses: [linkUrl] });
  expect(await vitae.does("token")).toContain(`${linkUrl}/#token=vt_`);
  expect(await vitae.run("token --url ledger.example.org")).toMatchObject({
    err: expect.stringContaining("web address"),
  });
});

it("makes no owner's token in a first start on a busy port, so the next start can show one", async () => {
  const busy = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void busy.close());
  await once(busy, "listening");
  const terminal = "--import=data:text/javascript,process.stdout.isTTY=true";
  const vitae = commandLine({ NODE_OPTIONS: terminal });
  expect((await vitae.run(`serve --port ${busy.address().port}`)).err).toContain("Cannot listen");
  expect((await vitae.serves()).heard.out).toContain("/#token=vt_");
});

it("gives a player other characters under the same token", async () => {
  const vitae = await inMadrid();
  await vitae.does("add Lucita");
  const { token } = await vitae.json("token issue Ana --role player --characters irena");
  const ana = client((await vitae.serves()).url, token);
  const mayHit = async (character) => (await ana.command({ character, ...hit(1, "bashing") })).status;
  expect([await mayHit("irena"), await mayHit("lucita")]).toEqual([200, 403]);
  expect(await vitae.does("token change ana --characters luc")).toBe("Ana now plays lucita.\n");
  expect([await mayHit("irena"), await mayHit("lucita")]).toEqual([403, 200]);
  expect(await vitae.json("token list")).toMatchObject([{ name: "Ana", characters: ["lucita"] }]);
  await vitae.does("token revoke Ana");
  expect(await mayHit("lucita")).toBe(401);
});
