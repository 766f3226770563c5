import { DiscordTable, Link, LinkCode, Seat } from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute } from "../route.ts";

const DISCORD = `${CHRONICLE}/discord`;

export const discordRoutes = [
  jsonRoute(
    { operation: "discord", path: DISCORD, summary: "The chronicle's Discord channels and seats", gives: DiscordTable },
    ({ ledger, path }) => ledger.discordTable(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "discordCode",
      method: "post",
      path: `${DISCORD}/code`,
      summary: "A one-time code that links a channel. It ends any earlier one",
      gives: LinkCode,
    },
    ({ ledger, path }) => ledger.issueLinkCode(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "discordUnlink",
      method: "delete",
      path: `${DISCORD}/channels/{id}`,
      summary: "Unlink a channel, by its id or its name",
      gives: Link,
    },
    ({ ledger, path }) => ledger.unlinkChannel(path.chronicle, path.id),
  ),
  jsonRoute(
    {
      operation: "discordUnseat",
      method: "delete",
      path: `${DISCORD}/seats/{id}`,
      summary: "Revoke a seat, by its user's id or its name",
      gives: Seat,
    },
    ({ ledger, path }) => ledger.revokeSeat(path.chronicle, path.id),
  ),
];
