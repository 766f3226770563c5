import type { Schema } from "../../domain/codec.ts";
import manifest from "../../package.json" with { type: "json" };
import { LANGS } from "../../wording/text.ts";
import { Problem } from "./problem.ts";
import { type HttpRoute, ROW_FILES } from "./route.ts";

const mapValues = <A, B>(
  record: Readonly<Record<string, A>>,
  change: (value: A, key: string) => B,
): Record<string, B> => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/**
 * A file that holds the same rows as the JSON answer is described by those rows. Described as a string, it would make a
 * generated client take every answer for "rows or a string".
 */
const answersOf = ({ gives }: HttpRoute): HttpRoute["gives"] => {
  const json = gives["application/json"];
  return mapValues(gives, (schema, media) => (json?.type === "array" && media in ROW_FILES ? json : schema));
};

const titlesIn = ({ title, items, properties = {}, oneOf = [] }: Schema): string[] => [
  ...(title === undefined ? [] : [title]),
  ...[...(items ? [items] : []), ...Object.values(properties), ...oneOf].flatMap(titlesIn),
];

/** A request may hold no unknown field. An answer may, since later versions add some. */
type Side = "request" | "answer";

/** The OpenAPI 3.1 document, from the routes' declarations and their codecs. */
export const openApiOf = (routes: readonly HttpRoute[]): object => {
  const schemas: Record<string, object> = {};
  const inAnswers = new Set(routes.flatMap(({ gives }) => Object.values(gives).flatMap(titlesIn)));

  /** Lists each named schema once, under components, and refers to it. One on both sides is listed as an answer. */
  const refer = (schema: Schema, side: Side): object => {
    const { title, type, items, properties, oneOf } = schema;
    const isFreeForm = type === "object" && properties === undefined;
    const linked = {
      ...schema,
      items: items && refer(items, side),
      properties: properties && mapValues(properties, (each) => refer(each, side)),
      oneOf: oneOf?.map((each) => refer(each, side)),
      // Generators read an object that lists no field as an empty one, unless it says otherwise.
      additionalProperties: isFreeForm || (side === "request" ? schema.additionalProperties : undefined),
    };
    if (title === undefined || !/^[A-Z]/.test(title) || (side === "request" && inAnswers.has(title))) return linked;
    schemas[title] = linked;
    return { $ref: `#/components/schemas/${title}` };
  };

  const content = (byType: Readonly<Record<string, Schema>>, side: Side) =>
    mapValues(byType, (schema) => ({ schema: refer(schema, side) }));

  const problem = content({ "application/problem+json": Problem.schema }, "answer");

  const operationOf = (route: HttpRoute) => {
    const { operation, summary, open, path, parameters, required, headers = {}, takes } = route;
    return {
      operationId: operation,
      summary,
      security: open && [],
      parameters: [
        ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
          name,
          in: "path",
          required: true,
          schema: { type: "string" },
        })),
        ...Object.entries({ ...parameters, lang: { enum: LANGS } }).map(([name, schema]) => ({
          name,
          in: "query",
          required: required.includes(name) || undefined,
          schema,
        })),
        ...Object.entries(headers).map(([name, description]) => ({
          name,
          in: "header",
          description,
          schema: { type: "string" },
        })),
      ],
      requestBody: takes && {
        required: true,
        content: content(
          takes === "file" ? { "application/octet-stream": {} } : { "application/json": takes.schema },
          "request",
        ),
      },
      responses: {
        200: { description: "Done.", content: content(answersOf(route), "answer") },
        "4XX": { description: "Refused, with nothing written.", content: problem },
        default: { description: "Failed.", content: problem },
      },
    };
  };

  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operationOf(route) };

  return {
    openapi: "3.1.0",
    info: {
      title: "Vitae Ledger",
      version: manifest.version,
      description: `${manifest.description} Later versions may add fields to an answer, and new kinds of event.`,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: "/", description: "The server that gave this document." }],
    security: [{ token: [] }],
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } }, schemas },
  };
};
