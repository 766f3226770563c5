import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { between, shape } from "../../../domain/codec.ts";
import { decoded, failureOf, Halt } from "../../../ledger/door.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { FIRST_STEPS, FLAG, HEADING, HELP } from "../../../wording/help.ts";
import type { Lang } from "../../../wording/text.ts";
import type { Server } from "../../http/server.ts";
import { columns } from "../draw/columns.ts";
import { Shell } from "../shell.ts";
import { untilStopped } from "../signals.ts";
import { complain, paint, plain, print } from "../terminal.ts";
import { type Flag, numeric, readBy, type Verbs } from "../verbs.ts";
import { choice, isNumber, listed, Misuse } from "../words.ts";
import { type Bot, BOT_FLAGS, botFor, type BotFlags } from "./discord.ts";
import { type MirrorFlags, mirrorFlags } from "./mirror.ts";

export const DEFAULT_PORT = 7420;
const SHORT_TOKEN = 16;

export const signInLink = (url: string, token: string): string => `${url}/#token=${token}`;

const webAddress = (word: string): string => {
  // A variable that is set and empty counts as unset.
  if (word !== "" && !(/^https?:\/\/[^\s?#]+$/.test(word) && URL.canParse(word))) throw new Misuse(misuse.badUrl);
  return word;
};

export const URL_FLAG: Flag = ["--url <url>", FLAG.url, (option) => option.env("VITAE_URL").argParser(webAddress)];

/** How this program is called from where the reader stands. */
const VITAE = process.env.npm_command === undefined ? "vitae" : "npx vitae";

const tokenSetting = (): string | undefined => process.env.VITAE_TOKEN?.trim() || undefined;

interface ServeFlags extends BotFlags, MirrorFlags {
  readonly port: number;
  readonly host: string;
  readonly url?: string;
  readonly trustProxy?: string;
  readonly cors?: readonly string[];
  readonly logLevel?: string;
}

const Port = shape({ port: between(0, 65_535) });

/** A browser sends its origin in one spelling, with no path, so any other would silently match nothing. */
const origin = (word: string): string => {
  if (word === "*") return word;
  const url = /^https?:\/\/[^*]+$/i.test(word) ? URL.parse(word) : null;
  if (url === null || url.href !== `${url.origin}/`) throw new Misuse(misuse.notAnOrigin(word));
  return url.origin;
};

const origins = (words: string, earlier?: readonly string[]): string[] => listed(words, earlier).map(origin);

const flagsAt = (port: number): Flag[] => [
  ["-p, --port <number>", FLAG.port, (option) => numeric(option).env("VITAE_PORT").default(port)],
  ["--host <address>", FLAG.host, (option) => option.env("VITAE_HOST").default("127.0.0.1")],
  URL_FLAG,
  ["--trust-proxy <proxies>", FLAG.trustProxy, (option) => option.env("VITAE_TRUST_PROXY")],
  ["--cors <origin>", FLAG.cors, (option) => readBy(origins)(option).env("VITAE_CORS")],
  [
    "--log-level <level>",
    FLAG.logLevel,
    (option) => option.env("VITAE_LOG_LEVEL").argParser(choice(["info", "warn", "error", "silent"])),
  ],
];

const listen = async ({ ledger }: Shell, flags: ServeFlags, ownerToken: string | undefined): Promise<Server> => {
  const [{ serve }, { pino, destination }] = await Promise.all([import("../../http/server.ts"), import("pino")]);
  const { port } = decoded(Port, { port: flags.port });
  const { logLevel = process.stderr.isTTY ? "warn" : "info", trustProxy = "" } = flags;
  // An empty host would mean every address.
  const host = flags.host || "127.0.0.1";
  const log = pino({ level: logLevel, base: null }, destination({ dest: 2, sync: false }));
  const proxies = isNumber(trustProxy) ? Number(trustProxy) : trustProxy || undefined;
  const mirror = flags.postgres ? { url: flags.postgres, npcs: flags.npcs } : undefined;
  if (mirror) await ledger.checkMirror(mirror.url);
  return serve(ledger, {
    host,
    port,
    url: flags.url,
    log,
    ownerToken,
    trustProxy: proxies,
    cors: flags.cors,
    mirror,
  }).catch((error: unknown) => {
    if (!(error instanceof Error)) throw error;
    if ("syscall" in error) throw new Halt("unavailable", cli.cannotListen(`${host}:${port}`, error.message));
    throw proxies === undefined ? error : new Misuse(misuse.badProxies(error.message));
  });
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
): Promise<void> =>
  untilStopped(async (signal) => {
    const stopped = once(signal, "abort");
    const server = await listen(shell, flags, ownerToken);
    // The table's server goes on without a bot that Discord has turned away.
    const playing = bot?.(signal).catch((error: unknown) => complain(failureOf(error).detail[shell.lang]));
    await Promise.race([greet(server).then(() => stopped), stopped]).finally(server.close);
    await playing;
  });

/** A new token is shown only to a terminal: anywhere else it would land in a log. */
const greeting = async (
  { ledger, lang, settings }: Shell,
  server: Server,
  ownerToken: string | undefined,
): Promise<void> => {
  // A store that is down is reported once, and the server goes on: it recovers when the store does.
  const report = (error: unknown): undefined => {
    complain(failureOf(error).detail[lang]);
  };
  const issued =
    ownerToken === undefined && process.stdout.isTTY ? await ledger.issueOwnerToken(true).catch(report) : null;
  const known = ownerToken === undefined ? cli.signInAgain(VITAE) : cli.signInWithSetting(server.linkUrl);
  await print(
    ...banner(server, issued ? paint.bold(signInLink(server.linkUrl, issued.token)) : known[lang], ledger.data, lang),
  );
  if (issued !== undefined && (await ledger.chronicles().catch(report))?.length === 0) {
    const where =
      settings.data && settings.data !== process.env.VITAE_DATA ? ` --data ${JSON.stringify(ledger.data)}` : "";
    await print(
      cli.firstHit[lang],
      ...FIRST_STEPS.map((step) => `  ${VITAE} ${step}${where}`),
      `${cli.tryDemo[lang]} ${VITAE} demo`,
      "",
    );
  }
  await print(paint.dim(cli.stopWith[lang]));
};

const serve = (shell: Shell, flags: ServeFlags): Promise<void> => {
  const ownerToken = tokenSetting();
  if (ownerToken !== undefined && ownerToken.length < SHORT_TOKEN) complain(cli.shortToken[shell.lang]);
  const bot = flags.discord ? botFor(shell, flags) : undefined;
  return serveUntilStopped(shell, flags, ownerToken, (server) => greeting(shell, server, ownerToken), bot);
};

/** It heeds none of `--data`, `--esdb` and `VITAE_POSTGRES`, so that it can never write into a real campaign. */
const demo = async (flags: ServeFlags, lang: Lang): Promise<void> => {
  const data = mkdtempSync(join(tmpdir(), "vitae-demo-"));
  const shell = await Shell.open({ data }, lang);
  try {
    await (await import("../../demo/demo.ts")).playDemo(shell.ledger);
    const token = tokenSetting();
    const issued = token === undefined ? await shell.ledger.issueOwnerToken(false) : null;
    await serveUntilStopped(shell, flags, token, (server) => {
      const signIn = issued
        ? paint.bold(signInLink(server.linkUrl, issued.token))
        : cli.signInWithSetting(server.linkUrl)[lang];
      return print(...banner(server, signIn, data, lang), `${cli.demoIsThrowaway[lang]} ${cli.stopWith[lang]}`);
    });
  } finally {
    await shell.ledger.close();
    rmSync(data, { recursive: true, force: true });
  }
};

export const serveCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.serving);
  verbs
    .declare("serve", HELP.serve, [...flagsAt(DEFAULT_PORT), ...BOT_FLAGS, ...mirrorFlags("VITAE_POSTGRES")])
    .action(verbs.acting(serve, { threads: true }));
  verbs
    .declare("demo", HELP.demo, [...flagsAt(DEFAULT_PORT + 1), ...mirrorFlags()])
    .action((flags: ServeFlags) => demo(flags, verbs.lang));
};
