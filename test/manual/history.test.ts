import { expect, it } from "vitest";
import { commandLine } from "../support/cli.ts";
import { blocks } from "./pages.ts";

it("prints both histories as their page shows", async () => {
  const vitae = commandLine();
  const steps = [
    "create Madrid",
    "add Irena",
    "session start",
    "hit irena 5 bashing",
    "hit irena 2 lethal",
    "session start",
  ];
  await vitae.does(...steps, "correct irena#2 2 bashing");
  const [session] = blocks("docs/history.md", "console");
  let transcript = "";
  for (const [prompt, line] of session.matchAll(/^\$ vitae (.*)\n/gm)) transcript += prompt + (await vitae.does(line));
  expect(transcript).toBe(session);
});
