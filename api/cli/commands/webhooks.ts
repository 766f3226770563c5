import type { Webhook } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG } from "../../../wording/help.ts";
import type { Lang } from "../../../wording/text.ts";
import { WEBHOOK_FLAG, WEBHOOK_HELP, webhooks } from "../../../wording/webhooks.ts";
import { columns, localTime } from "../draw/columns.ts";
import type { Flags, Shell } from "../shell.ts";
import { untilStopped } from "../signals.ts";
import { complain, paint, plain, print } from "../terminal.ts";
import { readBy, Verbs } from "../verbs.ts";
import { choice } from "../words.ts";

const healthOf = ({ failures, error, deliveredAt }: Webhook, lang: Lang): string => {
  if (error !== null) return paint.red(plain(webhooks.failing(failures, error)[lang]));
  return (deliveredAt === null ? webhooks.nothingYet : webhooks.lastSent(localTime(deliveredAt)))[lang];
};

const add = async (shell: Shell, url: string, flags: Flags): Promise<void> => {
  const added = await shell.ledger.addWebhook(await shell.chronicle(), { ...flags, url });
  await shell.show(added, () => [
    webhooks.added(added.id)[shell.lang],
    ...(added.format === "json" ? [webhooks.secret[shell.lang], paint.bold(added.secret)] : []),
  ]);
};

const list = async (shell: Shell): Promise<void> => {
  const { lang } = shell;
  const all = await shell.ledger.webhooks(await shell.chronicle());
  await shell.show(all, () =>
    columns(
      all.map((each) => [each.id, each.format, each.origin, each.npcs ? cli.npcs[lang] : "", healthOf(each, lang)]),
    ),
  );
};

const deliver = ({ ledger, lang }: Shell, { once }: { once?: boolean }): Promise<void> =>
  untilStopped(async (signal) => {
    if (!once) await print(paint.dim(webhooks.delivering[lang]));
    const onFailure = (id: string, error: string): void => {
      complain(`${id}: ${error}`);
      if (once) process.exitCode = 1;
    };
    await ledger.deliverWebhooks({ once, signal, onFailure });
  });

export const webhookCommands = (verbs: Verbs): void => {
  const webhook = new Verbs(verbs.declare("webhook", WEBHOOK_HELP.webhook), verbs.lang);
  webhook.add(
    "add <url>",
    WEBHOOK_HELP.add,
    [
      ["--format <format>", WEBHOOK_FLAG.format, readBy(choice(["json", "discord"]))],
      ["--npcs", FLAG.withNpcs],
      ["--entries", WEBHOOK_FLAG.entries],
    ],
    add,
  );
  webhook.declare("list", WEBHOOK_HELP.list, [], true).action(webhook.acting(list));
  webhook.add("remove <id>", WEBHOOK_HELP.remove, [], async (shell, id: string) => {
    const removed = await shell.ledger.removeWebhook(await shell.chronicle(), id);
    await shell.show(removed, () => webhooks.removed(removed.id));
  });
  webhook.add("deliver", WEBHOOK_HELP.deliver, [["--once", WEBHOOK_FLAG.once]], deliver);
};
