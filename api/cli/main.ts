import { CommanderError } from "commander";
import { failureOf } from "../../ledger/door.ts";
import type { Refusal } from "../../verbs/params.ts";
import { misuse } from "../../wording/cli.ts";
import { langOfCall, programOf } from "./program.ts";
import { complain, jsonLine, print } from "./terminal.ts";

const lang = langOfCall(process.argv, process.env);

/** The exit status is 1 for a refusal or a failure, and 2 for wrong usage. */
const refuse = async ({ code, detail }: Refusal): Promise<void> => {
  process.exitCode = code === "usage" ? 2 : 1;
  if (code === "usage") complain(`${detail[lang]} ${misuse.seeHelp[lang]}`);
  else if (program.getOptionValue("json") === true) await print(jsonLine({ ok: false, code, detail: detail[lang] }));
  else complain(detail[lang]);
};

const program = programOf(lang, process.argv[2], refuse);

// A reader such as `head` may leave early. Every write that was answered is durable, so there is nothing to finish.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") complain(error.message);
  process.exit(error.code === "EPIPE" ? undefined : 1);
});

void program.parseAsync().catch(async (error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else await refuse(failureOf(error));
});
