import { mkdirSync, writeFileSync } from "node:fs";
import { LANGS } from "../wording/text.ts";
import { boardsIn } from "./boards.ts";

// npm run boards. The files are committed, so that Compose needs no build on the host.

for (const lang of LANGS) {
  const folder = new URL(`grafana/${lang}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, board] of Object.entries(boardsIn(lang))) {
    writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(board)}\n`);
  }
}
