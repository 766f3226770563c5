import { cli } from "../../../wording/cli.ts";
import { DEBUG_FLAG } from "../../../wording/debug-help.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import type { FlatRow } from "../../../ledger/door.ts";
import type { Format } from "../../files/export.ts";
import { columns } from "../draw/columns.ts";
import { drawRedecision } from "../draw/debug.ts";
import type { Flags, Shell } from "../shell.ts";
import { plain, withProgress } from "../terminal.ts";
import type { Verbs } from "../verbs.ts";
import { encoded, FORMAT, printFile } from "./analytics.ts";

const check = async (shell: Shell, flags: Flags): Promise<void> => {
  const { ledger, lang, settings } = shell;
  const options = { ...flags, chronicle: settings.chronicle || undefined };
  const found = await withProgress(lang, (onProgress) => ledger.verify({ ...options, onProgress }));
  const { fault, sealed, redecided } = found;
  if (!found.ok) process.exitCode = 1;
  if (fault && !shell.settings.json && process.stdout.isTTY) shell.told.add(fault.detail);
  await shell.show(found, () =>
    fault
      ? [plain(fault.detail)]
      : [
          cli.verified(found)[lang],
          ...found.unfinished.map(({ detail }) => plain(detail)),
          ...(sealed ? [cli.sealHolds(sealed.chronicle, sealed.session)[lang]] : []),
          ...(redecided ? drawRedecision(redecided, lang) : []),
        ],
  );
};

const SHOWN = ["recorded_at", "chronicle", "character", "actor", "summary"];

const listLost = async (shell: Shell, { format, delimiter }: Format): Promise<void> => {
  const lost = await shell.ledger.lostEntries();
  if (format) return printFile(await encoded(lost, { format, delimiter }));
  const rows: FlatRow[] = [];
  for await (const page of lost.pages) for (const row of page) rows.push(row);
  return shell.show(rows, () => columns(rows.map((row) => SHOWN.map((column) => plain(String(row[column] ?? ""))))));
};

export const maintenanceCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.maintenance);
  verbs.add(
    "verify",
    HELP.verify,
    [
      ["--seal <hash>", FLAG.seal],
      ["--no-views", FLAG.noViews],
      ["--redecide", DEBUG_FLAG.redecide],
    ],
    check,
  );

  verbs.add("rebuild", HELP.rebuild, [], async (shell) => {
    const done = await withProgress(shell.lang, (onProgress) => shell.ledger.rebuild({ onProgress }));
    await shell.show(done, () => [
      ...(done.accepted ?? []).map(({ detail }) => plain(detail)),
      cli.rebuilt(done.entries)[shell.lang],
    ]);
  });

  verbs.add("lost", HELP.lost, FORMAT, listLost);

  verbs.add(
    "backup <file>",
    HELP.backup,
    [["--overwrite", FLAG.overwrite]],
    async (shell, file: string, flags: { overwrite?: boolean }) => {
      const done = await withProgress(shell.lang, (onProgress) => shell.ledger.backup(file, { ...flags, onProgress }));
      await shell.show(done, () => cli.backedUp(done.entries, plain(file)));
    },
  );

  verbs.add("restore <file>", HELP.restore, [], async (shell, file: string) => {
    const done = await withProgress(shell.lang, (onProgress) => shell.ledger.restore(file, { onProgress }));
    await shell.show(done, () => cli.restored(done.entries, done.chronicles.map(plain)));
  });
};
