import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { feed, hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { commandLine } from "../support/cli.ts";
import { AT, client, listen, OWNER_TOKEN } from "../support/http.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it("says how to record a first hit, keeps the token out of a log, and stops cleanly", async () => {
  const vitae = commandLine();
  const server = await vitae.serves();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await vitae.does(...[...server.heard.out.matchAll(/^ {2}vitae (.*)$/gm)].map(([, line]) => line));

  const [old, { token }] = [await vitae.json("token"), await vitae.json("token")];
  expect((await client(server.url, token).get(`${AT}/characters/irena`)).body.level).toBe("bruised");
  expect((await client(server.url, old.token).get("/v1/me")).status).toBe(401);
  expect((await vitae.run(`serve --port ${new URL(server.url).port}`)).err).toMatch(/^Cannot listen on .*--port.*\n$/);

  server.child.kill("SIGTERM");
  const { status, out, err } = await server.ended;
  expect(status).toBe(0);
  expect(out + err).not.toContain("vt_");
  expect(
    err
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).operation),
  ).toContain("sheet");
});

it("shares a data folder between a server and command-line calls, all writing at once", async () => {
  const vitae = await inMadrid();
  const { url } = await vitae.serves("serve", { VITAE_TOKEN: OWNER_TOKEN });
  const reader = await listen(url);
  let calling = true;
  const calls = Promise.all(Array.from({ length: 6 }, () => vitae.run("hit irena 1 bashing"))).finally(
    () => (calling = false),
  );
  let sent = 0;
  for (; calling; sent++) expect((await client(url).command({ character: "irena", ...feed(1) })).status).toBe(200);

  expect((await calls).map(({ status, err }) => [status, err])).toEqual(Array(6).fill([0, ""]));
  expect(await vitae.json("show irena")).toMatchObject({ entry: 7 + sent, track: { bashing: 6 } });
  for (let entry = 2; entry <= 7 + sent; entry++) expect((await reader.next()).step.entry).toBe(entry);
  expect((await vitae.json("verify")).ok).toBe(true);
});

it("issues, lists and revokes a player's token", async () => {
  const vitae = await inMadrid();
  const { url } = await vitae.serves();
  const ana = client(url, /vt_\S+/.exec(await vitae.does("token issue Ana --role player --characters ire"))[0]);
  expect((await ana.command({ character: "irena", ...hit(1, "lethal") })).status).toBe(200);
  expect(await vitae.does("token list")).toMatch(/^\w+ +Ana +player +irena/);
  await vitae.does("token revoke ana");
  expect((await ana.get("/v1/me")).status).toBe(401);
});

it("serves the demo from a folder of its own, and removes it", async () => {
  const vitae = commandLine();
  const demo = await vitae.serves("demo");
  const owner = client(demo.url, /#token=(\S+)/.exec(demo.heard.out)[1]);
  const [{ chronicle }] = (await owner.get("/v1/chronicles")).body;
  expect((await owner.post(`/v1/chronicles/${chronicle}/verify`)).body).toMatchObject({
    ok: true,
    seals: expect.toSatisfy((seals) => seals > 1),
  });
  const folder = /Data: +(.*)/.exec(demo.heard.out)[1];
  expect([existsSync(folder), existsSync(vitae.data)]).toEqual([true, false]);
  demo.child.kill("SIGINT");
  expect((await demo.ended).status).toBe(0);
  expect(existsSync(folder)).toBe(false);
});

it("works on EventStoreDB, and says in one line when it is down", async () => {
  const double = await startDouble();
  const vitae = commandLine({ VITAE_ESDB: double.url.replace("//", "//admin:s3cret@") });
  await vitae.does("create Madrid", "add Irena", "hit irena 2 lethal");
  expect((await vitae.json("show irena --data another")).track.lethal).toBe(2);
  expect(existsSync(`${vitae.data}/events.db`)).toBe(false);

  await double.stop();
  const [down, server] = await Promise.all([vitae.run("hit irena 1 lethal"), vitae.serves()]);
  expect(down).toEqual({
    status: 1,
    out: "",
    err: expect.stringMatching(/^The ledger's storage cannot be used .*\n$/),
  });
  expect(down.err + server.heard.err + server.heard.out).not.toContain("s3cret");
  await double.start();
  await expect.poll(async () => (await fetch(`${server.url}/readyz`)).status, { timeout: 30_000 }).toBe(200);
});

it.runIf(process.platform === "linux")("opens the browser when it is asked to, on a desktop", async () => {
  const vitae = commandLine();
  const opened = join(vitae.folder, "opened");
  writeFileSync(join(vitae.folder, "xdg-open"), `#!/bin/sh\necho "$1" > "${opened}"\n`, { mode: 0o755 });
  const { url } = await vitae.serves("serve --open", { WAYLAND_DISPLAY: "none", PATH: vitae.folder });
  await expect.poll(() => existsSync(opened) && readFileSync(opened, "utf8"), { timeout: 20_000 }).toBe(`${url}\n`);
});
