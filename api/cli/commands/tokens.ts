import type { IssuedToken } from "../../../ledger/door.ts";
import { param } from "../../../verbs/params.ts";
import { characters, oneOf, text, toggle } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { addressesOf } from "../../http/addresses.ts";
import { type CliCommands, inChronicle, onLedger } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import type { Shell } from "../shell.ts";
import { paint, plain } from "../terminal.ts";
import { DEFAULT_PORT, signInLink, URL_FLAG } from "./serve.ts";

/** With its link as the folder's latest server gave it, unless a setting says where the server is. */
const drawToken = async (
  { ledger, lang }: Shell,
  { token }: IssuedToken,
  url: string | undefined,
): Promise<string[]> => {
  const { VITAE_HOST, VITAE_PORT } = process.env;
  const { linkUrl } = addressesOf(VITAE_HOST || "127.0.0.1", Number(VITAE_PORT) || DEFAULT_PORT, url);
  const served = url || VITAE_HOST || VITAE_PORT ? null : await ledger.lastAddress();
  return [paint.bold(token), `${cli.signIn[lang]}: ${signInLink(plain(served ?? linkUrl), token)}`];
};

const NAME = param("<name...>", text);
const OWN = param("--characters <names>", characters, FLAG.characters);

const reissue = onLedger(HELP.tokenOwner, { url: URL_FLAG }, async (shell, { url }) => {
  const { ledger, show, lang } = shell;
  const issued = await ledger.issueOwnerToken(false);
  return show(issued, async () => [
    cli.ownerToken[lang],
    ...(issued ? await drawToken(shell, issued, url) : []),
    ...(process.env.VITAE_TOKEN ? [paint.yellow(cli.tokenOverridden[lang])] : []),
  ]);
});

export const TOKENS: CliCommands = {
  token: { help: HELP.token, params: {} },
  "token owner": { ...reissue, isDefault: true },

  "token issue": inChronicle(
    HELP.tokenIssue,
    {
      name: NAME,
      role: param("--role <role>", oneOf("storyteller", "player", "viewer"), FLAG.role, { needed: true }),
      characters: OWN,
      npcs: param("--npcs", toggle, FLAG.withNpcs),
      url: URL_FLAG,
    },
    async (shell, { url, ...request }) => {
      const { ledger, chronicle, show, lang } = shell;
      const issued = await ledger.issueToken(chronicle, request);
      return show(issued, async () => [cli.issued(plain(issued.name))[lang], ...(await drawToken(shell, issued, url))]);
    },
  ),

  "token list": inChronicle(HELP.tokenList, {}, async ({ ledger, chronicle, show, lang }) => {
    const grants = await ledger.tokens(chronicle);
    const rows = grants.map(({ id, name, role, characters, npcs, issuedAt }) => [
      ...[id, plain(name), role, characters.join(", ")],
      ...[npcs ? cli.npcs[lang] : "", localTime(issuedAt)],
    ]);
    return show(grants, () => columns(rows));
  }),

  "token change": inChronicle(
    HELP.tokenChange,
    { name: NAME, characters: { ...OWN, needed: true } },
    async ({ ledger, chronicle, show }, { name, ...change }) => {
      const grant = await ledger.changeToken(chronicle, name, change);
      return show(grant, () => cli.tokenChanged(plain(grant.name), grant.characters.join(", ")));
    },
  ),

  "token revoke": inChronicle(HELP.tokenRevoke, { name: NAME }, async ({ ledger, chronicle, show }, { name }) => {
    const grant = await ledger.revokeToken(chronicle, name);
    return show(grant, () => cli.revoked(plain(grant.name)));
  }),
};
