import { syncBuiltinESMExports } from "node:module";
import os from "node:os";
import { expect, it, onTestFinished, vi } from "vitest";
import { AT, client, listen, servingMadrid } from "../support/http.ts";

/** The machine's network is played by a second loopback address, so that no test opens a port to a real one. */
const onNetwork = (...addresses) => {
  const spy = vi.spyOn(os, "networkInterfaces");
  spy.mockReturnValue({ wifi: addresses.map((address) => ({ address, family: "IPv4", internal: false })) });
  syncBuiltinESMExports();
  onTestFinished(() => (spy.mockRestore(), syncBuiltinESMExports()));
};

it.runIf(process.platform === "linux")("lets phones in and shuts them out again, feeds and all", async () => {
  onNetwork("127.0.0.2");
  const { owner, url, ledger } = await servingMadrid();
  const outward = url.replace("127.0.0.1", "127.0.0.2");
  expect((await owner.get("/v1/phones")).body).toEqual({ on: false, switchable: true, addresses: [] });
  await expect(client(outward).get(AT)).rejects.toThrow();

  for (let time = 0; time < 2; time++)
    expect((await owner.post("/v1/phones", { on: true })).body).toMatchObject({ on: true, addresses: [outward] });
  expect((await owner.get("/v1/me")).body.linkUrl).toBe(outward);
  expect(await ledger.lastAddress()).toBe(outward);
  expect((await client(outward, null).get(AT)).status).toBe(401);
  const feed = await listen(outward);

  expect((await owner.post("/v1/phones", { on: false })).body.on).toBe(false);
  expect(await feed.next()).toBeNull();
  await expect(client(outward).get(AT)).rejects.toThrow();
});

it("says when there is no network, and has no switch where the settings give an address", async () => {
  onNetwork();
  const refused = await (await servingMadrid()).owner.post("/v1/phones", { on: true });
  expect(refused).toMatchObject({ status: 503, body: { detail: expect.stringContaining("no network") } });
  const { owner } = await servingMadrid({ url: "https://vitae.example" });
  expect((await owner.get("/v1/phones")).body.switchable).toBe(false);
});

it("keeps an invitation in a cookie that signs nothing in, and never the owner's token", async () => {
  const { as, owner, ledger } = await servingMadrid();
  const { token } = await ledger.issueToken("madrid", { name: "Añá; x", role: "viewer" });
  const set = (await as(token).post("/v1/way-in")).headers.get("set-cookie");
  expect(set).toMatch(/Path=\/v1\/way-in; HttpOnly; SameSite=Strict$/);
  const [cookie] = set.split(";");
  const kept = async (cookie) => (await as(null).get("/v1/way-in", { cookie })).body.invitations;
  expect(await kept(cookie)).toEqual([{ secret: token, chronicle: "madrid", name: "Añá; x" }]);
  expect(await kept(`${cookie}%`)).toEqual([]);
  expect((await as(null).get(AT, { cookie })).status).toBe(401);
  expect((await owner.post("/v1/way-in")).headers.get("set-cookie")).toContain("Max-Age=0");
});

it("tells the command for a new link only at its own keyboard, and welcomes a browser once", async () => {
  const { as, welcome } = await servingMadrid({ ownerCommand: "npx vitae --data /home/ana/table token" });
  expect((await as(null).get("/v1/way-in")).body.command).toBe("npx vitae --data /home/ana/table token");
  expect((await as(null).get("/v1/way-in", { "x-forwarded-for": "192.0.2.1" })).body.command).toBeNull();

  const address = welcome("secret");
  const leadsTo = async () => (await fetch(address, { redirect: "manual" })).headers.get("location");
  expect([await leadsTo(), await leadsTo()]).toEqual(["/#token=secret", "/"]);
});
