import { list, named, shape, string } from "../../../domain/codec.ts";
import { callerFields, Grant, IssuedToken, runsTheGame, TokenRequest } from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute, NO_QUERY } from "../route.ts";

/** `addresses` are the server's URLs on the local network, for whoever may send invitations. */
const Me = named("Me", shape({ ...callerFields, addresses: list(string) }));

const tokens = { path: `${CHRONICLE}/tokens`, query: NO_QUERY };

export const accessRoutes = [
  jsonRoute(
    { operation: "me", method: "get", path: "/v1/me", summary: "Whose token this is", query: NO_QUERY, gives: Me },
    ({ ledger: { caller }, service }) => ({ ...caller, addresses: runsTheGame(caller) ? service.addresses() : [] }),
  ),
  jsonRoute(
    { ...tokens, operation: "tokens", method: "get", summary: "The chronicle's tokens in force", gives: list(Grant) },
    ({ ledger, path }) => ledger.tokens(path.chronicle),
  ),
  jsonRoute(
    {
      ...tokens,
      operation: "issueToken",
      method: "post",
      summary: "Issue a token. Its secret is shown this once",
      takes: TokenRequest,
      gives: IssuedToken,
    },
    ({ ledger, path, body }) => ledger.issueToken(path.chronicle, body),
  ),
  jsonRoute(
    {
      ...tokens,
      operation: "revokeToken",
      method: "delete",
      path: `${tokens.path}/{token}`,
      summary: "Revoke a token, by its id or its name",
      gives: Grant,
    },
    ({ ledger, path }) => ledger.revokeToken(path.chronicle, path.token),
  ),
];
