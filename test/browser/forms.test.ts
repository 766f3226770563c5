import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, countOf, dialog, field, fill, follow, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const CAST = [
  ...MADRID,
  { type: "RegisterCharacter", name: "Tomás", blood: 4, willpower: 5 },
  { type: "RegisterCharacter", name: "Elena", kind: "mortal" },
];

const choose = (page, name) => dialog(page).getByRole("radio", { name, exact: true }).check({ force: true });
const more = async (page, name, item) => {
  await press(page, `More for ${name}`);
  await press(dialog(page), item);
};
const submit = async (page, name = "Record") => {
  await press(dialog(page), name);
  await countOf(dialog(page)).toBe(0);
};

it("records feeding from someone, lost blood, Willpower, a status and a hunting night", async () => {
  const ledger = await serve(...CAST);
  const page = await visit(ledger.link);
  await press(page, "Blood of Tomás");
  await choose(page, "Feed");
  await field(page, "From").selectOption("elena");
  await fill(page, { "Blood points": "3", "Lethal levels to the giver": "1" });
  await submit(page);
  expect(await ledger.sheet("elena")).toMatchObject({ track: { lethal: 1 } });

  await press(page, "Blood of Tomás");
  await choose(page, "Lose");
  await fill(page, { Reason: "a ritual" });
  await submit(page);
  for (const [action, Points] of [
    ["Spend", "3"],
    ["Regain", "1"],
  ]) {
    await more(page, "Tomás", "Willpower");
    await choose(page, action);
    await fill(page, { Points });
    await submit(page);
  }
  await more(page, "Tomás", "Statuses");
  await submit(page, "Put on: staked");
  await press(page, "New night");
  await fill(page, { "Nights that pass": "30" });
  await field(page, "They hunt: every pool stays as it is").check();
  await submit(page, "Let 30 nights pass");
  expect(await ledger.sheet("tomas")).toMatchObject({
    blood: { current: 6 },
    willpower: { current: 3 },
    statuses: ["staked"],
  });

  await follow(page, "History");
  await textOf(page.getByRole("main")).toContain("drank 3 blood from Elena");
});

it("lets a player give blood, but neither take another's nor pull their own stake", async () => {
  const ledger = await serve(...CAST, { type: "SetStatus", character: "tomas", status: "staked", on: true });
  const page = await visit(await ledger.invite({ name: "Ana", role: "player", characters: ["tomas"] }));
  await press(page, "Blood of Tomás");
  await choose(page, "Feed");
  await countOf(field(page, "From")).toBe(0);
  await choose(page, "Give");
  await textOf(field(page, "To").locator("option")).toBe("Choose…\nIrena");
  await field(page, "To").selectOption("irena");
  await submit(page);
  expect((await ledger.sheet("tomas")).blood.current).toBe(3);
  await more(page, "Tomás", "Statuses");
  await textOf(dialog(page).getByRole("button", { name: /: / })).toBe("Put on: frenzy");
});

it("warns of what an edit reveals or spills, frees a name, and offers a mortal no torpor", async () => {
  const ledger = await serve(...CAST);
  const page = await visit(ledger.link);
  await press(page, "Hit Irena");
  await fill(page, { Attacker: "old Rafael" });
  await textOf(dialog(page)).toContain("Players will not see this attacker");
  await ledger.play({ type: "RegisterCharacter", name: "Rafael Junior" });
  await fill(page, { Attacker: "Rafael Junior" });
  await textOf(dialog(page)).toContain("Players will see this attacker");
  await fill(page, { Attacker: "a stranger" });
  await textOf(dialog(page)).toContain("Players will see this attacker");
  await submit(page, "Close");

  await more(page, "Rafael", "Edit");
  await field(page, "NPC: hidden from the players").uncheck();
  await choose(page, "Mortal");
  await fill(page, { Name: "Rafa", Willpower: "4" });
  await textOf(dialog(page)).toMatch(/their whole history.*10 blood will not fit/s);
  await submit(page, "Save");
  expect(await ledger.sheet("rafael")).toMatchObject({ blood: null, npc: false, willpower: { max: 4 } });
  await more(page, "Rafa", "Condition");
  await countOf(dialog(page).getByRole("radio")).toBe(2);
  await submit(page, "Close");

  await press(page, "Add character");
  await fill(page, { Name: "Rafael", Willpower: "7" });
  await submit(page, "Add");
  expect(await ledger.sheet("rafael-2")).toMatchObject({ name: "Rafael", willpower: { current: 7 } });
});

it("corrects a recovery at its old price, and names characters and fields as the page does", async () => {
  const ledger = await serve(
    ...CAST,
    hit("tomas", 2, "aggravated"),
    { type: "MoveHit", character: "tomas", to: "irena" },
    { type: "GrantRecovery", character: "irena", damage: "aggravated", levels: 2, reason: "Rest" },
    { type: "SetHouseRules", aggravatedBloodCost: 1 },
  );
  const page = await visit(ledger.link);
  await follow(page, "History");
  await textOf(page.getByRole("main")).toContain("moved from Tomás #2");
  await page.goto(`${ledger.url}/#/c/madrid/history?character=irena&entry=3`);
  await fill(page, { Levels: "1" });
  await button(page, "Correct").click();
  await expect.poll(async () => (await ledger.sheet("irena")).blood.current).toBe(5);

  await follow(page, "Manage");
  await follow(page, "House rules");
  await fill(page, { "Blood to wake each night": "5000" });
  await press(page, "Save");
  await textOf(page.getByRole("alert")).toContain('"Blood to wake each night" must be');
});
