import { DEBUG_FLAG, DEBUG_MISUSE } from "../../../wording/debug-help.ts";
import { debug } from "../../../wording/debug.ts";
import { scriptAsLines, scriptAsTest } from "../../files/script.ts";
import type { Flags, Shell } from "../shell.ts";
import { complain, jsonLine, print, write } from "../terminal.ts";
import type { Flag } from "../verbs.ts";
import { Misuse } from "../words.ts";

export const SCRIPT_FLAGS: readonly Flag[] = [
  ["--script", DEBUG_FLAG.script],
  ["--test", DEBUG_FLAG.test],
];

/** `replay --script` and `replay --test`. One that does not reproduce its session is still printed: it shows the fault. */
export const printScript = async (shell: Shell, name: string | undefined, flags: Flags): Promise<void> => {
  const { script: _, test, session, ...others } = flags;
  if (name !== undefined || Object.keys(others).length > 0) throw new Misuse(DEBUG_MISUSE.wholeSession);
  const { ledger, lang, settings } = shell;
  const script = await ledger.script(await shell.chronicle(), { session });
  if (!script.reproduces) complain(debug.doesNotReproduce[lang]);
  if (settings.json) await print(jsonLine(script));
  else await write(test ? scriptAsTest(script, { lang }) : scriptAsLines(script));
};
