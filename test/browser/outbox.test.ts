import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import {
  button,
  card,
  countOf,
  dialog,
  field,
  fill,
  follow,
  marksOn,
  outbox,
  PHONE,
  press,
  tap,
  textOf,
  type,
  visit,
} from "./page.ts";
import { hit, serve } from "./server.ts";

const COMMANDS = "**/v1/commands";
const FIGHT = { type: "SetTurn", turn: 1 };
const TOM = { type: "RegisterCharacter", name: "Tom" };

const sitDown = async (commands = [], options = {}) => {
  const ledger = await serve(...MADRID, TOM, ...commands);
  const page = await visit(ledger.link, options);
  await textOf(page.getByRole("banner")).toContain("Live");
  const hits = async () => (await ledger.entries({ command: "ApplyDamage" })).map(({ character }) => character);
  return { ledger, page, hits };
};

/** Until the function that it gives is called, commands reach the ledger and their answers are lost. */
const loseAnswers = async (page, path = COMMANDS) => {
  await page.route(path, (route) =>
    route.request().method() === "POST" ? route.fetch().then(() => route.abort()) : route.continue(),
  );
  return () => page.unrouteAll({ behavior: "ignoreErrors" });
};

/** Holds every command until the function that it gives is called. */
const holdCommands = async (page) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(COMMANDS, (route) => released.then(() => route.continue()));
  return release;
};

it("sends all that was typed offline, in order, and shows none of it on a sheet before", async () => {
  const { page, hits } = await sitDown();
  await page.context().setOffline(true);
  await type(page, "rafael 2 lethal");
  await type(page, "tom 1 agg");
  await textOf(outbox(page)).toMatch(/Not recorded yet: Rafael, 2 lethal.*Tom, 1 aggravated/);
  await marksOn(page.getByRole("article")).toBe("");
  await page.context().setOffline(false);
  await expect.poll(hits).toEqual(["rafael", "tom"]);
  await textOf(outbox(page)).toBe("Recorded: Tom, 1 aggravated");
});

it("keeps a refusal through the next accepted line and a reload, until it is dismissed", async () => {
  const { page } = await sitDown();
  await type(page, "irena heal");
  await type(page, "tom 1 agg");
  await marksOn(card(page, "Tom")).toBe("*");
  await page.reload();
  await textOf(page.getByRole("alert")).toContain("Refused: Irena, heal with 1 blood");
  await press(page.getByRole("alert"), "Close the message");
  await page.reload();
  await card(page, "Tom").waitFor();
  await countOf(page.getByRole("alert")).toBe(0);
});

it("records once across a reload and a second tab, when answers are lost", async () => {
  const { page, hits } = await sitDown();
  await loseAnswers(page);
  await type(page, "irena 2 lethal");
  await textOf(outbox(page)).toContain("Not recorded yet");
  await page.reload();
  await textOf(outbox(page)).toContain("Not recorded yet");
  await (await page.context().newPage()).goto(page.url());
  await textOf(outbox(page)).toBe("Recorded: Irena, 2 lethal");
  expect(await hits()).toEqual(["irena"]);
});

it("asks before sending what has waited over five minutes, unless the ledger has it already", async () => {
  const { page, hits } = await sitDown();
  const mend = await loseAnswers(page);
  for (const name of ["irena", "rafael", "tom"]) await type(page, `${name} 1 lethal`);
  await expect.poll(hits).toEqual(["irena"]);
  await page.clock.setFixedTime(Date.now() + 301_000);
  await mend();
  await textOf(outbox(page)).toContain("Not sent: Rafael, 1 lethal");
  await press(page, "Discard");
  await textOf(outbox(page)).toContain("Not sent: Tom, 1 lethal");
  expect(await hits()).toEqual(["irena"]);
  await press(page, "Send it now");
  await expect.poll(hits).toEqual(["irena", "tom"]);
});

it("never sends one person's waiting action under another's name", async () => {
  const { ledger, page, hits } = await sitDown();
  await page.route(COMMANDS, (route) => route.abort());
  await type(page, "tom 1 lethal");
  await page.goto(await ledger.invite({ name: "Ana", role: "player", characters: ["tom"] }));
  await textOf(card(page, "Tom")).toContain("Yours");
  await page.unrouteAll();
  await type(page, "tom 1 bashing");
  await marksOn(card(page, "Tom")).toBe("/");
  expect(await hits()).toHaveLength(1);
});

