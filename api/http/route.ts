import { type Codec, type Schema, shape } from "../../domain/codec.ts";
import { decoded } from "../../ledger/door.ts";
import type { AnyDoor, Host } from "./host.ts";
import { jsonReply, type Reply, ROW_TYPES } from "./reply.ts";

// Routes run in a browser too, so they import nothing of Node or Express.

/** One request, past the sign-in. */
export interface Call<Query = unknown> {
  /** With the caller's role and language. */
  readonly ledger: AnyDoor;
  readonly host: Host;
  /** The path's parameters. One that the route lacks is empty. */
  readonly path: Readonly<Record<"chronicle" | "character" | "token" | "id", string>>;
  readonly query: Query;
  /** The parsed JSON, on a route that `takes` some. The ledger decodes it. */
  readonly body: unknown;
}

type Method = "get" | "post" | "delete";

/** What both the router and the OpenAPI document are made from. */
interface Declaration<Query> {
  readonly operation: string;
  /** By default "post" for a route that `takes` a body, and otherwise "get". */
  readonly method?: Method;
  /** In OpenAPI's form: `/v1/chronicles/{chronicle}`. */
  readonly path: string;
  readonly summary: string;
  /** Needs no token, and so must show no chronicle's data. */
  readonly open?: true;
  /** Without it, any parameter is refused. */
  readonly query?: Codec<Query>;
  readonly headers?: Readonly<Record<string, string>>;
  /** A JSON body, or "file" for one that the route reads itself. */
  readonly takes?: { readonly schema: Schema } | "file";
}

export interface HttpRoute extends Omit<Declaration<unknown>, "query"> {
  readonly method: Method;
  readonly parameters: Readonly<Record<string, Schema>>;
  /** The parameters that must be given. */
  readonly required: readonly string[];
  /** By media type. */
  readonly gives: Readonly<Record<string, Schema>>;
  readonly handle: (call: Call<Readonly<Record<string, unknown>>>) => Promise<Reply> | Reply;
}

export const CHRONICLE = "/v1/chronicles/{chronicle}";
export const TEXT: Schema = { type: "string" };
const NO_QUERY = shape({});

/** A query string holds only text. What does not look like its schema's type is left for the codec to refuse. */
const typed = (value: unknown, schema: Schema | undefined): unknown => {
  if (typeof value !== "string") return value;
  if (schema?.type === "integer" && /^-?\d+$/.test(value)) return Number(value);
  if (schema?.type === "boolean" && ["", "true", "false"].includes(value)) return value !== "false";
  return value;
};

/** A route that makes its own reply. */
export const route = <Query>(
  { query, ...declaration }: Declaration<Query> & Pick<HttpRoute, "gives">,
  handle: (call: Call<Partial<Query>>) => Promise<Reply> | Reply,
): HttpRoute => {
  const { properties: parameters = {}, required = [] } = (query ?? NO_QUERY).schema;
  return {
    method: declaration.takes ? "post" : "get",
    ...declaration,
    parameters,
    required,
    handle: (call) => {
      const given = Object.entries(call.query).map(([name, value]) => [name, typed(value, parameters[name])]);
      const input: unknown = Object.fromEntries(given);
      return handle({ ...call, query: query ? decoded(query, input) : decoded(NO_QUERY, input) });
    },
  };
};

/** A route that answers with JSON, which the compiler holds to the codec in the OpenAPI document. */
export const jsonRoute = <Query, Answer>(
  { gives, ...declaration }: Declaration<Query> & { readonly gives: Codec<Answer> },
  answer: (call: Call<Partial<Query>>) => Promise<NoInfer<Answer>> | NoInfer<Answer>,
): HttpRoute =>
  route({ ...declaration, gives: { "application/json": gives.schema } }, async (call) => jsonReply(await answer(call)));

/** What a route `gives` that answers with `rowsReply`. */
export const ROW_FILES = { [ROW_TYPES.csv]: TEXT, [ROW_TYPES.jsonl]: TEXT };
