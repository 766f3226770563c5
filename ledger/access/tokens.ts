import * as E from "fp-ts/lib/Either.js";
import { boolean, list, named, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import { LIMITS } from "../../domain/limits.ts";
import { randomText, sha256 } from "../../store/hash.ts";
import { say } from "../../wording/ledger.ts";
import type { Core } from "../core.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type Caller, mustBeOwner, mustRunTheGame, OWNER } from "./caller.ts";
import { type AccessEvent, type Grant, grantFields, type Grants, revoked } from "./grants.ts";
import { frozen } from "./narrow.ts";
import { idsAtTable } from "./table.ts";

export const TokenRequest = named(
  "TokenRequest",
  shape({ name: Name, role: oneOf("storyteller", "player", "viewer") }, { characters: list(Name), npcs: boolean }),
);
export type TokenRequest = TypeOf<typeof TokenRequest>;

/** The only time that the secret is seen. */
export const IssuedToken = named("IssuedToken", shape({ ...grantFields, token: string }));
export type IssuedToken = TypeOf<typeof IssuedToken>;

const record = ({ core, caller }: Context, type: string, decide: (grants: Grants) => Refusable<AccessEvent[]>) =>
  core.access.record(caller.name, type, decide);

const mint = (caller: Caller): { issued: IssuedToken; event: AccessEvent } => {
  const token = `vt_${randomText(32)}`;
  const grant = { id: crypto.randomUUID().slice(-12), ...caller, issuedAt: new Date().toISOString() };
  return { issued: { ...grant, token }, event: { type: "TokenIssued", grant, hash: sha256(token) } };
};

const heldIn = (grants: Grants, chronicle: string): Grant[] =>
  [...grants.values()].filter((grant) => grant.chronicle === chronicle);

/** Replaces the owner's token. With `onlyFirst`, gives null instead if there is one. */
export const issueOwnerToken = async (context: Context, onlyFirst: boolean): Promise<Refusable<IssuedToken | null>> => {
  mustBeOwner(context.caller);
  const { issued, event } = mint(OWNER);
  const events = await record(context, "IssueOwnerToken", (grants) => {
    const earlier = [...grants.values()].filter(({ role }) => role === "owner");
    return E.right(onlyFirst && earlier.length > 0 ? [] : [...earlier.map(revoked), event]);
  });
  return E.isLeft(events) ? events : E.right(events.right.length > 0 ? issued : null);
};

/** A name is an actor in the audit, so no two tokens in force in a chronicle share one. */
export const issueToken = async (
  context: Context,
  chronicle: string,
  input: unknown,
): Promise<Refusable<IssuedToken>> => {
  mustRunTheGame(context.caller);
  const { role, characters = [], npcs = false, ...request } = decoded(TokenRequest, input);
  if ((role === "player") !== characters.length > 0 || (npcs && role !== "viewer"))
    return refused("invalid", say.tokenShape);
  const name = request.name.trim();
  const ids = await idsAtTable(context, chronicle, characters);
  const { issued, event } = mint({ name, role, ...ids, npcs: npcs || role === "storyteller" });
  const isTaken = (held: Caller): boolean => normalise(held.name) === normalise(name);
  const recorded = await record(context, "IssueToken", (grants) =>
    [OWNER, ...heldIn(grants, ids.chronicle)].some(isTaken)
      ? refused("already-exists", say.tokenNameTaken(name))
      : E.right([event]),
  );
  return E.as(recorded, issued);
};

export const listTokens = async (context: Context, name: string): Promise<Grant[]> => {
  const { chronicle } = await idsAtTable(context, name);
  return heldIn(await context.core.access.state(), chronicle);
};

const grantMeant = async (context: Context, chronicle: string, idOrName: string): Promise<Refusable<Grant>> => {
  const held = await listTokens(context, chronicle);
  const wanted = normalise(decoded(Name, idOrName).trim());
  const grant = held.find(({ id }) => id === wanted) ?? held.find(({ name }) => normalise(name) === wanted);
  return grant ? E.right(grant) : refused("not-found", say.noToken(idOrName));
};

export const TokenChange = named("TokenChange", shape({ characters: list(Name, LIMITS.characters) }));
export type TokenChange = TypeOf<typeof TokenChange>;

/** The token is issued again under the same secret, so the player's link goes on working. */
export const changeToken = async (
  context: Context,
  chronicle: string,
  idOrName: string,
  input: unknown,
): Promise<Refusable<Grant>> => {
  const held = await grantMeant(context, chronicle, idOrName);
  if (E.isLeft(held)) return held;
  const names = decoded(TokenChange, input).characters;
  if (held.right.role !== "player" || names.length === 0) return refused("invalid", say.tokenShape);
  const grant = { ...held.right, ...(await idsAtTable(context, chronicle, names)), issuedAt: new Date().toISOString() };
  const recorded = await record(context, "ChangeToken", (grants) => {
    const [hash] = [...grants].find(([, { id }]) => id === grant.id) ?? [];
    return hash ? E.right([{ type: "TokenIssued", grant, hash }]) : refused("not-found", say.noToken(idOrName));
  });
  return E.as(recorded, grant);
};

export const revokeToken = async (context: Context, chronicle: string, idOrName: string): Promise<Refusable<Grant>> => {
  const held = await grantMeant(context, chronicle, idOrName);
  if (E.isLeft(held)) return held;
  const recorded = await record(context, "RevokeToken", (grants) =>
    E.right([...grants.values()].filter(({ id }) => id === held.right.id).map(revoked)),
  );
  return E.as(recorded, held.right);
};

/**
 * Finds whose token this is, asking the store each time so that a revocation holds at once on every server.
 * An `ownerToken` from the settings stands in place of the stored one. Only hashes are compared, so timing tells nothing.
 */
export const authenticator = (core: Core, ownerToken: string | undefined) => {
  const ownerHash = ownerToken === undefined ? null : sha256(ownerToken);
  return async (token: string): Promise<Caller | null> => {
    const hash = sha256(token);
    if (hash === ownerHash) return OWNER;
    const grant = (await core.access.state()).get(hash);
    if (!grant || (grant.role === "owner" && ownerHash !== null)) return null;
    const { id, issuedAt, ...caller } = grant;
    return caller;
  };
};

export const callerOf = async ({ core }: Context, token: unknown): Promise<Caller | null> => {
  const caller = string.is(token) ? await authenticator(core, undefined)(token) : null;
  return caller && frozen(caller);
};
