import { expect, it } from "vitest";
import { MADRID, open } from "../support/ledger.ts";
import { follow, press, textOf, visit } from "./page.ts";
import { serve } from "./server.ts";

it("makes a code that links a channel, and revokes a seat and a link", async () => {
  const { link, data } = await serve(...MADRID);
  const page = await visit(link);
  const main = page.getByRole("main");
  await follow(page, "Manage");
  await follow(page, "Discord");
  await textOf(main).toContain("No channel is linked yet.");
  await press(page, "Link a channel");
  const code = (await main.getByText("/link code:").textContent()).replace("/link code:", "");

  const ledger = await open({ data });
  await ledger.linkChannel({ code, channel: "1", channelName: "combat", user: "2", name: "Sara" });
  await ledger.giveSeat("madrid", { user: "3", name: "<b>Ana</b>", role: "player", characters: ["irena"] });
  await press(page, "Look again");
  await textOf(main).toContain("Player · Irena");
  await press(page, "Revoke <b>Ana</b> (Discord)");
  await textOf(main).not.toContain("Player · Irena");
  await press(page, "Unlink #combat");
  await textOf(main).not.toContain("#combat");
  expect(await ledger.discordTable("madrid")).toMatchObject({ channels: [], seats: [{ name: "Sara (Discord)" }] });
});
