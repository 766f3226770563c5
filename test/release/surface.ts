import Database from "better-sqlite3";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { programOf } from "../../api/cli/program.ts";
import { servingMadrid } from "../support/http.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

// What a program can rely on today, as facts of the form [subject, value]. An addition only ever adds facts.

const ROOT = join(import.meta.dirname, "../..");
const ENTRY_POINTS = { "vitae-ledger": "api/index.ts", "vitae-ledger/domain": "domain/index.ts" };

const library = async () => {
  const facts = [];
  for (const [entry, file] of Object.entries(ENTRY_POINTS)) {
    for (const name of Object.keys(await import(join(ROOT, file)))) facts.push([`${entry} values`, name]);
  }
  const { exports, bin } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const ledger = await open();
  const methods = Object.keys(ledger).filter((name) => ledger[name] instanceof Function);
  return [
    ...facts,
    ...methods.map((name) => ["an open ledger's methods", name]),
    ...Object.keys({ ...exports, ...bin }).map((name) => ["package.json", name]),
  ];
};

/** A request's optional field must stay optional, and a field that an answer always has must always be there. */
function* fields(schemas, at, given, isRequest) {
  const schema = given.$ref ? schemas[given.$ref.split("/").at(-1)] : given;
  const values = schema.enum ?? ("const" in schema ? [schema.const] : []);
  const tags = schema.properties?.type?.enum ?? [schema.properties?.type?.const];
  for (const type of [schema.type ?? []].flat()) yield [at, type];
  for (const value of values) yield [at, JSON.stringify(value)];
  for (const branch of schema.oneOf ?? schema.anyOf ?? []) yield* fields(schemas, at, branch, isRequest);
  if (schema.items) yield* fields(schemas, `${at}[]`, schema.items, isRequest);
  const tag = schema.title && tags.length === 1 && tags[0] ? `<${tags[0]}>` : "";
  // An event has one shape in every answer, so its fields are listed once.
  const isEvent = tag !== "" && !isRequest;
  if (isEvent) yield [at, tag];
  const owner = isEvent ? tag : at + tag;
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    const required = schema.required?.includes(name) ?? false;
    if (isRequest !== required) yield [`${owner}.${name}`, isRequest ? "optional" : "always"];
    yield* fields(schemas, `${owner}.${name}`, field, isRequest);
  }
}

const http = async () => {
  const { paths, components } = (await (await servingMadrid()).owner.get("/openapi.json")).body;
  const facts = [];
  const bodies = (at, content = {}, isRequest = false) => {
    for (const [media, { schema }] of Object.entries(content)) {
      facts.push([at, media], ...fields(components.schemas, `${at} $`, schema, isRequest));
      // A file of rows is text, whether its schema says so or describes the rows.
      if (["text/csv", "application/x-ndjson"].includes(media)) facts.push([`${at} $`, "string"]);
    }
  };
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { operationId, security, parameters, requestBody, responses }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`;
      facts.push([route, operationId], ...(security?.length === 0 ? [[route, "open"]] : []));
      for (const { name, in: place, schema } of parameters) {
        facts.push(...fields(components.schemas, `${operationId} ${place} ${name}`, schema, true));
      }
      bodies(`${operationId} takes`, requestBody?.content, true);
      bodies(`${operationId} gives`, responses[200].content);
      bodies("a refusal", responses.default.content);
    }
  }
  return facts;
};

function* commands(command, path) {
  yield [path, "command"];
  for (const alias of command.aliases()) yield [path, `alias=${alias}`];
  for (const [at, { required, variadic }] of command.registeredArguments.entries()) {
    for (const fact of ["argument", !required && "optional", variadic && "many"])
      if (fact) yield [`${path} $${at + 1}`, fact];
  }
  for (const { long, short, required, optional, envVar } of command.options) {
    for (const fact of [required || optional ? "value" : "switch", short, envVar])
      if (fact) yield [`${path} ${long}`, fact];
  }
  for (const child of command.commands) yield* commands(child, `${path} ${child.name()}`);
}

const cli = () => {
  const sources = readdirSync(join(ROOT, "api"), { recursive: true }).filter((file) => file.endsWith(".ts"));
  const read = sources.flatMap((file) => readFileSync(join(ROOT, "api", file), "utf8").match(/\bVITAE_[A-Z_]+/g) ?? []);
  return [...commands(programOf("en"), "vitae"), ...read.map((name) => ["variables", name])];
};

const sql = async () => {
  const data = scratch();
  const ledger = await open({ data });
  await play(ledger, ...MADRID);
  await ledger.chronicles();
  const db = new Database(join(data, "views.db"), { readonly: true });
  const query = `SELECT 'view ' || v.name, (c.cid + 1) || '=' || c.name
    FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' ORDER BY v.name, c.cid`;
  const facts = db.prepare(query).raw().all();
  db.close();
  return facts;
};

export const SURFACE = { library, http, cli, sql };
