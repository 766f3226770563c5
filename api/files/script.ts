import type { Script } from "../../ledger/door.ts";
import { debug } from "../../wording/debug.ts";
import type { Lang } from "../../wording/text.ts";

/** JSON with no control character, so that it is safe to print as well as to parse. */
const json = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\p{Cc}\u2028\u2029]/gu,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A command to a line, for `vitae exec`. */
export const scriptAsLines = ({ opening, steps }: Script): string =>
  [...opening, ...steps.map(({ command }) => command)].map((command) => `${json(command)}\n`).join("");

const listOf = (items: readonly unknown[]): string => `[\n${items.map((item) => `  ${json(item)},\n`).join("")}]`;

/** A Vitest file that plays a session in memory, and expects what was recorded. */
export const scriptAsTest = (script: Script, { lang = "en" }: { readonly lang?: Lang } = {}): string => `\
import { openLedger } from "vitae-ledger";
import { expect, it, onTestFinished } from "vitest";

// ${debug.testOpening[lang]}
const opening = ${listOf(script.opening)};

// ${debug.testSteps[lang]}
const steps = ${listOf(script.steps)};

// ${debug.testSheets[lang]}
const ending = ${listOf(script.sheets)};

it(${json(debug.testTitle(script.session)[lang])}, { timeout: 120_000 }, async () => {
  const ledger = await openLedger({ memory: true });
  onTestFinished(() => ledger.close());
  await ledger.execute({ type: "CreateChronicle", name: "Replay" });

  for (const { command, sheets } of [...opening.map((command) => ({ command, sheets: [] })), ...steps]) {
    const answer = await ledger.execute({ ...command, chronicle: "replay" });
    expect(answer.detail, JSON.stringify(command)).toBeUndefined();
    for (const sheet of sheets) {
      expect(await ledger.sheet("replay", sheet.character), JSON.stringify(command)).toMatchObject(sheet);
    }
  }
  expect(await ledger.table("replay", { retired: true })).toMatchObject(ending);
});
`;
