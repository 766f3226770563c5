#!/usr/bin/env node
import { CommanderError } from "commander";
import { failureOf } from "../../ledger/door.ts";
import { misuse } from "../../wording/cli.ts";
import { langOfCall, programOf } from "./program.ts";
import { complain, jsonLine, print } from "./terminal.ts";
import { Misuse } from "./words.ts";

const lang = langOfCall(process.argv, process.env);
const program = programOf(lang, process.argv[2]);

/** The exit status for what stopped the command: 1 for a refusal or a failure, 2 for wrong usage. */
const statusAfter = async (error: unknown): Promise<number> => {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Misuse) {
    complain(`${error.detail[lang]} ${misuse.seeHelp[lang]}`);
    return 2;
  }
  const { code, detail } = failureOf(error);
  if (program.getOptionValue("json") === true) await print(jsonLine({ ok: false, code, detail: detail[lang] }));
  else complain(detail[lang]);
  return 1;
};

// A reader such as `head` may leave early. Every write that was answered is durable, so there is nothing to finish.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") complain(error.message);
  process.exit(error.code === "EPIPE" ? undefined : 1);
});

void program.parseAsync().catch(async (error: unknown) => {
  process.exitCode = await statusAfter(error);
});
