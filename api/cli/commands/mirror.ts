import { misused, param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { DASHBOARD_HELP, dashboards } from "../../../wording/dashboards.ts";
import type { Text } from "../../../wording/text.ts";
import { onLedger } from "../command.ts";
import { complain } from "../terminal.ts";

export const MIRROR = {
  postgres: param("--postgres <url>", text, DASHBOARD_HELP.postgres, { env: "VITAE_POSTGRES" }),
  npcs: param("--npcs", toggle, DASHBOARD_HELP.npcs),
};

/** It says when it becomes level, and why it is not. A signal may end it at any moment, since it writes in transactions. */
export const mirror = onLedger(
  DASHBOARD_HELP.mirror,
  { ...MIRROR, once: param("--once", toggle, DASHBOARD_HELP.once) },
  async ({ ledger, show, lang }, { postgres: url, ...options }) => {
    if (!url) return misused(dashboards.noUrl);
    let isLevel = false;
    const onLevel = (entries: number): void => {
      if (!isLevel) void show({ entries }, () => dashboards.mirrored(entries));
      isLevel = true;
    };
    const onFailure = (reason: Text): void => {
      complain(reason[lang]);
      isLevel = false;
    };
    await ledger.mirror({ url, ...options, onLevel, onFailure });
  },
);
