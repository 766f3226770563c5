import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

export const PAGES = [
  "README.md",
  ...readdirSync(`${ROOT}docs`)
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const page = (path) => readFileSync(ROOT + path, "utf8");

export const blocks = (path, language) =>
  [...page(path).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(([, code]) => code);

export const quotedIn = (text) => [...text.matchAll(/`([^`\n]+)`/g)].map(([, code]) => code);
