import { reference } from "../../wording/web/reference.ts";
import { shell } from "../../wording/web/shell.ts";
import { json } from "../client/request.ts";
import { TextField } from "../kit/fields.tsx";
import { useForm } from "../kit/form.tsx";
import { Loaded } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { Frame } from "../shell/frame.tsx";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import type { Content, OpenApi, Operation } from "./openapi.ts";
import { Branch, Parts } from "./shape.tsx";

const DOCUMENT = "/openapi.json";

interface ApiRoute {
  readonly method: string;
  readonly path: string;
  readonly operation: Operation;
}

const curlOf = ({ method, path, operation: { security, requestBody } }: ApiRoute): string =>
  [
    `curl${method === "GET" ? "" : ` -X ${method}`} "${location.origin}${path.replace(/\{(\w+)\}/g, (_, name: string) => `$${name.toUpperCase()}`)}"`,
    !security && '-H "Authorization: Bearer $VITAE_TOKEN"',
    requestBody && `--data-binary @${"application/json" in requestBody.content ? "body.json" : "log.csv"}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");

const mediaIn = (content: Content, name?: string) =>
  Object.entries(content).map(([note, { schema }]) => ({ name, note, schema }));

const RouteDetails = ({ route, api }: { route: ApiRoute; api: OpenApi }) => {
  const { security, parameters, requestBody, responses } = route.operation;
  return (
    <>
      {security && <p class="hint">{t(reference.noToken)}</p>}
      <h3>{t(reference.parameters)}</h3>
      <Parts
        api={api}
        parts={parameters.map((each) => ({ ...each, note: [each.in, each.description].filter(Boolean).join(": ") }))}
      />
      {requestBody && (
        <>
          <h3>{t(reference.body)}</h3>
          <Parts api={api} parts={mediaIn(requestBody.content)} />
        </>
      )}
      <h3>{t(reference.answers)}</h3>
      <Parts api={api} parts={Object.entries(responses).flatMap(([status, { content }]) => mediaIn(content, status))} />
      <h3>{t(reference.example)}</h3>
      <pre tabIndex={0}>{curlOf(route)}</pre>
    </>
  );
};

const Document = ({ api }: { api: OpenApi }) => {
  const [{ sought }, bind] = useForm({ sought: "" });
  const matches = (words: string): boolean => words.toLowerCase().includes(sought.trim().toLowerCase());
  const routes = Object.entries(api.paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
    )
    .filter(({ method, path, operation }) => matches(`${method} ${path} ${operation.summary}`));
  const schemas = Object.keys(api.components.schemas).filter(matches).sort();
  const none = (found: readonly unknown[]) => (found.length === 0 ? t(reference.nothing) : undefined);
  return (
    <>
      <p>
        {t(reference.intro)} <a href={DOCUMENT}>{t(reference.document)}</a> ({api.info.version})
      </p>
      <TextField label={t(reference.filter)} {...bind("sought")} />
      <Panel title={t(reference.routes)} hint={none(routes)}>
        <div class="routes">
          {routes.map((route) => (
            <Branch
              key={route.method + route.path}
              head={
                <span class="route" lang="en">
                  <span class={route.method === "GET" ? "tag" : "tag dire"}>{route.method}</span>
                  <code>{route.path}</code>
                  <span class="hint">{route.operation.summary}</span>
                </span>
              }
              inside={() => <RouteDetails route={route} api={api} />}
            />
          ))}
        </div>
      </Panel>
      <Panel title={t(reference.schemas)} hint={none(schemas)}>
        <Parts key={sought} api={api} parts={schemas.map((name) => ({ schema: { $ref: name } }))} />
      </Panel>
    </>
  );
};

/** The API's own OpenAPI document, made browsable. It needs no sign-in. */
export const Reference = () => (
  <Frame title={t(shell.apiDocs)}>
    <div class="stack">
      <h1>{t(shell.apiDocs)}</h1>
      <Loaded query={useQuery(["openapi"], () => json<OpenApi>(DOCUMENT))}>{(api) => <Document api={api} />}</Loaded>
    </div>
  </Frame>
);
