import * as E from "fp-ts/lib/Either.js";
import * as t from "io-ts";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { failureOf } from "../../../ledger/door.ts";
import { type Given, misused, param, type Read } from "../../../verbs/params.ts";
import { between, isNumber, listed, oneOf, text, toggle, word } from "../../../verbs/words.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { DISCORD_FLAG } from "../../../wording/discord/bot.ts";
import { FIRST_STEPS, FLAG, HELP } from "../../../wording/help.ts";
import type { Lang } from "../../../wording/text.ts";
import type { Server } from "../../http/server.ts";
import { type CliCommands, command, given } from "../command.ts";
import { columns } from "../draw/columns.ts";
import { type Done, openShell, type Shell } from "../shell.ts";
import { untilStopped } from "../signals.ts";
import { suggested } from "../suggest.ts";
import { complain, paint, plain, print } from "../terminal.ts";
import { API_FLAG, type Bot, botFor } from "./discord.ts";
import { MIRROR } from "./mirror.ts";

export const DEFAULT_PORT = 7420;
const SHORT_TOKEN = 16;

export const signInLink = (url: string, token: string): string => `${url}/#token=${token}`;

// A variable that is set and empty counts as unset.
const webAddress = word(t.string, misuse.url, ([url = ""]) =>
  url === "" || (/^https?:\/\/[^\s?#]+$/.test(url) && URL.canParse(url)) ? url : null,
);

export const URL_FLAG = param("--url <url>", webAddress, FLAG.url, { env: "VITAE_URL" });

const tokenSetting = (): string | undefined => process.env.VITAE_TOKEN?.trim() || undefined;

/** A browser sends its origin in one spelling, with no path, so any other would silently match nothing. */
const originOf = (typed: string): string | null => {
  const url = /^https?:\/\/[^*]+$/i.test(typed) ? URL.parse(typed) : null;
  return typed === "*" ? typed : url && url.href === `${url.origin}/` ? url.origin : null;
};

const origins = word(t.array(t.string), misuse.origin, (typed) => listed(typed).map(originOf));

const LISTENING = {
  port: param("-p, --port <number>", between(0, 65_535), FLAG.port, { env: "VITAE_PORT" }),
  host: param("--host <address>", text, FLAG.host, { env: "VITAE_HOST" }),
  url: URL_FLAG,
  trustProxy: param("--trust-proxy <proxies>", text, FLAG.trustProxy, { env: "VITAE_TRUST_PROXY" }),
  cors: param("--cors <origin>", { ...origins, repeats: true }, FLAG.cors, { env: "VITAE_CORS" }),
  logLevel: param("--log-level <level>", oneOf("info", "warn", "error", "silent"), FLAG.logLevel, {
    env: "VITAE_LOG_LEVEL",
  }),
  ...MIRROR,
};
type ServeFlags = Given<typeof LISTENING>;

/** The same command on another port. It is given whole, since `npm start` passes no flag on. */
const otherPort = (name: string | undefined, port: number): string => `vitae ${name ?? "serve"} --port ${port + 2}`;

const listen = async (
  { ledger, program }: Shell,
  flags: ServeFlags,
  ownerToken: string | undefined,
): Promise<Read<Server>> => {
  if (ownerToken !== undefined && ownerToken.length < SHORT_TOKEN)
    return E.left({ code: "invalid", detail: cli.shortToken });
  const [{ serve }, { pino, destination }] = await Promise.all([import("../../http/server.ts"), import("pino")]);
  const { port = DEFAULT_PORT, url, cors, logLevel = process.stderr.isTTY ? "warn" : "info", trustProxy = "" } = flags;
  // An empty host would mean every address.
  const host = flags.host || "127.0.0.1";
  const log = pino(
    { level: logLevel, base: null, serializers: { msg: suggested } },
    destination({ dest: 2, sync: false }),
  );
  const proxies = isNumber(trustProxy) ? Number(trustProxy) : trustProxy || undefined;
  const mirror = flags.postgres ? { url: flags.postgres, npcs: flags.npcs } : undefined;
  // A token from the settings stands in place of any that this command gives, and the demo's is not in that folder.
  const ownerCommand = ownerToken === undefined && program.args[0] !== "demo" ? suggested("vitae token") : undefined;
  if (mirror) await ledger.checkMirror(mirror.url);
  try {
    return E.right(
      await serve(ledger, { host, port, url, log, ownerToken, ownerCommand, trustProxy: proxies, cors, mirror }),
    );
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if ("syscall" in error)
      return E.left({
        code: "unavailable",
        detail: cli.cannotListen(`${host}:${port}`, error.message, otherPort(program.args[0], port)),
      });
    if (proxies === undefined) throw error;
    return E.left(misused(misuse.badProxies(error.message)));
  }
};

const banner = ({ url, addresses }: Server, signIn: string, data: string, lang: Lang): string[] => [
  paint.bold(cli.serving(url)[lang]),
  ...columns([
    [`  ${cli.signIn[lang]}:`, signIn],
    ...addresses.map((address) => [`  ${cli.onNetwork[lang]}:`, address]),
    [`  ${cli.dataIn[lang]}:`, plain(data)],
  ]),
  "",
];

/** Serves until a signal comes. A second one ends the process at once, which loses nothing that was answered. */
const serveUntilStopped = (
  shell: Shell,
  flags: ServeFlags,
  ownerToken: string | undefined,
  greet: (server: Server) => Promise<void>,
  bot?: Bot,
): Done =>
  untilStopped(async (signal) => {
    const stopped = once(signal, "abort");
    return given(await listen(shell, flags, ownerToken), async (server) => {
      // Links are still made without it, for the usual address.
      await shell.ledger.noteAddress(server.linkUrl).catch(() => undefined);
      // The table's server goes on without a bot that Discord has turned away.
      const playing = bot?.(signal)
        .catch(failureOf)
        .then((refusal) => refusal && complain(refusal.detail[shell.lang]));
      await Promise.race([greet(server).then(() => stopped), stopped]).finally(server.close);
      await playing;
    });
  });

/** Without a screen, the system might open a browser in this very terminal. */
const hasDesktop = (): boolean => {
  const { SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  return !SSH_CONNECTION && (process.platform !== "linux" || Boolean(DISPLAY || WAYLAND_DISPLAY));
};

/** If this fails, the link has been printed all the same. */
const openBrowser = async (url: string): Promise<void> => {
  const { default: open } = await import("open");
  await open(url).then(
    (opener) => opener.on("error", () => undefined),
    () => undefined,
  );
};

/** A new token is shown only to a terminal: anywhere else it would land in a log. */
const greeting = async (
  { ledger, lang }: Shell,
  server: Server,
  ownerToken: string | undefined,
  opens: boolean,
): Promise<void> => {
  // A store that is down is reported once, and the server goes on: it recovers when the store does.
  const report = (error: unknown): undefined => {
    complain(failureOf(error).detail[lang]);
  };
  const issued =
    ownerToken === undefined && process.stdout.isTTY ? await ledger.issueOwnerToken(true).catch(report) : null;
  const known = ownerToken === undefined ? cli.signInAgain : cli.signInWithSetting(server.linkUrl);
  await print(
    ...banner(
      server,
      issued ? paint.bold(signInLink(server.linkUrl, issued.token)) : suggested(known[lang]),
      ledger.data,
      lang,
    ),
  );
  if (issued !== undefined && (await ledger.chronicles({ closed: true }).catch(report))?.length === 0) {
    await print(
      cli.firstHit[lang],
      ...FIRST_STEPS.map((step) => suggested(`  vitae ${step}`)),
      suggested(`${cli.tryDemo[lang]} vitae demo`),
      "",
    );
  }
  await print(paint.dim(cli.stopWith[lang]));
  if (opens && hasDesktop()) await openBrowser(issued ? server.welcome(issued.token) : server.url);
};

const serve = command(
  HELP.serve,
  {
    ...LISTENING,
    open: param("--open", toggle, FLAG.open),
    discord: param("--discord", toggle, DISCORD_FLAG.discord),
    api: API_FLAG,
  },
  (call, flags) => {
    const token = tokenSetting();
    const act = (shell: Shell): Done =>
      given(flags.discord ? botFor(shell, flags.api) : E.right(undefined), (bot) =>
        serveUntilStopped(shell, flags, token, (server) => greeting(shell, server, token, flags.open === true), bot),
      );
    return openShell(call, act, { threads: true });
  },
);

/** It heeds none of `--data`, `--esdb`, `--postgres-log` and `VITAE_POSTGRES`, so that it can never write into a real campaign. */
const demo = command(HELP.demo, { ...LISTENING, postgres: { ...MIRROR.postgres, env: undefined } }, (call, flags) => {
  const { lang } = call;
  const data = mkdtempSync(join(tmpdir(), "vitae-demo-"));
  return openShell({ ...call, settings: { data } }, async (shell) => {
    await (await import("../../demo/demo.ts")).playDemo(shell.ledger);
    const token = tokenSetting();
    const issued = token === undefined ? await shell.ledger.issueOwnerToken(false) : null;
    return serveUntilStopped(shell, { ...flags, port: flags.port ?? DEFAULT_PORT + 1 }, token, (server) => {
      const signIn = issued
        ? paint.bold(signInLink(server.linkUrl, issued.token))
        : cli.signInWithSetting(server.linkUrl)[lang];
      return print(...banner(server, signIn, data, lang), `${cli.demoIsThrowaway[lang]} ${cli.stopWith[lang]}`);
    });
  }).finally(() => rmSync(data, { recursive: true, force: true }));
});

export const SERVING: CliCommands = { serve, demo };
