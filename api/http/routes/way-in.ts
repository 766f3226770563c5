import { boolean, list, named, nullable, oneOf, shape, string, type TypeOf } from "../../../domain/codec.ts";
import { decoded, mustBeOwner } from "../../../ledger/door.ts";
import type { Host } from "../host.ts";
import { jsonReply } from "../reply.ts";
import { type Call, jsonRoute, route } from "../route.ts";

// How the app's readers get in: from a phone, after their browser has forgotten them, or without the owner's link.

/** `switchable` is false where `--host` or `--url` has settled who can reach the server. */
const Phones = named("Phones", shape({ on: boolean, switchable: boolean, addresses: list(string) }));
const PhonesRequest = shape({ on: boolean });

const phonesOf = ({ ledger, host }: Call): TypeOf<typeof Phones> => {
  mustBeOwner(ledger.caller);
  const { addresses } = host.addresses();
  return { on: addresses.length > 0, switchable: host.server().service.letPhonesIn !== undefined, addresses };
};

const Invitations = list(shape({ secret: string, chronicle: string, name: string }));
type Invitations = TypeOf<typeof Invitations>;

const WAY_IN = "/v1/way-in";

/** The most that any browser allows. */
const KEPT_SECONDS = 400 * 24 * 60 * 60;
const COOKIE_BYTES = 3500;

/** Cookies do not tell two ports of one machine apart. */
const cookieName = ({ header }: Host): string => `vitae-${/:(\d+)$/.exec(header("host") ?? "")?.[1] ?? "invitations"}`;

const keptIn = (host: Host): Invitations => {
  const value = new RegExp(`(?:^|; )${cookieName(host)}=([^;]*)`).exec(host.header("cookie") ?? "")?.[1];
  try {
    return decoded(Invitations, JSON.parse(decodeURIComponent(value ?? "[]")));
  } catch {
    return [];
  }
};

/**
 * Safari drops what a page has stored after seven days without a visit, but not a cookie that the server has set.
 * It is sent to this one path, and signs no request in: it only gives the page its tokens back.
 */
const keeping = (host: Host, invitations: Invitations): ReturnType<typeof jsonReply> => {
  const value = encodeURIComponent(JSON.stringify(invitations));
  if (value.length > COOKIE_BYTES) return keeping(host, invitations.slice(1));
  const cookie = [
    `${cookieName(host)}=${value}`,
    `Max-Age=${invitations.length > 0 ? KEPT_SECONDS : 0}`,
    `Path=${WAY_IN}; HttpOnly; SameSite=Strict`,
    ...(host.header("origin")?.startsWith("https:") ? ["Secure"] : []),
  ];
  return { ...jsonReply({ ok: true }), headers: { "Set-Cookie": cookie.join("; ") } };
};

const DONE = { "application/json": shape({ ok: oneOf(true) }).schema };

export const wayInRoutes = [
  jsonRoute(
    {
      operation: "phones",
      path: "/v1/phones",
      summary: "Whether the local network can reach the server",
      gives: Phones,
    },
    phonesOf,
  ),
  jsonRoute(
    {
      operation: "letPhonesIn",
      path: "/v1/phones",
      summary: "Open the server to the local network until it stops, or shut it again",
      takes: PhonesRequest,
      gives: Phones,
    },
    async (call) => {
      mustBeOwner(call.ledger.caller);
      await call.host.server().service.letPhonesIn?.(decoded(PhonesRequest, call.body).on);
      return phonesOf(call);
    },
  ),
  jsonRoute(
    {
      open: true,
      operation: "wayIn",
      path: WAY_IN,
      summary: "The invitations in this browser's cookie and, at the server's own keyboard, the command for a new link",
      gives: shape({ invitations: Invitations, command: nullable(string) }),
    },
    ({ host }) => {
      const { service, isLocal } = host.server();
      return { invitations: keptIn(host), command: (isLocal() && service.ownerCommand) || null };
    },
  ),
  route(
    {
      operation: "keepInvitation",
      method: "post",
      path: WAY_IN,
      summary: "Keep this token in a cookie, unless it is the owner's",
      gives: DONE,
    },
    ({ host, ledger: { caller } }) => {
      const { chronicle, name } = caller;
      const others = keptIn(host).filter((kept) => kept.chronicle !== chronicle || kept.name !== name);
      return keeping(host, chronicle === null ? others : [...others, { secret: host.token, chronicle, name }]);
    },
  ),
  route(
    {
      open: true,
      operation: "forgetInvitations",
      method: "delete",
      path: WAY_IN,
      summary: "Delete that cookie",
      gives: DONE,
    },
    ({ host }) => keeping(host, []),
  ),
];
