import compression from "compression";
import cors from "cors";
import express, { type Express, type NextFunction, type Request, type RequestHandler, type Response } from "express";
import helmet from "helmet";
import { fileURLToPath } from "node:url";
import { anyObject } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { type Door, failureOf } from "../../ledger/door.ts";
import { http } from "../../wording/http.ts";
import { type Lang, langOf, LANGS } from "../../wording/text.ts";
import { isLoopback } from "./addresses.ts";
import { jsonBody } from "./body.ts";
import type { Host } from "./host.ts";
import { HttpError } from "./problem.ts";
import type { HttpRoute } from "./route.ts";
import { ROUTES } from "./routes/index.ts";
import { send, sendProblem } from "./send.ts";
import type { Service } from "./service.ts";
import { tokenOf } from "./sign-in.ts";
import { spooled } from "./upload.ts";

/** This module stands two folders deep both in the sources and in the build. */
const WEB_APP = fileURLToPath(new URL("../../dist/web/", import.meta.url));

const SELF = ["'self'"];
const pageHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: SELF,
      imgSrc: [...SELF, "data:"],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: SELF,
      frameAncestors: ["'none'"],
    },
  },
  // Tables play over plain HTTP on their own network, where browsers complain of these. TLS is a proxy's work.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

const langFor = (request: Request, asked: unknown, otherwise: Lang): Lang => {
  if (typeof asked === "string") return langOf(asked);
  if ((request.headers["accept-language"] ?? "*") === "*") return otherwise;
  return langOf(request.acceptsLanguages(...LANGS) || otherwise);
};

const hostOf = (service: Service, ledger: Door, request: Request, response: Response): Host => ({
  token: tokenOf(request) ?? "",
  header: (name) => request.get(name),
  upload: (limit, read) => spooled(request, limit, read),
  onClose: (listener) => (response.destroyed ? listener() : void response.on("close", listener)),
  signInAgain: () => service.signIn(request),
  feeds: service.feeds,
  addresses: service.addresses,
  noteCommand: (command, answer, seconds) => {
    response.locals.commandId = answer.id ?? (anyObject.is(command) && Name.is(command.id) ? command.id : undefined);
    if (seconds !== null) service.metrics.command(command, answer, seconds);
    if (!answer.ok && (answer.code === "unavailable" || answer.code === "outcome-unknown"))
      service.log.warn(answer.detail);
  },
  server: () => ({
    ledger,
    service,
    isLocal: () =>
      [request.socket.remoteAddress ?? "", request.hostname].every(isLoopback) &&
      !["forwarded", "x-forwarded-for"].some((name) => name in request.headers),
  }),
});

const handlerOf =
  (service: Service, route: HttpRoute): RequestHandler<Record<string, string>> =>
  async (request, response) => {
    response.locals.operation = route.operation;
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    const caller = route.open ? null : await service.signIn(request);
    response.locals.actor = caller?.name;
    const { lang: asked, ...query } = request.query;
    const lang = langFor(request, asked, service.ledger.lang);
    const { chronicle = "", character = "", token = "", id = "" } = request.params;
    const ledger = caller
      ? service.ledger.asClient(caller, lang, service.shares.admitting(tokenOf(request) ?? "", response))
      : service.ledger.asNobody(lang);
    const reply = await route.handle({
      ledger,
      host: hostOf(service, ledger, request, response),
      path: { chronicle, character, token, id },
      query,
      body: typeof route.takes === "object" ? await jsonBody(request) : undefined,
    });
    await send(response, reply);
  };

/** A line and a count for each request. Neither holds its URL, which may name a character. */
const recording =
  ({ log, metrics }: Service): RequestHandler =>
  ({ method }, response, next) => {
    const started = performance.now();
    response.on("close", () => {
      const [operation, status] = [String(response.locals.operation ?? "other"), response.statusCode];
      metrics.request(operation, status);
      const { code, actor, commandId }: Record<string, unknown> = response.locals;
      const ms = Math.round(performance.now() - started);
      log.info({ method, operation, status, code, actor, commandId, ms }, "request");
    });
    next();
  };

/** A feed is left as it is, since a compressor would hold its messages back. So is a short answer, such as a hit's. */
const compress = compression({
  threshold: "4kb",
  filter: (request, response) =>
    !String(response.getHeader("Content-Type")).startsWith("text/event-stream") &&
    compression.filter(request, response),
});

/** Express gives a client's mistake a status. */
const clientStatus = (error: unknown): number | undefined =>
  error instanceof Error && "status" in error && typeof error.status === "number" && error.status < 500
    ? error.status
    : undefined;

const httpErrorOf = ({ log }: Service, error: unknown): HttpError => {
  if (error instanceof HttpError) return error;
  const status = clientStatus(error);
  if (status && error instanceof Error) return new HttpError("invalid", http.badRequest(error.message), status);
  try {
    const { code, detail } = failureOf(error);
    if (code === "unavailable") log.warn(detail.en);
    return new HttpError(code, detail);
  } catch {
    log.error({ err: error }, "a request failed");
    return new HttpError("internal", http.internal);
  }
};

/** A request is signed in by a header and never by a cookie, so another site gains nothing that its own token does not give. */
const sharedWith = (origins: readonly string[]): RequestHandler =>
  cors({ origin: origins.includes("*") ? "*" : [...origins], exposedHeaders: "*", maxAge: 600 });

export interface AppOptions {
  /** Express's `trust proxy`: how many proxies stand in front, or their addresses. */
  readonly trustProxy?: number | string;
  /** The origins whose pages may call the API, or `*` for any. */
  readonly cors?: readonly string[];
}

export const appOf = (service: Service, { trustProxy, cors: origins = [] }: AppOptions): Express => {
  const app = express()
    .disable("x-powered-by")
    .set("trust proxy", trustProxy ?? false)
    .use(recording(service), compress);
  if (origins.length > 0) app.use(sharedWith(origins));

  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const routes = ROUTES.filter((route) => route.path === path);
    const allowed = routes.map(({ method }) => method.toUpperCase()).join(", ");
    const mounted = app.route(path.replace(/\{(\w+)\}/g, ":$1"));
    for (const route of routes) mounted[route.method](handlerOf(service, route));
    mounted.all((_request, response) => {
      response.setHeader("Allow", allowed);
      throw new HttpError("invalid", http.wrongMethod(allowed), 405);
    });
  }

  return app
    .get("/welcome/:id", ({ params: { id } }, response) => {
      const link = service.welcomes.get(id) ?? "/";
      service.welcomes.delete(id);
      response.setHeader("Cache-Control", "no-store").redirect(link);
    })
    .use(pageHeaders, express.static(WEB_APP))
    .use((request: Request) => {
      throw new HttpError("not-found", http.noRoute(request.path));
    })
    .use((error: unknown, request: Request, response: Response, _next: NextFunction) => {
      if (response.destroyed) return;
      const { code, detail, status } = httpErrorOf(service, error);
      // A download that fails half-way is cut off, so that it is not taken for a whole one.
      if (response.headersSent) response.destroy();
      else
        sendProblem(
          response,
          { code, detail: detail[langFor(request, request.query.lang, service.ledger.lang)] },
          status,
        );
    });
};
