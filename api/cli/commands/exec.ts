import { createReadStream } from "node:fs";
import { anyObject } from "../../../domain/codec.ts";
import { type Answer, failureOf } from "../../../ledger/door.ts";
import { param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { importing } from "../../../wording/import.ts";
import { json } from "../../../wording/json.ts";
import { parseJson } from "../../files/json.ts";
import { linesOf } from "../../files/lines.ts";
import { onLedger } from "../command.ts";
import { chronicleOf } from "../shell.ts";
import { jsonLine, print } from "../terminal.ts";

export const exec = onLedger(
  HELP.exec,
  {
    file: param("[file]", text),
    dryRun: param("--dry-run", toggle, FLAG.dryRunEach),
    encoding: param("--encoding <name>", text, importing.flag.encoding),
  },
  async (shell, { file = "-", dryRun, encoding }) => {
    let usual: string | undefined;
    /** A command that names no chronicle goes to the usual one. Where there is none, the ledger says what is missing. */
    const addressed = async (input: unknown): Promise<unknown> => {
      if (!anyObject.is(input) || input.chronicle !== undefined || input.type === "CreateChronicle") return input;
      const found = usual ?? (await chronicleOf(shell).catch(() => undefined));
      usual = typeof found === "string" ? found : undefined;
      return { ...input, chronicle: usual };
    };
    const answerTo = async (line: Uint8Array | Error): Promise<Answer> => {
      try {
        if (line instanceof Error) throw line;
        return await shell.ledger.execute(await addressed(parseJson(line, json.oneALine)), { dryRun });
      } catch (error) {
        const { code, detail } = failureOf(error);
        return { ok: false, code, detail: detail[shell.lang] };
      }
    };
    const isPiped = file === "-";
    for await (const line of linesOf(
      isPiped ? process.stdin : createReadStream(file),
      isPiped ? "stdin" : file,
      encoding,
    )) {
      const answer = await answerTo(line);
      if (!answer.ok) process.exitCode = 1;
      await print(jsonLine(answer));
    }
  },
);
