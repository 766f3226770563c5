import type { Express } from "express";
import { once } from "node:events";
import { createServer, IncomingMessage, type Server as HttpServer, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { Door } from "../../ledger/door.ts";
import { type Addresses, addressesOf, isLoopback } from "./addresses.ts";
import { appOf, type AppOptions } from "./app.ts";
import { FEED_LIMITS, type FeedLimits, Feeds } from "./feeds.ts";
import { watchLosses } from "./loss-watch.ts";
import { metricsOf } from "./metrics.ts";
import { type MirrorTarget, Mirroring } from "./mirroring.ts";
import { Phones } from "./phones.ts";
import { READ_LIMITS, type ReadLimits, Shares } from "./shares.ts";
import { signingIn } from "./sign-in.ts";

/** How long requests under way may take to finish at shutdown. */
const GRACE_MS = 8000;

interface ServerOptions extends AppOptions {
  readonly host: string;
  readonly port: number;
  readonly log: Logger;
  /** Where others reach it, if that is not an address of this machine. */
  readonly url?: string;
  /** Stands in place of the stored owner's token. */
  readonly ownerToken?: string;
  readonly ownerCommand?: string;
  readonly mirror?: MirrorTarget;
  readonly feedLimits?: Partial<FeedLimits>;
  readonly readLimits?: Partial<ReadLimits>;
}

export interface Server extends Addresses {
  /** An address that signs a browser in once. Unlike a link, it is worth nothing to whoever reads it later in a list of processes. */
  readonly welcome: (token: string) => string;
  /** Takes no more requests, ends the feeds, and lets the rest finish. The ledger stays open. */
  readonly close: () => Promise<void>;
}

/** Express gives each request and response a new prototype, which slows all that touches them. These are born with it. */
const serversFor = (app: Express): (() => HttpServer) => {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  Object.setPrototypeOf(Request.prototype, app.request);
  Object.setPrototypeOf(Response.prototype, app.response);
  Object.assign(app, { request: Request.prototype, response: Response.prototype });
  return () => createServer({ IncomingMessage: Request, ServerResponse: Response }, app);
};

export const serve = async (ledger: Door, options: ServerOptions): Promise<Server> => {
  const { log } = options;
  const feeds = new Feeds({ ...FEED_LIMITS, ...options.feedLimits });
  const shares = new Shares({ ...READ_LIMITS, ...options.readLimits });
  const signIn = signingIn(ledger.authenticator(options.ownerToken), options.ownerToken);
  const phones = new Phones(() => newServer());
  const bound = (): { address: string; port: number } => {
    const at = server.address();
    return at === null || typeof at === "string" ? { address: options.host, port: options.port } : at;
  };
  const addresses = (): Addresses => addressesOf(bound().address, bound().port, options.url, phones.hosts);
  const letPhonesIn = async (on: boolean): Promise<void> => {
    if (on) await phones.letIn(bound().port);
    else phones.shutOut();
    // The command line makes its links from this, or else for the usual address.
    await ledger.noteAddress(addresses().linkUrl).catch(() => undefined);
  };
  const losses = watchLosses(ledger, log);
  const mirroring = options.mirror && new Mirroring(ledger, options.mirror, log);
  const service = {
    ledger,
    log,
    feeds,
    shares,
    signIn,
    metrics: metricsOf(ledger, feeds, losses, mirroring),
    addresses,
    letPhonesIn: isLoopback(options.host) && !options.url && !options.trustProxy ? letPhonesIn : undefined,
    ownerCommand: options.ownerCommand,
    welcomes: new Map<string, string>(),
  };
  const newServer: () => HttpServer = serversFor(appOf(service, options));
  const server: HttpServer = newServer();
  await once(server.listen(options.port, options.host), "listening");

  ledger.follow((error) => log.warn(`The views are behind the log: ${String(error)}`));
  mirroring?.start();
  const stopping = new AbortController();
  const delivering = ledger
    .deliverWebhooks({
      signal: stopping.signal,
      onFailure: (webhook, error) => log.warn({ webhook }, `A webhook failed: ${error}`),
    })
    .catch((error: unknown) => log.error({ err: error }, "webhooks are not being delivered"));
  log.info({ url: addresses().url }, "listening");

  const close = async (): Promise<void> => {
    const servers = [server, ...phones.servers];
    const closed = Promise.all(servers.map((each) => new Promise((resolve) => each.close(resolve))));
    feeds.endAll();
    stopping.abort();
    losses.stop();
    // A connection that is kept alive turns idle only once its answer is out.
    const sweep = setInterval(() => servers.forEach((each) => each.closeIdleConnections()), 20);
    const cut = setTimeout(() => servers.forEach((each) => each.closeAllConnections()), GRACE_MS);
    await Promise.all([closed, delivering, mirroring?.stop()]);
    clearInterval(sweep);
    clearTimeout(cut);
  };
  const welcome = (token: string): string => {
    const id = crypto.randomUUID();
    service.welcomes.set(id, `/#token=${token}`);
    return `${addresses().url}/welcome/${id}`;
  };
  return { ...addresses(), welcome, close };
};
