import type { Webhook } from "../../../ledger/door.ts";
import { param } from "../../../verbs/params.ts";
import { oneOf, text, toggle } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG } from "../../../wording/help.ts";
import type { Lang } from "../../../wording/text.ts";
import { WEBHOOK_FLAG, WEBHOOK_HELP, webhooks } from "../../../wording/webhooks.ts";
import { type CliCommands, inChronicle, onLedger } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import { untilStopped } from "../signals.ts";
import { suggested } from "../suggest.ts";
import { complain, paint, plain, print } from "../terminal.ts";

const healthOf = ({ id, failures, error, deliveredAt, switchedOffAt }: Webhook, lang: Lang): string => {
  if (switchedOffAt !== null) return paint.red(plain(webhooks.switchedOff(id, error ?? "")[lang]));
  if (error !== null) return paint.red(plain(webhooks.failing(failures, error)[lang]));
  return (deliveredAt === null ? webhooks.nothingYet : webhooks.lastSent(localTime(deliveredAt)))[lang];
};

const list = inChronicle(WEBHOOK_HELP.list, {}, async ({ ledger, chronicle, show, lang }) => {
  const all = await ledger.webhooks(chronicle);
  const rows = all.map((each) => [
    each.id,
    each.format,
    each.origin,
    each.npcs ? cli.npcs[lang] : "",
    healthOf(each, lang),
  ]);
  return show(all, () => columns(rows));
});

export const WEBHOOKS: CliCommands = {
  webhook: { help: WEBHOOK_HELP.webhook, params: {} },

  "webhook add": inChronicle(
    WEBHOOK_HELP.add,
    {
      url: param("<url>", text),
      format: param("--format <format>", oneOf("json", "discord"), WEBHOOK_FLAG.format),
      npcs: param("--npcs", toggle, FLAG.withNpcs),
      entries: param("--entries", toggle, WEBHOOK_FLAG.entries),
    },
    async ({ ledger, chronicle, show, lang }, request) => {
      const added = await ledger.addWebhook(chronicle, request);
      const secret = added.format === "json" ? [webhooks.secret[lang], paint.bold(added.secret)] : [];
      return show(added, () => [suggested(webhooks.added(added.id)[lang]), ...secret]);
    },
  ),

  "webhook list": { ...list, isDefault: true },

  "webhook resume": inChronicle(
    WEBHOOK_HELP.resume,
    { id: param("<id>", text), url: param("[url]", text) },
    async ({ ledger, chronicle, show }, { id, url }) => {
      const resumed = await ledger.resumeWebhook(chronicle, id, { url });
      return show(resumed, () => webhooks.resumed(resumed.id));
    },
  ),

  "webhook remove": inChronicle(WEBHOOK_HELP.remove, { id: param("<id>", text) }, async (shell, { id }) => {
    const removed = await shell.ledger.removeWebhook(shell.chronicle, id);
    return shell.show(removed, () => webhooks.removed(removed.id));
  }),

  "webhook deliver": onLedger(
    WEBHOOK_HELP.deliver,
    { once: param("--once", toggle, WEBHOOK_FLAG.once) },
    ({ ledger, lang }, { once }) =>
      untilStopped(async (signal) => {
        if (!once) await print(paint.dim(webhooks.delivering[lang]));
        const onFailure = (id: string, error: string): void => {
          complain(`${id}: ${error}`);
          if (once) process.exitCode = 1;
        };
        await ledger.deliverWebhooks({ once, signal, onFailure });
      }),
  ),
};
