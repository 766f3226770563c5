import { type Given, param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { PROOF_HELP } from "../../../wording/proofs.ts";
import { type CliCommands, command, onLedger } from "../command.ts";
import { columns } from "../draw/columns.ts";
import { drawRedecision } from "../draw/debug.ts";
import { openShell, type Shell } from "../shell.ts";
import { suggested } from "../suggest.ts";
import { plain, withProgress } from "../terminal.ts";
import { FORMAT, OVERWRITE, showRows } from "./analytics.ts";
import { checkProof, proof } from "./proofs.ts";

const VERIFY = {
  seal: param("--seal <hash>", text, FLAG.seal),
  views: param("--no-views", toggle, FLAG.noViews),
  redecide: param("--redecide", toggle, FLAG.redecide),
  proof: param("--proof <file>", text, PROOF_HELP.file),
};

const verify = async (shell: Shell, flags: Omit<Given<typeof VERIFY>, "proof">): Promise<void> => {
  const { ledger, lang, settings } = shell;
  const options = { ...flags, chronicle: settings.chronicle || undefined };
  const found = await withProgress(lang, (onProgress) => ledger.verify({ ...options, onProgress }));
  const { fault, sealed, redecided } = found;
  if (!found.ok) process.exitCode = 1;
  if (fault && !shell.settings.json && process.stdout.isTTY) shell.told.add(fault.detail);
  await shell.show(found, () =>
    fault
      ? [plain(suggested(fault.detail))]
      : [
          cli.verified(found)[lang],
          ...[...found.unfinished, ...found.countedTwice].map(({ detail }) => plain(suggested(detail))),
          ...(sealed ? [cli.sealHolds(sealed.chronicle, sealed.session)[lang]] : []),
          ...(redecided ? drawRedecision(redecided, lang) : []),
        ],
  );
};

const SHOWN = ["recorded_at", "chronicle", "character", "actor", "summary"];

const FILE = param("<file>", text);

export const MAINTENANCE: CliCommands = {
  verify: command(HELP.verify, VERIFY, (call, { proof: file, ...flags }) =>
    file === undefined ? openShell(call, (shell) => verify(shell, flags)) : checkProof(call, file, flags.seal),
  ),
  proof,

  rebuild: onLedger(HELP.rebuild, {}, async ({ ledger, show, lang }) => {
    const done = await withProgress(lang, (onProgress) => ledger.rebuild({ onProgress }));
    return show(done, () => [
      ...(done.accepted ?? []).map(({ detail }) => plain(detail)),
      cli.rebuilt(done.entries)[lang],
    ]);
  }),

  lost: onLedger(HELP.lost, FORMAT, async (shell, format) =>
    showRows(shell, await shell.ledger.lostEntries(), format, (rows) =>
      columns(rows.map((row) => SHOWN.map((column) => plain(String(row[column] ?? ""))))),
    ),
  ),

  backup: onLedger(
    HELP.backup,
    { file: FILE, overwrite: OVERWRITE },
    async ({ ledger, show, lang }, { file, ...options }) => {
      const done = await withProgress(lang, (onProgress) => ledger.backup(file, { ...options, onProgress }));
      return show(done, () => cli.backedUp(done.entries, plain(file)));
    },
  ),

  restore: onLedger(HELP.restore, { file: FILE }, async ({ ledger, show, lang }, { file }) => {
    const done = await withProgress(lang, (onProgress) => ledger.restore(file, { onProgress }));
    return show(done, () => cli.restored(done.entries, done.chronicles.map(plain)));
  }),
};
