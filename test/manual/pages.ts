import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";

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

/** Runs a page's programs, which import the built package by its name. Each line that prints has its output as a comment. */
export const expectProgramToPrintItsComments = async (path, { data }) => {
  for (const program of blocks(path, "js")) {
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program], {
      cwd: ROOT,
      env: { VITAE_DATA: data },
    });
    expect(stdout.trimEnd().split("\n")).toEqual(
      [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, printed]) => printed),
    );
  }
};
