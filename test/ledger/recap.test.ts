import { describe, expect, it } from "vitest";
import { correct, feed, heal, hit, ignorePain, revert, rule, spend } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { irena, madrid, madridOn, register } from "./setting.ts";

const END = { type: "EndSession" };

const SESSION = [
  register("Pilar", { kind: "mortal" }),
  { type: "StartSession", title: "The Retiro" },
  { type: "StartNight" },
  ...on("irena", hit(5, "lethal"), correct(3, hit(3, "lethal")), heal(1), hit(1, "aggravated"), revert()),
  ...on("irena", spend(1), spend(1, { purpose: "celerity" }), feed(2), ignorePain(true)),
  ...on("pilar", hit(9, "bashing"), rule(2, "death", { reason: "the fall" })),
  ...on("rafael", hit(1, "lethal")),
];

describe.each(stores)("a recap on $name", (store) => {
  it("tells a session net of reversals, in English and in Spanish", async () => {
    const { ledger, another } = await madridOn(store, ...SESSION);
    const { seal } = await play(ledger, END);
    expect(await ledger.recap("madrid")).toBe(`# Madrid: Session 2, The Retiro

## Nights and house rules

- **owner**: 1 night passed, at 1 blood each vampire

## Wounds and blood

- **Irena**: took 3 lethal; healed 1 lethal; spent 4 blood (waking 1, healing 1, Celerity 2); gained 2 blood
- **Pilar**: took 7 bashing; 2 more overflowed

## Rulings

- **Pilar**: case 2 ruled: death (the fall); now dead

## Where everyone stands

- **Irena**: \`XX\` Hurt, penalty -1; ignoring pain; blood 8/10
- **Pilar**: \`///////\` Incapacitated, cannot act; dead

Seal: \`${seal}\`
`);
    expect(await (await another({ lang: "es" })).recap("madrid")).toBe(`# Madrid: Sesión 2, The Retiro

## Noches y reglas de la casa

- **owner**: 1 noche después: 1 de sangre por vampiro

## Heridas y sangre

- **Irena**: recibió 3 letales; curó 1 letal; gastó 4 de sangre (despertar 1, curación 1, Celerity 2); ganó 2 de sangre
- **Pilar**: recibió 7 contundentes; 2 de exceso

## Decisiones del Narrador

- **Pilar**: caso 2 resuelto: muerte (the fall); queda muerto

## Cómo queda cada cual

- **Irena**: \`XX\` Lastimado, penalización -1; ignora el dolor; sangre 8/10
- **Pilar**: \`///////\` Incapacitado, no puede actuar; muerto

Sello: \`${seal}\`
`);
  });
});

it("names NPCs only on request, and says that an open session has no seal", async () => {
  const { ledger } = await madrid(irena(hit(1, "lethal", { attacker: "Rafael" })));
  expect(await ledger.recap("madrid")).not.toContain("Rafael");
  expect(await ledger.recap("madrid", { npcs: true })).toMatch(/Rafael[^]*no seal yet/);
});

it("tells blood lost, Willpower and statuses", async () => {
  const night = [
    { type: "ChangeCharacter", willpower: 5 },
    { type: "SpendWillpower", points: 2 },
    { type: "LoseBlood", points: 3, reason: "bled" },
    { type: "SetStatus", status: "staked", on: true },
  ];
  const { ledger } = await madrid(...on("irena", ...night));
  expect(await ledger.recap("madrid")).toMatch(
    /lost 3 blood; spent 2 Willpower[^]*staked; blood 7\/10; Willpower 3\/5/,
  );
});

it("is not changed by later sessions", async () => {
  const { ledger } = await madrid(irena(hit(2, "lethal")), END);
  const then = await ledger.recap("madrid");
  await play(ledger, { type: "StartSession" }, irena(heal(1)));
  expect(await ledger.recap("madrid", { session: 1 })).toBe(then);
});

it.each([
  [hit(1, "lethal", { forSession: 1 }), "`XXX` Injured"],
  [correct(2, hit(1, "lethal")), "`X` Bruised"],
  [revert(2), "Unhurt"],
])("counts %o made after the session ended, and owns up to it", async (afterthought, standing) => {
  const { ledger } = await madrid(irena(hit(2, "lethal")), END, irena(afterthought));
  expect(await ledger.recap("madrid")).toMatch(new RegExp(`${standing}[^]*after the session ended`));
});

it("keeps markup and mentions in a name as text", async () => {
  const { ledger } = await madrid(register("*<b>@all</b>*"));
  expect(await ledger.recap("madrid")).toContain("**\\*\\<b\\>@\u200ball\\</b\\>\\***");
});

it("needs a session", async () => {
  const ledger = await open();
  await play(ledger, { type: "CreateChronicle", name: "Madrid" });
  for (const options of [{}, { session: 1 }]) {
    await expect(ledger.recap("madrid", options)).rejects.toMatchObject({ code: "not-found" });
  }
});
