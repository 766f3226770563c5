import * as E from "fp-ts/lib/Either.js";
import { misused, param, type Read, type Refusal } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { DISCORD_FLAG, DISCORD_HELP, running } from "../../../wording/discord/bot.ts";
import { seats } from "../../../wording/discord/seats.ts";
import { type CliCommands, command, given, inChronicle } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import { type Done, openShell, type Shell } from "../shell.ts";
import { untilStopped } from "../signals.ts";
import { complain, jsonLine, paint, plain, print } from "../terminal.ts";

const DISCORD_API = "https://discord.com/api";

export const API_FLAG = param("--discord-api <url>", text, DISCORD_FLAG.api, { env: "VITAE_DISCORD_API" });

/** Runs until the signal, or until Discord turns it away. */
export type Bot = (signal: AbortSignal) => Promise<Refusal | undefined>;

/** Checks the bot's settings now, and gives what runs it. The client library is loaded only then. */
export const botFor = ({ ledger, lang }: Shell, address: string | undefined): Read<Bot> => {
  // Some guides put "Bot " before a token, as the header has it.
  const token = process.env.VITAE_DISCORD_TOKEN?.trim().replace(/^Bot\s+/, "");
  if (!token) return E.left(misused(running.noToken));
  const api = (address || DISCORD_API).replace(/\/+$/, "");
  if (!/^https?:\/\//.test(api) || !URL.canParse(api)) return E.left(misused(running.badApi));
  const play: Bot = async (signal) =>
    (await import("../../discord/bot.ts")).runBot(ledger, {
      token,
      api,
      signal,
      onReady: (name, invitation) => void print(running.ready(plain(name))[lang], `  ${plain(invitation)}`),
      onTrouble: (what) => complain(what[lang]),
    });
  const onWait = (): void => void print(running.elsewhere[lang]);
  return E.right((signal) => ledger.alone(`discord ${token}`, play, { signal, onWait }));
};

const run = (shell: Shell, address: string | undefined): Done =>
  given(botFor(shell, address), (bot) => {
    shell.ledger.follow((error) => complain(String(error)));
    const onFailure = (id: string, error: string): void => complain(`${id}: ${error}`);
    return untilStopped(async (signal) => {
      const playing = bot(signal);
      await Promise.race([playing, shell.ledger.deliverWebhooks({ signal, onFailure })]);
      return playing;
    });
  });

export const DISCORD: CliCommands = {
  discord: command(
    DISCORD_HELP.discord,
    { prints: param("--print-commands", toggle, DISCORD_FLAG.printCommands), api: API_FLAG },
    async (call, { prints, api }) => {
      if (!prints) return openShell(call, (shell) => run(shell, api), { threads: true });
      await print(jsonLine((await import("../../discord/definitions.ts")).DEFINITIONS));
    },
  ),

  "discord link": inChronicle(DISCORD_HELP.link, {}, async ({ ledger, chronicle, show, lang }) => {
    const issued = await ledger.issueLinkCode(chronicle);
    return show(issued, () => [
      seats.typeThis(localTime(issued.expiresAt))[lang],
      paint.bold(seats.linkLine(issued.code)[lang]),
    ]);
  }),

  "discord list": inChronicle(DISCORD_HELP.list, {}, async ({ ledger, chronicle, show }) => {
    const table = await ledger.discordTable(chronicle);
    const rows = [
      ...table.channels.map(({ channel, name, linkedAt }) => [channel, `#${plain(name)}`, "", "", localTime(linkedAt)]),
      ...table.seats.map((s) => [s.user, plain(s.name), s.role, s.characters.join(", "), localTime(s.seatedAt)]),
    ];
    return show(table, () => columns(rows));
  }),

  "discord unlink": inChronicle(DISCORD_HELP.unlink, { name: param("<channel>", text) }, async (shell, { name }) => {
    const gone = await shell.ledger.unlinkChannel(shell.chronicle, name);
    return shell.show(gone, () => seats.unlinked(plain(gone.name)));
  }),

  "discord unseat": inChronicle(DISCORD_HELP.unseat, { name: param("<name...>", text) }, async (shell, { name }) => {
    const gone = await shell.ledger.revokeSeat(shell.chronicle, name);
    return shell.show(gone, () => seats.revoked(plain(gone.name)));
  }),
};
