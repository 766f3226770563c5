import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { rewriteHistory, withDatabase } from "../ledger/forgery.ts";
import { MADRID } from "../support/ledger.ts";
import { button, countOf, field, follow, PHONE, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const NEXT = { type: "StartSession" };

it("checks each seal on a player's phone, and names the session whose history was rewritten", async () => {
  const ledger = await serve(...MADRID, hit("irena", 1, "bashing"), NEXT);
  const phone = await visit(await ledger.invite({ name: "Ana", role: "player", characters: ["irena"] }), {
    viewport: PHONE.viewport,
  });
  const main = phone.getByRole("main");
  await textOf(main).toContain("checked up to session 1");
  await ledger.play(hit("irena", 3, "lethal"), NEXT, hit("irena", 1, "bashing"), NEXT);
  await textOf(main).toContain("checked up to session 3");

  await follow(phone, "Recap");
  const [download] = await Promise.all([phone.waitForEvent("download"), press(phone, "Save my proof")]);
  await field(phone, "Check a proof…").setInputFiles(await download.path());
  await textOf(main).toContain("Checked up to session 3: 4 entries.");

  await ledger.stop();
  withDatabase(join(ledger.data, "events.db"), (db) => {
    db.exec(
      `DROP TRIGGER events_are_never_updated; UPDATE events SET data = replace(data, '"levels":3', '"levels":2')`,
    );
    rewriteHistory(db);
  });
  await ledger.restart();
  await phone.reload();
  await textOf(phone.getByRole("alert")).toContain("The history has changed. Session 2 no longer has the seal");
  await countOf(main.getByText("checked up to")).toBe(0);
  await phone.getByText("What now?").click();
  await press(phone, "Accept the history as it is now");
  await textOf(main).toContain("checked up to session 3");
});

it("lets the owner erase a note after a preview", async () => {
  const ledger = await serve(...MADRID, hit("irena", 1, "bashing", { note: "call 555-0199" }));
  const page = await visit(ledger.link);
  await follow(page, "Manage");
  await follow(page, "Seals");
  await field(page, "Entry, such as irena#5").fill("irena#2");
  await press(page, "Show what would go");
  await textOf(page.getByRole("main")).toContain("call 555-0199");
  await press(page, "Erase for good");
  await textOf(page.getByRole("main")).toContain("Erased, and replaced by erased-3");
  await countOf(button(page, "Erase for good")).toBe(0);
  expect(readFileSync(join(ledger.data, "events.db")).includes("555-0199")).toBe(false);
  await follow(page, "History");
  await textOf(page.getByRole("main")).toContain("Text is erased from irena#2");
});
