import * as c from "../../domain/codec.ts";
import { archives } from "../../wording/archives.ts";
import { missingText, TELL_THE_OWNER } from "../../wording/losses.ts";
import { joined } from "../../wording/text.ts";
import { mustBeOwner } from "../access/caller.ts";
import { idsAtTable } from "../access/table.ts";
import type { Context } from "../queries/scope.ts";
import { findLosses } from "./losses.ts";

export const Safety = c.named(
  "Safety",
  c.shape({
    /** When the chronicle's latest automatic backup was made. */
    backedUpAt: c.nullable(c.string),
    /** A failed backup or a loss, without the owner's paths. */
    warnings: c.list(c.string),
  }),
);
export type Safety = c.TypeOf<typeof Safety>;

/** How safe a chronicle is, for whoever runs its game. */
export const safety = async (context: Context, name: string): Promise<Safety> => {
  const { core, lang } = context;
  const { chronicle } = await idsAtTable(context, name);
  const missing = (await findLosses(core)).flatMap((loss) =>
    loss.chronicles.filter((each) => each.chronicle === chronicle),
  );
  const warnings = [
    ...missing.map((each) => missingText([each])),
    ...((await core.backups.failures()).has(chronicle) ? [archives.backupFailed(chronicle)] : []),
  ];
  return {
    backedUpAt: (await core.backups.latest(chronicle))?.at ?? null,
    warnings: warnings.map((warning) => joined([warning, TELL_THE_OWNER], " ")[lang]),
  };
};

export const FailedBackup = c.named("FailedBackup", c.shape({ chronicle: c.string, detail: c.string }));
export type FailedBackup = c.TypeOf<typeof FailedBackup>;

/** The chronicles whose latest automatic backup failed. With `settle`, those that are due are made first. */
export const failedBackups = async ({ core, caller, lang }: Context, settle = false): Promise<FailedBackup[]> => {
  mustBeOwner(caller);
  if (settle) await core.backups.settle();
  return [...(await core.backups.failures())].map(([chronicle, cause]) => ({
    chronicle,
    detail: joined([archives.backupFailed(chronicle), archives.mendBackups(cause)], " ")[lang],
  }));
};
