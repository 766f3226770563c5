import { createReadStream } from "node:fs";
import { anyObject } from "../../../domain/codec.ts";
import { type Answer, failureOf, Halt } from "../../../ledger/door.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { importing } from "../../../wording/import.ts";
import { json } from "../../../wording/json.ts";
import { parseJson } from "../../files/json.ts";
import { linesOf } from "../../files/lines.ts";
import type { Flags, Shell } from "../shell.ts";
import { jsonLine, print } from "../terminal.ts";
import type { Verbs } from "../verbs.ts";

/** A command that names no chronicle goes to the usual one. Where there is none, the ledger says what is missing. */
const addressed = async (shell: Shell, input: unknown): Promise<unknown> =>
  anyObject.is(input) && input.chronicle === undefined && input.type !== "CreateChronicle"
    ? { ...input, chronicle: await shell.chronicle().catch(() => undefined) }
    : input;

const answerTo = async (shell: Shell, line: Uint8Array | Halt, dryRun: boolean): Promise<Answer> => {
  try {
    if (line instanceof Halt) throw line;
    return await shell.ledger.execute(await addressed(shell, parseJson(line, json.oneALine)), { dryRun });
  } catch (error) {
    const { code, detail } = failureOf(error);
    return { ok: false, code, detail: detail[shell.lang] };
  }
};

export const execCommand = (verbs: Verbs): void => {
  verbs.add(
    "exec [file]",
    HELP.exec,
    [
      ["--dry-run", FLAG.dryRunEach],
      ["--encoding <name>", importing.flag.encoding],
    ],
    async (shell, file: string | undefined, { dryRun, encoding }: Flags & { readonly encoding?: string }) => {
      const piped = file === undefined || file === "-";
      for await (const line of linesOf(
        piped ? process.stdin : createReadStream(file),
        piped ? "stdin" : file,
        encoding,
      )) {
        const answer = await answerTo(shell, line, dryRun === true);
        if (!answer.ok) process.exitCode = 1;
        await print(jsonLine(answer));
      }
    },
  );
};