it("keeps a hit whose dialog is gone, and lets a late answer close no other dialog", async () => {
  const { page } = await sitDown();
  const release = await holdCommands(page);
  await press(page, "Hit Irena");
  await press(page, "2 lethal");
  await textOf(outbox(page)).toBe("Sending: Irena, 2 lethal");
  await press(page, "Blood of Tom");
  await fill(page, { Purpose: "Celerity" });
  await press(page, "Record");
  await press(page, "Close");
  await press(page, "Hit Rafael");
  release();
  await marksOn(card(page, "Irena")).toBe("XX");
  await textOf(card(page, "Tom")).toContain("Blood9/10");
  await textOf(dialog(page).getByRole("heading")).toBe("Hit Rafael");
});

it("lets a slow second tap on a phone neither press Undo nor skip a turn", async () => {
  const { ledger, page } = await sitDown([FIGHT, hit("irena", 1, "lethal")], PHONE);
  const twice = async (name, x) => {
    const box = await button(page, name).boundingBox();
    const at = [x ?? box.x + box.width / 2, box.y + box.height - 6];
    if (x) expect(at[1]).toBeGreaterThan(undo.y);
    // The taps carry their own times, so that a busy machine cannot stretch the gap.
    const input = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.43]) {
      for (const type of ["mousePressed", "mouseReleased"])
        await input.send("Input.dispatchMouseEvent", {
          type,
          x: at[0],
          y: at[1],
          button: "left",
          clickCount: 1,
          timestamp,
        });
      await countOf(dialog(page)).toBe(0);
      await countOf(button(page, "Undo").and(page.locator("[aria-disabled=false]"))).toBe(1);
    }
  };
  const undo = await button(page, "Undo").boundingBox();
  await press(page, "Tom");
  await tap(page, "Blood of Tom");
  await fill(page, { Purpose: "Celerity" });
  await textOf(page.locator(".preview")).toContain("Blood 9");
  await page.waitForTimeout(700);
  await twice("Record", undo.x + undo.width / 2);
  await twice("Next turn");
  await textOf(page.locator("output")).toBe("Turn 2");
  expect((await ledger.sheet("tom")).blood.current).toBe(9);
});

it("counts the same typed line twice on a slow link", async () => {
  const { page } = await sitDown();
  const release = await holdCommands(page);
  await type(page, "irena 1 lethal");
  await type(page, "irena 1 lethal");
  await countOf(outbox(page).getByRole("status")).toBe(2);
  release();
  await marksOn(card(page, "Irena")).toBe("XX");
});

it("adds six NPCs once, however the sending is cut", async () => {
  const { page } = await sitDown();
  const mend = await loseAnswers(page);
  await press(page, "Add NPCs");
  await fill(page, { Name: "Thug", "How many": "6" });
  await press(page, "Add");
  await textOf(dialog(page)).toContain("Not recorded yet");
  await button(page, "Add").click({ force: true });
  await mend();
  await countOf(dialog(page)).toBe(0);
  await countOf(page.getByRole("article", { name: /^Thug/ })).toBe(6);
});

it("confirms a night and a session's end whose answers were lost, and charges once", async () => {
  const { ledger, page } = await sitDown();
  let mend = await loseAnswers(page);
  await press(page, "New night");
  await dialog(page).locator("button.primary").click();
  await press(page, "Close");
  await press(page, "New night");
  await textOf(dialog(page)).toContain("Not recorded yet: Let 1 night pass");
  await dialog(page).locator("button.primary").click({ force: true });
  await mend();
  await textOf(outbox(page)).toBe("Recorded: Let 1 night pass");
  expect((await ledger.sheet("irena")).blood.current).toBe(9);

  mend = await loseAnswers(page);
  await press(page, "End session");
  await press(dialog(page), "End session");
  await textOf(dialog(page)).toContain("Not recorded yet");
  await mend();
  await textOf(dialog(page).locator("code")).toMatch(/^[0-9a-f]{64}$/);
});

it("gives one working invitation after a lost answer, and unticks the NPCs for the next viewer", async () => {
  const { page } = await sitDown();
  await follow(page, "Manage");
  await follow(page, "Invitations");
  await fill(page, { "Their name": "Stream" });
  await field(page, "Viewer").check();
  await field(page, "Sees the NPCs too").check();
  const mend = await loseAnswers(page, "**/tokens");
  await press(page, "Invite");
  await page.getByRole("alert").waitFor();
  await mend();
  await press(page, "Invite");
  await card(await visit(await dialog(page).locator(".seal").textContent()), "Rafael").waitFor();
  await press(page, "Close");
  await countOf(button(page, "Revoke Stream")).toBe(1);
  expect(await field(page, "Sees the NPCs too").isChecked()).toBe(false);
});

