import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Given, param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { erasure } from "../../../wording/erasure.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { putBackText } from "../../../wording/losses.ts";
import { PROOF_HELP } from "../../../wording/proofs.ts";
import { type CliCommands, command, onLedger } from "../command.ts";
import { columns } from "../draw/columns.ts";
import { drawRedecision } from "../draw/debug.ts";
import { openShell, type Shell } from "../shell.ts";
import { DRY_RUN } from "../record.ts";
import { suggested } from "../suggest.ts";
import { complain, plain, withProgress, write } from "../terminal.ts";
import { FORMAT, OVERWRITE, showRows } from "./analytics.ts";
import { erase } from "./erase.ts";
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
          ...(found.attested > 0 ? [erasure.attested(found.attested)[lang]] : []),
          ...(sealed ? [cli.sealHolds(sealed.chronicle, sealed.session)[lang]] : []),
          ...(redecided ? drawRedecision(redecided, lang) : []),
        ],
  );
};

const SHOWN = ["recorded_at", "chronicle", "character", "actor", "summary"];

const FILE = param("<file>", text);

/** In place of a file's name: standard output, or standard input. */
const PIPED = "-";

/** `VITAE_CHRONICLE` says where one plays. Only the flag narrows what is saved or put back. */
const narrowedTo = ({ program, settings }: Shell): string | undefined =>
  program.getOptionValueSource("chronicle") === "cli" ? settings.chronicle : undefined;

const LOST = { ...FORMAT, restore: param("--restore", toggle, FLAG.restoreLost) };

const lost = async (shell: Shell, { restore, ...format }: Given<typeof LOST>): Promise<void> => {
  const { ledger, lang } = shell;
  const options = { chronicle: narrowedTo(shell) };
  if (!restore) {
    return showRows(shell, await ledger.lostEntries(options), format, (rows) =>
      columns(rows.map((row) => SHOWN.map((column) => plain(String(row[column] ?? ""))))),
    );
  }
  const done = await ledger.restoreLost(options);
  if (done.refused.length > 0) process.exitCode = 1;
  return shell.show(done, () => [putBackText(done)[lang], ...done.refused.map(({ detail }) => plain(detail))]);
};

const BACKUP = { file: FILE, overwrite: OVERWRITE };

const backup = async (shell: Shell, { file, overwrite }: Given<typeof BACKUP>): Promise<void> => {
  const { ledger, lang } = shell;
  const chronicle = narrowedTo(shell);
  const done = await withProgress(lang, (onProgress) =>
    file === PIPED
      ? ledger.writeArchive(write, { chronicle, onProgress })
      : ledger.backup(file, { chronicle, overwrite, onProgress }),
  );
  const said = cli.backedUp(done.entries, done.chronicles, file === PIPED ? "stdout" : file)[lang];
  if (file === PIPED) complain(said);
  else await shell.show(done, () => [plain(said)]);
};

/** An archive is read more than once, so standard input goes to a file first. */
const spooled = async <A>(read: (file: string) => Promise<A>): Promise<A> => {
  const folder = await mkdtemp(join(tmpdir(), "vitae-restore-"));
  try {
    await writeFile(join(folder, "stdin"), process.stdin);
    return await read(join(folder, "stdin"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
};

const RESTORE = { file: FILE, asCopy: param("--as-copy", toggle, FLAG.asCopy), ...DRY_RUN };

const restore = async (shell: Shell, { file, ...flags }: Given<typeof RESTORE>): Promise<void> => {
  const { ledger, lang } = shell;
  const from = (path: string) =>
    withProgress(lang, (onProgress) => ledger.restore(path, { ...flags, chronicle: narrowedTo(shell), onProgress }));
  const done = await (file === PIPED ? spooled(from) : from(file));
  if (done.outcomes.some(({ outcome }) => outcome === "parted")) process.exitCode = 1;
  const added = done.outcomes.find(({ outcome }) => outcome === "added");
  return shell.show(done, () => [
    ...done.outcomes.map(({ detail }) => plain(detail)),
    ...(flags.dryRun ? [cli.dryRun[lang]] : added ? [suggested(cli.noTokens(added.chronicle)[lang])] : []),
  ]);
};

export const MAINTENANCE: CliCommands = {
  verify: command(HELP.verify, VERIFY, (call, { proof: file, ...flags }) =>
    file === undefined ? openShell(call, (shell) => verify(shell, flags)) : checkProof(call, file, flags.seal),
  ),
  proof,
  erase,

  rebuild: onLedger(HELP.rebuild, {}, async ({ ledger, show, lang }) => {
    const done = await withProgress(lang, (onProgress) => ledger.rebuild({ onProgress }));
    return show(done, () => [
      ...(done.accepted ?? []).map(({ detail }) => plain(detail)),
      cli.rebuilt(done.entries)[lang],
    ]);
  }),

  lost: onLedger(HELP.lost, LOST, lost),
  backup: onLedger(HELP.backup, BACKUP, backup),
  restore: onLedger(HELP.restore, RESTORE, restore),
};
