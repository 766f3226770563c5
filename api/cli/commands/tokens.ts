import type { IssuedToken } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { addressesOf } from "../../http/addresses.ts";
import { columns, localTime } from "../draw/columns.ts";
import type { Flags, Shell } from "../shell.ts";
import { paint, plain } from "../terminal.ts";
import { readBy, Verbs } from "../verbs.ts";
import { choice, listed } from "../words.ts";
import { DEFAULT_PORT, signInLink, URL_FLAG } from "./serve.ts";

/** As a server with these settings would give it. */
const linkUrl = (url: string | undefined): string =>
  addressesOf(process.env.VITAE_HOST || "127.0.0.1", Number(process.env.VITAE_PORT) || DEFAULT_PORT, url).linkUrl;

const drawToken = (shell: Shell, { token }: IssuedToken, url: string | undefined): string[] => [
  paint.bold(token),
  `${cli.signIn[shell.lang]}: ${signInLink(plain(linkUrl(url)), token)}`,
];

const reissue = async (shell: Shell, { url }: { url?: string }): Promise<void> => {
  const issued = await shell.ledger.issueOwnerToken(false);
  await shell.show(issued, () => [
    cli.ownerToken[shell.lang],
    ...(issued ? drawToken(shell, issued, url) : []),
    ...(process.env.VITAE_TOKEN ? [paint.yellow(cli.tokenOverridden[shell.lang])] : []),
  ]);
};

const issue = async (
  shell: Shell,
  words: string[],
  { url, characters, ...flags }: Flags & { url?: string; characters?: string[] },
) => {
  const own = characters && (await Promise.all(characters.map((name) => shell.character(name))));
  const issued = await shell.ledger.issueToken(await shell.chronicle(), {
    ...flags,
    name: words.join(" "),
    characters: own,
  });
  await shell.show(issued, () => [cli.issued(plain(issued.name))[shell.lang], ...drawToken(shell, issued, url)]);
};

const list = async (shell: Shell): Promise<void> => {
  const grants = await shell.ledger.tokens(await shell.chronicle());
  await shell.show(grants, () =>
    columns(
      grants.map((grant) => [
        grant.id,
        plain(grant.name),
        grant.role,
        grant.characters.join(", "),
        grant.npcs ? cli.npcs[shell.lang] : "",
        localTime(grant.issuedAt),
      ]),
    ),
  );
};

export const tokenCommands = (verbs: Verbs): void => {
  const token = new Verbs(verbs.declare("token", HELP.token), verbs.lang);
  token.declare("owner", HELP.tokenOwner, [URL_FLAG], true).action(token.acting(reissue));
  token.add(
    "issue <name...>",
    HELP.tokenIssue,
    [
      [
        "--role <role>",
        FLAG.role,
        (option) => option.argParser(choice(["storyteller", "player", "viewer"])).makeOptionMandatory(),
      ],
      ["--characters <names>", FLAG.characters, readBy(listed)],
      ["--npcs", FLAG.withNpcs],
      URL_FLAG,
    ],
    issue,
  );
  token.add("list", HELP.tokenList, [], list);
  token.add(
    "change <name...>",
    HELP.tokenChange,
    [["--characters <names>", FLAG.characters, (option) => readBy(listed)(option).makeOptionMandatory()]],
    async (shell, words: string[], flags: { characters: string[] }) => {
      const characters = await Promise.all(flags.characters.map((name) => shell.character(name)));
      const grant = await shell.ledger.changeToken(await shell.chronicle(), words.join(" "), { characters });
      await shell.show(grant, () => cli.tokenChanged(plain(grant.name), grant.characters.join(", ")));
    },
  );
  token.add("revoke <name...>", HELP.tokenRevoke, [], async (shell, words: string[]) => {
    const grant = await shell.ledger.revokeToken(await shell.chronicle(), words.join(" "));
    await shell.show(grant, () => cli.revoked(plain(grant.name)));
  });
};
