import { execFile } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { openApiOf } from "../../api/http/openapi.ts";
import { jsonRoute } from "../../api/http/route.ts";
import { ROUTES } from "../../api/http/routes/index.ts";
import { named, shape, string } from "../../domain/codec.ts";
import { blocks, ROOT } from "../manual/pages.ts";
import { commandLine } from "../support/cli.ts";
import { AT, client, OWNER_TOKEN, servingMadrid } from "../support/http.ts";
import { scratch } from "../support/scratch.ts";

const run = promisify(execFile);
const documentOf = (routes) => JSON.parse(JSON.stringify(openApiOf(routes)));

describe("the OpenAPI document", () => {
  it("passes Redocly's recommended rules", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "openapi.json"), JSON.stringify(openApiOf(ROUTES)));
    const redocly = join(ROOT, "node_modules/@redocly/cli/bin/cli.js");
    const { stdout } = await run(process.execPath, [redocly, "lint", "openapi.json", "--format=json"], {
      cwd: folder,
      env: { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" },
    }).catch((failed) => failed);
    const { problems } = JSON.parse(stdout);
    expect(problems.filter(({ severity, ruleId }) => severity === "error" || ruleId.includes("4xx"))).toEqual([]);
  });

  it("lets every answer gain fields", () => {
    const { paths, components } = documentOf(ROUTES);
    const seen = new Set();
    const closedIn = (node) => {
      if (typeof node !== "object" || node === null || seen.has(node)) return [];
      seen.add(node);
      if (node.$ref) return closedIn(components.schemas[node.$ref.split("/").at(-1)]);
      return [...(node.additionalProperties === false ? [node] : []), ...Object.values(node).flatMap(closedIn)];
    };
    const answers = Object.values(paths).flatMap((path) => Object.values(path).map(({ responses }) => responses));
    expect(closedIn(answers)).toEqual([]);
    expect(seen).toContain(components.schemas.Sheet);
  });

  it("keeps a request closed when an answer has the same shape, and marks a needed parameter", () => {
    const Word = named("Word", shape({ word: string }));
    const declared = { operation: "echo", method: "post", path: "/echo", summary: "Echo", takes: Word, gives: Word };
    const { paths, components } = documentOf([jsonRoute({ ...declared, query: Word }, ({ query }) => query)]);
    const { requestBody, parameters } = paths["/echo"].post;
    expect(requestBody.content["application/json"].schema.additionalProperties).toBe(false);
    expect(components.schemas.Word).not.toHaveProperty("additionalProperties");
    expect(parameters.filter(({ required }) => required).map(({ name }) => name)).toEqual(["word"]);
  });

  it("gives a client that compiles, catches a typo, and runs the manual's example", async () => {
    const { url, owner } = await servingMadrid();
    const folder = scratch();
    const [example] = blocks("docs/api.md", "ts");
    const checks = `
      // @ts-expect-error A summary has no such field.
      void data?.[0].hitz;
      const audit = await api.GET("/v1/chronicles/{chronicle}/audit", { params: { path: { chronicle: "madrid" } } });
      const sent: Record<string, string> | undefined = { type: String(audit.data?.rows[0].command.type) };
      // @ts-expect-error There is no such damage.
      const refused = await api.POST("/v1/commands", { body: { type: "ApplyDamage", chronicle: "madrid", character: "irena", damage: "fire", levels: 1 } });
      console.log(sent.type, refused.error?.code);`;
    symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(join(folder, "vitae.d.ts"), astToString(await openapiTS((await owner.get("/openapi.json")).body)));
    writeFileSync(join(folder, "client.ts"), example + checks);

    const options = { strict: true, module: ts.ModuleKind.NodeNext, types: ["node"], skipLibCheck: true };
    const program = ts.createProgram([join(folder, "client.ts")], options);
    const faults = ts.getPreEmitDiagnostics(program);
    expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
    program.emit();
    const env = { URL: url, VITAE_TOKEN: OWNER_TOKEN };
    const { stdout } = await run(process.execPath, ["client.js"], { cwd: folder, env });
    const promised = [...example.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, printed]) => printed);
    expect(stdout.trimEnd().split("\n")).toEqual([...promised, "RegisterCharacter invalid"]);
  });
});

describe("pages of another site", () => {
  const SITE = "https://overlay.example";
  const allowed = ({ headers }) => headers.get("access-control-allow-origin");

  it("are let in only when named, for a preflight, an answer and a refusal alike", async () => {
    const { owner, as } = await servingMadrid({ cors: [SITE] });
    const preflight = await as(null).send("OPTIONS", "/v1/commands", undefined, {
      origin: SITE,
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization,idempotency-key",
    });
    expect([preflight.status, allowed(preflight)]).toEqual([204, SITE]);
    expect(preflight.headers.get("access-control-allow-headers")).toBe("authorization,idempotency-key");

    const file = await owner.get(`${AT}/export/entries`, { origin: SITE });
    expect([allowed(file), file.headers.get("access-control-expose-headers")]).toEqual([SITE, "*"]);
    const refusal = await as(null).get(AT, { origin: SITE });
    expect([refusal.status, allowed(refusal)]).toEqual([401, SITE]);
    expect(allowed(await owner.get(AT, { origin: "https://other.example" }))).toBeNull();
    expect(allowed(await (await servingMadrid()).owner.get(AT, { origin: SITE }))).toBeNull();
  });

  it("are named on the command line, as people copy them from the address bar", async () => {
    const vitae = commandLine();
    const { url } = await vitae.serves("serve --cors HTTPS://Overlay.example:443/ --cors http://localhost:5173");
    for (const origin of [SITE, "http://localhost:5173"])
      expect(allowed(await client(url).get("/healthz", { origin }))).toBe(origin);
    for (const wrong of ["overlay.example", "https://overlay.example/page", "https://*.example"]) {
      const { status, err } = await vitae.run(["serve", "--cors", wrong]);
      expect([status, err]).toEqual([2, expect.stringContaining("is not an origin")]);
    }
  });
});
