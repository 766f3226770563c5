import { list, named, shape, string } from "../../../domain/codec.ts";
import { callerFields, Grant, IssuedToken, runsTheGame, TokenChange, TokenRequest } from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute } from "../route.ts";

/** `addresses` are where others reach the server, for whoever may send invitations. `linkUrl` is the one to put in a link. */
const Me = named("Me", shape({ ...callerFields, addresses: list(string), linkUrl: string }));

const TOKENS = `${CHRONICLE}/tokens`;

export const accessRoutes = [
  jsonRoute(
    { operation: "me", path: "/v1/me", summary: "Whose token this is", gives: Me },
    ({ ledger: { caller }, host }) => {
      const { addresses, linkUrl } = host.addresses();
      return { ...caller, addresses: runsTheGame(caller) ? addresses : [], linkUrl };
    },
  ),
  jsonRoute(
    { operation: "tokens", path: TOKENS, summary: "The chronicle's tokens in force", gives: list(Grant) },
    ({ ledger, path }) => ledger.tokens(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "issueToken",
      path: TOKENS,
      summary: "Issue a token. Its secret is shown this once",
      takes: TokenRequest,
      gives: IssuedToken,
    },
    ({ ledger, path, body }) => ledger.issueToken(path.chronicle, body),
  ),
  jsonRoute(
    {
      operation: "changeToken",
      path: `${TOKENS}/{token}`,
      summary: "Give a player's token other characters. Its secret stays the same",
      takes: TokenChange,
      gives: Grant,
    },
    ({ ledger, path, body }) => ledger.changeToken(path.chronicle, path.token, body),
  ),
  jsonRoute(
    {
      operation: "revokeToken",
      method: "delete",
      path: `${TOKENS}/{token}`,
      summary: "Revoke a token, by its id or its name",
      gives: Grant,
    },
    ({ ledger, path }) => ledger.revokeToken(path.chronicle, path.token),
  ),
];
