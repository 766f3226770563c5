import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { card, countOf, field, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

it("speaks Spanish to a Spanish browser, refusals included", async () => {
  const page = await visit((await serve(...MADRID)).link, { locale: "es-MX" });
  await field(page, "Escribe una entrada").fill("irena 2 agravados fuego");
  await page.keyboard.press("Enter");
  await marksOn(card(page, "Irena")).toBe("**");
  await textOf(card(page, "Irena").getByRole("listitem").nth(1)).toBe("Lastimado −1: agravado");
  await textOf(page.getByRole("contentinfo")).toContain("Irena recibe 2 agravados (fuego)");
  await press(page, "Curar a Irena");
  await textOf(page.getByRole("alert")).toContain("El daño agravado requiere una recuperación del Narrador.");
  expect(await page.locator("html").getAttribute("lang")).toBe("es");
});

it("changes language from the menu, and remembers it", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await card(page, "Irena").waitFor();
  await press(page, "Menu");
  await field(page, "Español").check();
  await press(page, "Cerrar");
  await textOf(card(page, "Irena")).toContain("Magullado");
  await page.reload();
  await follow(page, "Gestión");
  await follow(page, "Resumen");
  await textOf(page.getByRole("main")).toContain("Cómo queda cada cual");
});

it("keeps markup in names and notes as text, under a strict Content-Security-Policy", async () => {
  const markup = (word) => `<img src=x onerror="document.title='${word}'"><marquee>${word}</marquee>`;
  const ledger = await serve(
    { type: "CreateChronicle", name: markup("chronicle") },
    { type: "StartSession", title: markup("title") },
    { type: "RegisterCharacter", character: "x", name: markup("name") },
    hit("x", 9, "lethal", { note: markup("note"), source: markup("source"), attacker: markup("attacker") }),
  );
  const policy = (await fetch(ledger.url)).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toMatch(/unsafe/);

  const page = await visit(ledger.link);
  const shown = { Table: "chronicle", History: "note", Replay: "title", Charts: "attacker", Manage: "name" };
  for (const [view, word] of Object.entries(shown)) {
    await follow(page, view);
    await textOf(page.getByRole("heading", { level: 1 })).toBe(view);
    if (view === "Charts") await page.getByRole("region", { name: "Damage dealt" }).getByText("The figures").click();
    await textOf(page.locator("body")).toContain(markup(word));
    await countOf(page.locator("marquee, [onerror]")).toBe(0);
  }
});
