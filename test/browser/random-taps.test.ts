import fc from "fast-check";
import { expect, it } from "vitest";
import { card, marksOn, outbox, press, visit } from "./page.ts";
import { poorNetwork } from "./proxy.ts";
import { serve } from "./server.ts";

const SEED = Number(process.env.VITAE_TEST_SEED ?? 20);
const ACTIONS = 80;
const CAST = ["Irena", "Rafael", "Wren", "Odile", "Tom", "Pilar"];

const dice = (seed) => {
  const rolls = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 20_000 });
  let next = 0;
  return (sides) => rolls[next++ % rolls.length] % sides;
};

// Clicks and keys without Playwright's search by role and wait for a still page, which would take most of the time.
const hurry = (page, name) => page.locator(`button[aria-label="${name}"]`).click({ force: true });
const type = (page, line) =>
  page
    .locator(".line input")
    .fill(line)
    .then(() => page.keyboard.press("Enter"));
const aim = (page, name, mark) =>
  hurry(page, `Hit ${name}`).then(() => page.locator("dialog input").first().fill(mark));

/** Each enters one action that carries a mark of its own, and gives the entries that it should make. */
const WAYS = [
  async (page, name, mark) => {
    await aim(page, name, mark);
    await hurry(page, "1 bashing");
    return 1;
  },
  async (page, name, mark) => (await type(page, `${name} 1 lethal ${mark}`), 1),
  // Past the limit for a turn, more often than not.
  async (page, name, mark) => (await type(page, `${name} spend 1 ${mark}`), 1),
  async (page, name, mark) => {
    await aim(page, name, mark);
    await page.getByText("Hit several").click({ force: true });
    await hurry(page, `One more on ${name}`);
    await hurry(page, `One more on ${CAST.at(CAST.indexOf(name) - 1)}`);
    await page.getByText("Record 2 hits").click({ force: true });
    await page.keyboard.press("Escape");
    return 2;
  },
];

it("has each of many random actions in the ledger once, or on screen as refused", async () => {
  const [roll, chance] = [dice(SEED), dice(SEED + 1)];
  const ledger = await serve(
    { type: "CreateChronicle", name: "Madrid" },
    ...CAST.map((name) => ({
      type: "RegisterCharacter",
      name,
      generation: 9,
      boxes: { bruised: 24 },
    })),
    { type: "StartSession" },
    { type: "SetTurn", turn: 1 },
  );
  const dropped = { request: 0, answer: 0 };
  let isPoor = true;
  const network = await poorNetwork(ledger.url, (path) => {
    if (!isPoor) return {};
    const isCommand = path === "/v1/commands";
    const drop = ["request", "answer"][chance(isCommand ? 8 : 40)];
    if (drop && isCommand) dropped[drop]++;
    return { drop, delay: chance(10) === 0 ? 400 : chance(40) };
  });
  // A phone's rows, but tall, so that the outbox covers no button.
  const page = await visit(ledger.link.replace(ledger.url, network.url), { viewport: { width: 400, height: 1800 } });

  await press(page, "Session 1");
  const made = [];
  for (let nth = 0; nth < ACTIONS; nth++) {
    if (nth % 18 === 8) network.cut(true);
    if (nth % 18 === 14) {
      network.cut(false);
      await page.reload();
      await press(page, "Session 1");
    }
    const mark = `mark-${nth}-end`;
    made.push({ mark, entries: await WAYS[roll(WAYS.length)](page, CAST[roll(CAST.length)], mark) });
    await page.locator("dialog").waitFor({ state: "detached" });
  }
  isPoor = false;
  await expect.poll(() => page.getByText(/Sending:|not recorded yet/i).count(), { timeout: 60_000 }).toBe(0);
  await page.reload();
  await outbox(page).locator("> details > summary").click();
  await outbox(page).getByRole("alert").nth(1).waitFor();

  const refused = (await outbox(page).getByRole("alert").allTextContents()).join();
  const rows = await ledger.entries({ limit: 1000 });
  const seqsOf = (mark) => rows.filter(({ events }) => JSON.stringify(events).includes(mark)).map(({ seq }) => seq);
  expect(made.map(({ mark }) => [mark, seqsOf(mark).length])).toEqual(
    made.map(({ mark, entries }) => [mark, refused.includes(mark) ? 0 : entries]),
  );
  const order = made.flatMap(({ mark }) => seqsOf(mark));
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  for (const name of CAST) {
    const { lethal, bashing } = (await ledger.sheet(name)).track;
    await marksOn(card(page, name)).toBe("X".repeat(lethal) + "/".repeat(bashing));
  }
  // The run met all that it is meant to meet.
  expect(Math.min(dropped.request, dropped.answer, refused.split("Refused:").length - 1)).toBeGreaterThan(2);
  expect(order.length).toBeGreaterThan(ACTIONS / 2);
});
