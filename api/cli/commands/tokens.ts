import type { IssuedToken } from "../../../ledger/door.ts";
import { param } from "../../../verbs/params.ts";
import { characters, oneOf, text, toggle } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import type { Lang } from "../../../wording/text.ts";
import { addressesOf } from "../../http/addresses.ts";
import { type CliCommands, inChronicle, onLedger } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import { paint, plain } from "../terminal.ts";
import { DEFAULT_PORT, signInLink, URL_FLAG } from "./serve.ts";

/** With its link as a server with these settings would give it. */
const drawToken = ({ token }: IssuedToken, url: string | undefined, lang: Lang): string[] => {
  const { VITAE_HOST, VITAE_PORT } = process.env;
  const { linkUrl } = addressesOf(VITAE_HOST || "127.0.0.1", Number(VITAE_PORT) || DEFAULT_PORT, url);
  return [paint.bold(token), `${cli.signIn[lang]}: ${signInLink(plain(linkUrl), token)}`];
};

const NAME = param("<name...>", text);
const OWN = param("--characters <names>", characters, FLAG.characters);

const reissue = onLedger(HELP.tokenOwner, { url: URL_FLAG }, async ({ ledger, show, lang }, { url }) => {
  const issued = await ledger.issueOwnerToken(false);
  return show(issued, () => [
    cli.ownerToken[lang],
    ...(issued ? drawToken(issued, url, lang) : []),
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
    async ({ ledger, chronicle, show, lang }, { url, ...request }) => {
      const issued = await ledger.issueToken(chronicle, request);
      return show(issued, () => [cli.issued(plain(issued.name))[lang], ...drawToken(issued, url, lang)]);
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
