import type { Schema } from "../../domain/codec.ts";
import manifest from "../../package.json" with { type: "json" };
import { LANGS } from "../../wording/text.ts";
import { Problem } from "./problem.ts";
import type { HttpRoute } from "./route.ts";

const mapValues = <A, B>(record: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** The OpenAPI 3.1 document, from the routes' declarations and their codecs. */
export const openApiOf = (routes: readonly HttpRoute[]): object => {
  const schemas: Record<string, object> = {};

  /** Lists each named schema once, under components, and refers to it. */
  const refer = (schema: Schema): object => {
    const { title, items, properties, oneOf } = schema;
    const linked = {
      ...schema,
      items: items && refer(items),
      properties: properties && mapValues(properties, refer),
      oneOf: oneOf?.map(refer),
    };
    if (title === undefined || !/^[A-Z]/.test(title)) return linked;
    schemas[title] = linked;
    return { $ref: `#/components/schemas/${title}` };
  };

  const content = (byType: Readonly<Record<string, Schema>>) =>
    mapValues(byType, (schema) => ({ schema: refer(schema) }));

  const operationOf = ({ operation, summary, open, path, parameters, headers = {}, takes, gives }: HttpRoute) => ({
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
      content: content(takes === "file" ? { "application/octet-stream": {} } : { "application/json": takes.schema }),
    },
    responses: {
      200: { description: "Done.", content: content(gives) },
      default: { description: "Refused.", content: content({ "application/problem+json": Problem.schema }) },
    },
  });

  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operationOf(route) };

  return {
    openapi: "3.1.0",
    info: {
      title: "Vitae Ledger",
      version: manifest.version,
      description: `${manifest.description} Later versions may add fields to an answer.`,
      license: { name: manifest.license, identifier: manifest.license },
    },
    security: [{ token: [] }],
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } }, schemas },
  };
};
