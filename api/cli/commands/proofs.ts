import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { verifyProof } from "../../../ledger/door.ts";
import { param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { DASHBOARD_HELP } from "../../../wording/dashboards.ts";
import { FLAG } from "../../../wording/help.ts";
import { PROOF_HELP, provedText } from "../../../wording/proofs.ts";
import { bytesOf } from "../../files/lines.ts";
import { inChronicle } from "../command.ts";
import { drawTable } from "../draw/sheet.ts";
import type { Call } from "../shell.ts";
import { suggested } from "../suggest.ts";
import { jsonLine, plain, print } from "../terminal.ts";
import { OVERWRITE, printFile } from "./analytics.ts";

const PROOF = {
  npcs: param("--no-npcs", toggle, DASHBOARD_HELP.noNpcs),
  output: param("-o, --output <file>", text, FLAG.output),
  overwrite: OVERWRITE,
};

export const proof = inChronicle(
  PROOF_HELP.proof,
  PROOF,
  async ({ ledger, chronicle }, { npcs, output, overwrite }) => {
    const reader = npcs ? ledger : ledger.as({ name: ledger.caller.name, role: "viewer", chronicle });
    const lines = await reader.proof(chronicle);
    if (output === undefined) await printFile(lines);
    else await ledger.writeFile(output, { overwrite }, (handle) => writeFile(handle, lines));
  },
);

/** `verify --proof`, which opens no ledger. */
export const checkProof = async ({ settings, lang }: Call, file: string, seal: string | undefined): Promise<void> => {
  const found = await verifyProof(bytesOf(file === "-" ? process.stdin : createReadStream(file), file), { seal, lang });
  if (!found.ok) process.exitCode = 1;
  if (settings.json) return print(jsonLine(found));
  if (found.fault) return print(plain(suggested(found.fault.detail)));
  return print(
    ...provedText(found, seal !== undefined).map((line) => plain(line[lang])),
    ...drawTable(found.sheets, lang),
  );
};
