import { DISCORD_FLAG, DISCORD_HELP, running } from "../../../wording/discord/bot.ts";
import { seats } from "../../../wording/discord/seats.ts";
import { columns, localTime } from "../draw/columns.ts";
import type { Shell } from "../shell.ts";
import { untilStopped } from "../signals.ts";
import { complain, jsonLine, paint, plain, print } from "../terminal.ts";
import { type Flag, Verbs } from "../verbs.ts";
import { Misuse } from "../words.ts";

const DISCORD_API = "https://discord.com/api";

export interface BotFlags {
  readonly discord?: boolean;
  readonly discordApi?: string;
}

const API_FLAG: Flag = ["--discord-api <url>", DISCORD_FLAG.api, (option) => option.env("VITAE_DISCORD_API")];

export const BOT_FLAGS: readonly Flag[] = [["--discord", DISCORD_FLAG.discord], API_FLAG];

export type Bot = (signal: AbortSignal) => Promise<void>;

/** Checks the bot's settings now, and gives what runs it. The client library is loaded only then. */
export const botFor = ({ ledger, lang }: Shell, { discordApi }: BotFlags): Bot => {
  // Some guides put "Bot " before a token, as the header has it.
  const token = process.env.VITAE_DISCORD_TOKEN?.trim().replace(/^Bot\s+/, "");
  if (!token) throw new Misuse(running.noToken);
  const api = (discordApi || DISCORD_API).replace(/\/+$/, "");
  if (!/^https?:\/\//.test(api) || !URL.canParse(api)) throw new Misuse(running.badApi);
  return async (signal) =>
    (await import("../../discord/bot.ts")).runBot(ledger, {
      token,
      api,
      signal,
      onReady: (name, invitation) => void print(running.ready(plain(name))[lang], `  ${plain(invitation)}`),
      onTrouble: (what) => complain(what[lang]),
    });
};

const run = async (shell: Shell, flags: BotFlags): Promise<void> => {
  const bot = botFor(shell, flags);
  shell.ledger.follow((error) => complain(String(error)));
  const onFailure = (id: string, error: string): void => complain(`${id}: ${error}`);
  await untilStopped((signal) => Promise.all([bot(signal), shell.ledger.deliverWebhooks({ signal, onFailure })]));
};

const link = async (shell: Shell): Promise<void> => {
  const issued = await shell.ledger.issueLinkCode(await shell.chronicle());
  await shell.show(issued, () => [
    seats.typeThis(localTime(issued.expiresAt))[shell.lang],
    paint.bold(seats.linkLine(issued.code)[shell.lang]),
  ]);
};

const list = async (shell: Shell): Promise<void> => {
  const table = await shell.ledger.discordTable(await shell.chronicle());
  await shell.show(table, () =>
    columns([
      ...table.channels.map(({ channel, name, linkedAt }) => [channel, `#${plain(name)}`, "", "", localTime(linkedAt)]),
      ...table.seats.map((seat) => [
        seat.user,
        plain(seat.name),
        seat.role,
        seat.characters.join(", "),
        localTime(seat.seatedAt),
      ]),
    ]),
  );
};

export const discordCommands = (verbs: Verbs): void => {
  const flags: Flag[] = [["--print-commands", DISCORD_FLAG.printCommands], API_FLAG];
  const discord = new Verbs(verbs.declare("discord", DISCORD_HELP.discord, flags), verbs.lang);
  discord.parent.action(async (given: BotFlags & { printCommands?: boolean }) => {
    if (given.printCommands) await print(jsonLine((await import("../../discord/commands.ts")).DEFINITIONS));
    else await discord.acting(run, { threads: true })(given);
  });
  discord.add("link", DISCORD_HELP.link, [], link);
  discord.add("list", DISCORD_HELP.list, [], list);
  discord.add("unlink <channel>", DISCORD_HELP.unlink, [], async (shell, channel: string) => {
    const gone = await shell.ledger.unlinkChannel(await shell.chronicle(), channel);
    await shell.show(gone, () => seats.unlinked(plain(gone.name)));
  });
  discord.add("unseat <name...>", DISCORD_HELP.unseat, [], async (shell, words: string[]) => {
    const gone = await shell.ledger.revokeSeat(await shell.chronicle(), words.join(" "));
    await shell.show(gone, () => seats.revoked(plain(gone.name)));
  });
};