it("offers no way out for a spend that the form no longer shows", async () => {
  const { ledger, page } = await sitDown();
  await press(page, "Blood of Irena");
  await fill(page, { "Blood points": "5", Purpose: "Celerity" });
  await press(page, "Record");
  const outOfCombat = button(dialog(page), "Out of combat: over several turns");
  await outOfCombat.waitFor();
  await fill(page, { "Blood points": "4", Purpose: "Strength" });
  await countOf(outOfCombat).toBe(0);
  await press(page, "Record");
  await outOfCombat.click();
  await countOf(dialog(page)).toBe(0);
  await countOf(page.getByRole("alert")).toBe(0);
  expect(await ledger.entries({ command: "SpendBlood" })).toMatchObject([
    { events: [{ points: 4, purpose: "Strength" }] },
  ]);
});

it("offers a refused spend the turn that the table has reached", async () => {
  const { ledger, page } = await sitDown([FIGHT]);
  await type(page, "irena spend 1 Celerity");
  await type(page, "irena spend 1 Strength");
  await button(page, "Spend it in turn 2").waitFor();
  await type(page, "turn");
  await type(page, "turn");
  await press(page, "Spend it in turn 3");
  await textOf(card(page, "Irena")).toContain("Blood8/10");
  await textOf(page.locator("output")).toBe("Turn 3");
  expect((await ledger.entries({ text: "Strength" }))[0].events[0].turn).toBe("3");
});

it("undoes only the action that it named, and redoes", async () => {
  const { ledger, page } = await sitDown([hit("irena", 1, "lethal")]);
  const release = await holdCommands(page);
  await press(page, "Undo");
  await ledger.play(hit("tom", 2, "bashing"));
  release();
  await textOf(page.getByRole("alert")).toContain("Refused: Undo");
  await marksOn(page.getByRole("article")).toBe("X//");

  await tap(page, "Undo");
  await marksOn(page.getByRole("article")).toBe("X");
  await expect.poll(() => button(page, "Redo").getAttribute("title")).toContain("took 2 bashing");
  await press(page, "Redo");
  await textOf(dialog(page)).toMatch(/This comes back: Tom .*took 2 bashing.*It was taken back on/);
  await press(dialog(page), "Redo");
  await marksOn(page.getByRole("article")).toBe("X//");
});

it("keeps an answer's notice on screen", async () => {
  const { page } = await sitDown();
  await type(page, "irena feed 2");
  await type(page, "tom 1 lethal");
  await marksOn(card(page, "Tom")).toBe("X");
  await textOf(outbox(page)).not.toContain("Tom");
  await textOf(outbox(page)).toContain("That changed nothing.");
});

it("drops a Next turn that the table has passed, and counts an offline spend in the turn that it was made in", async () => {
  const { ledger, page } = await sitDown([FIGHT]);
  await page.route("**/v1/**", (route) => route.abort());
  await ledger.stop();
  await textOf(page.getByRole("banner")).not.toContain("Live");
  await type(page, "irena spend 1 Celerity");
  await press(page, "Next turn");
  await tap(page, "Next turn");
  await ledger.restart();
  await ledger.play({ type: "SetTurn", turn: 2 });
  await page.unrouteAll();
  await textOf(page.getByRole("alert")).toMatch(/Go to turn 2The table is in turn 2 by now[^]*Go to turn 3/);
  await textOf(page.locator("output")).toBe("Turn 2");
  expect(await ledger.entries({ command: "SpendBlood" })).toMatchObject([{ events: [{ turn: "1" }] }]);
});

it("cancels what waits, and says so if it had arrived", async () => {
  const { page, hits } = await sitDown();
  const mend = await loseAnswers(page, "**/v1/commands*");
  for (const name of ["irena", "rafael", "tom"]) await type(page, `${name} 1 lethal`);
  await press(page, "Cancel: Irena, 1 lethal");
  await tap(page, "Cancel: Rafael, 1 lethal");
  await mend();
  await textOf(outbox(page)).toContain("Recorded: Irena, 1 lethalIt had arrived before you cancelled it.");
  await expect.poll(hits).toEqual(["irena", "tom"]);
  await textOf(outbox(page)).not.toContain("Rafael");
});

it("shows a phone one refusal, folds the others, and closes them all at once", async () => {
  const { page } = await sitDown([], PHONE);
  for (const name of ["Irena", "Tom", "Rafael"]) await press(page, `Heal ${name}`);
  await textOf(outbox(page)).toContain("2 more · 2 refused");
  await textOf(page.getByRole("alert")).toMatch(/^Refused: Rafael[^\n]*$/);
  expect((await outbox(page).boundingBox()).height).toBeLessThan(PHONE.viewport.height / 3);
  await outbox(page).locator("summary").click();
  await tap(page, "Close all the answers");
  await countOf(outbox(page)).toBe(0);
});
