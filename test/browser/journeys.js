// Runs inside Firefox and WebKit, for engines.test.ts. The address names the journey, and the outcome is posted back.

/* global addEventListener, DataTransfer, document, location */

const faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => faults.push(`Blocked: ${blockedURI}`));

const all = (selector) => [...document.querySelectorAll(selector)];

const until = async (what, find) => {
  for (const end = Date.now() + 40_000; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 100))) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`No ${what} in: ${document.body.innerText}`);
};

const isNamed = (name) => (element) => (element.ariaLabel ?? element.textContent).trim() === name;
const sees = (text) => until(text, () => document.body.textContent.includes(text));
const shown = (selector) => until(selector, () => document.querySelector(selector));
const press = async (name) =>
  (await until(name, () => all("button:not([aria-disabled=true]), a").find(isNamed(name)))).click();
const field = (label) => until(label, () => all("label").find(isNamed(label))?.control);

const fill = async (label, value) => {
  Object.assign(await field(label), { value }).dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resolve) => setTimeout(resolve));
};

const choose = async (label, file) => {
  const chosen = new DataTransfer();
  chosen.items.add(file);
  Object.assign(await field(label), { files: chosen.files }).dispatchEvent(new Event("change", { bubbles: true }));
};

const wounds = (count) => until(`${count} wounds`, () => all("article .box .icon-lethal").length === count);
const fileAt = async (name) => new File([await (await fetch(`/files/${name}`)).blob()], name);

const JOURNEYS = {
  play: async () => {
    await fill("Name of the chronicle", "Madrid");
    await press("Create");
    await fill("Name", "Irena");
    await press("Add");
    await press("Hit Irena");
    await press("1 lethal");
    await wounds(1);
    await press("History");
    await sees("took 1 lethal");
    await press("Charts");
    await shown("canvas");

    location.hash = "#/c/madrid/manage/files";
    await choose("Choose a file", await fileAt("log.xlsx"));
    await press("Import");
    await sees("1 row recorded.");
    await press("Table");
    await wounds(3);
    location.hash = "#/c/madrid/manage/seals";
    await press("Verify");
    await shown(".notice.good");
    await choose("Check a proof…", await fileAt("proof.jsonl"));
    await sees("Pilar");
    await press("Table");
    await press("Undo");
    await wounds(1);
  },
  comeBack: () => wounds(1),
  playInMemory: async () => {
    await sees("This window cannot keep a chronicle");
    await press("Try it without keeping anything");
    await sees("Nothing is kept");
    await JOURNEYS.play();
  },
};

JOURNEYS[new URLSearchParams(location.search).get("journey")]()
  .catch((error) => faults.push(String(error)))
  .then(() => fetch("/outcome", { method: "POST", body: JSON.stringify(faults) }));
