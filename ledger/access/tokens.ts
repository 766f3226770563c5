import * as E from "fp-ts/lib/Either.js";
import { randomBytes } from "node:crypto";
import { boolean, list, named, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Db } from "../../projections/engine/sql.ts";
import type { Scope } from "../../projections/scope.ts";
import { sha256 } from "../../store/hash.ts";
import { ACCESS_STREAM } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { transact } from "../commands/transact.ts";
import type { Core } from "../core.ts";
import { decoded, type Failure, failure, Halt, orHalt } from "../failure.ts";
import { type Context, memberOf, within } from "../queries/scope.ts";
import { type Caller, mustBeOwner, mustRunTheGame, OWNER } from "./caller.ts";
import { type AccessEvent, type Grant, grantFields, type Grants } from "./grants.ts";
import { frozen } from "./narrow.ts";

export const TokenRequest = named(
  "TokenRequest",
  shape({ name: Name, role: oneOf("storyteller", "player", "viewer") }, { characters: list(Name), npcs: boolean }),
);
export type TokenRequest = TypeOf<typeof TokenRequest>;

/** The only time that the secret is seen. */
export const IssuedToken = named("IssuedToken", shape({ ...grantFields, token: string }));
export type IssuedToken = TypeOf<typeof IssuedToken>;

const record = async (
  { core, caller }: Context,
  type: string,
  decide: (grants: readonly Grant[]) => E.Either<Failure, AccessEvent[]>,
): Promise<readonly AccessEvent[]> => {
  return orHalt(
    await transact(core.access, ACCESS_STREAM, caller.name, { type }, (grants) => decide([...grants.values()])),
  );
};

const mint = (caller: Caller): { issued: IssuedToken; event: AccessEvent } => {
  const token = `vt_${randomBytes(32).toString("base64url")}`;
  const grant = { id: randomBytes(6).toString("hex"), ...caller, issuedAt: new Date().toISOString() };
  return { issued: { ...grant, token }, event: { type: "TokenIssued", grant, hash: sha256(token) } };
};

const revoked = ({ id }: Grant): AccessEvent => ({ type: "TokenRevoked", id });

const grantsOf = async (core: Core): Promise<Grants> => (await core.access.loadShared(ACCESS_STREAM)).state;

/** Replaces the owner's token. With `onlyFirst`, gives null instead if there is one. */
export const issueOwnerToken = async (context: Context, onlyFirst: boolean): Promise<IssuedToken | null> => {
  mustBeOwner(context.caller);
  const { issued, event } = mint(OWNER);
  const events = await record(context, "IssueOwnerToken", (grants) => {
    const earlier = grants.filter(({ role }) => role === "owner");
    return E.right(onlyFirst && earlier.length > 0 ? [] : [...earlier.map(revoked), event]);
  });
  return events.length > 0 ? issued : null;
};

const idsOf = (db: Db, scope: Scope, names: readonly string[]): string[] => [
  ...new Set(names.map((name) => memberOf(db, scope, name).id)),
];

/** A name is an actor in the audit, so no two tokens in force in a chronicle share one. */
export const issueToken = async (context: Context, chronicle: string, input: unknown): Promise<IssuedToken> => {
  mustRunTheGame(context.caller);
  const { role, characters = [], npcs = false, ...request } = decoded(TokenRequest, input);
  if ((role === "player") !== characters.length > 0 || (npcs && role !== "viewer"))
    throw new Halt("invalid", say.tokenShape);
  const name = request.name.trim();
  const { issued, event } = await within(context, chronicle, (db, scope) =>
    mint({
      name,
      role,
      chronicle: scope.chronicle,
      characters: idsOf(db, scope, characters),
      npcs: npcs || role === "storyteller",
    }),
  );
  await record(context, "IssueToken", (grants) =>
    [OWNER, ...grants.filter((grant) => grant.chronicle === issued.chronicle)].some(
      (held) => normalise(held.name) === normalise(name),
    )
      ? E.left(failure("already-exists", say.tokenNameTaken(name)))
      : E.right([event]),
  );
  return issued;
};

export const listTokens = async (context: Context, chronicle: string): Promise<Grant[]> => {
  mustRunTheGame(context.caller);
  const id = await within(context, chronicle, (_db, scope) => scope.chronicle);
  return [...(await grantsOf(context.core)).values()].filter((grant) => grant.chronicle === id);
};

const grantMeant = async (context: Context, chronicle: string, idOrName: string): Promise<Grant> => {
  const held = await listTokens(context, chronicle);
  const wanted = normalise(decoded(Name, idOrName).trim());
  const grant = held.find(({ id }) => id === wanted) ?? held.find(({ name }) => normalise(name) === wanted);
  if (!grant) throw new Halt("not-found", say.noToken(idOrName));
  return grant;
};

export const TokenChange = named("TokenChange", shape({ characters: list(Name, LIMITS.characters) }));
export type TokenChange = TypeOf<typeof TokenChange>;

/** The token is issued again under the same secret, so the player's link goes on working. */
export const changeToken = async (
  context: Context,
  chronicle: string,
  idOrName: string,
  input: unknown,
): Promise<Grant> => {
  const held = await grantMeant(context, chronicle, idOrName);
  const names = decoded(TokenChange, input).characters;
  if (held.role !== "player" || names.length === 0) throw new Halt("invalid", say.tokenShape);
  const grant = { ...held, characters: await within(context, chronicle, (db, scope) => idsOf(db, scope, names)) };
  const reissued = await transact(
    context.core.access,
    ACCESS_STREAM,
    context.caller.name,
    { type: "ChangeToken" },
    (grants) => {
      const [hash] = [...grants].find(([, { id }]) => id === held.id) ?? [];
      return hash === undefined
        ? E.left(failure("not-found", say.noToken(idOrName)))
        : E.right([{ type: "TokenIssued", grant, hash }]);
    },
  );
  return orHalt(E.as(reissued, grant));
};

export const revokeToken = async (context: Context, chronicle: string, idOrName: string): Promise<Grant> => {
  const grant = await grantMeant(context, chronicle, idOrName);
  await record(context, "RevokeToken", (grants) => E.right(grants.filter(({ id }) => id === grant.id).map(revoked)));
  return grant;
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
    const grant = (await grantsOf(core)).get(hash);
    if (!grant || (grant.role === "owner" && ownerHash !== null)) return null;
    const { id, issuedAt, ...caller } = grant;
    return caller;
  };
};

export const callerOf = async ({ core }: Context, token: unknown): Promise<Caller | null> => {
  const caller = string.is(token) ? await authenticator(core, undefined)(token) : null;
  return caller && frozen(caller);
};
