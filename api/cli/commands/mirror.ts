import { DASHBOARD_HELP, dashboards } from "../../../wording/dashboards.ts";
import type { Text } from "../../../wording/text.ts";
import type { Shell } from "../shell.ts";
import { complain } from "../terminal.ts";
import type { Flag, Verbs } from "../verbs.ts";
import { Misuse } from "../words.ts";

export interface MirrorFlags {
  readonly postgres?: string;
  readonly npcs?: boolean;
}

export const mirrorFlags = (variable?: string): Flag[] => [
  ["--postgres <url>", DASHBOARD_HELP.postgres, (option) => (variable ? option.env(variable) : option)],
  ["--npcs", DASHBOARD_HELP.npcs],
];

/** It says when it becomes level, and why it is not. A signal may end it at any moment, since it writes in transactions. */
const mirror = async (shell: Shell, { postgres, npcs, once }: MirrorFlags & { once?: boolean }): Promise<void> => {
  if (!postgres) throw new Misuse(dashboards.noUrl);
  let isLevel = false;
  const onLevel = (entries: number): void => {
    if (!isLevel) void shell.show({ entries }, () => dashboards.mirrored(entries));
    isLevel = true;
  };
  const onFailure = (reason: Text): void => {
    complain(reason[shell.lang]);
    isLevel = false;
  };
  return shell.ledger.mirror({ url: postgres, npcs, once, onLevel, onFailure });
};

export const mirrorCommand = (verbs: Verbs): void => {
  verbs.add(
    "mirror",
    DASHBOARD_HELP.mirror,
    [...mirrorFlags("VITAE_POSTGRES"), ["--once", DASHBOARD_HELP.once]],
    mirror,
  );
};
