import type { Express } from "express";
import { once } from "node:events";
import { createServer, IncomingMessage, type Server as HttpServer, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { Door } from "../../ledger/door.ts";
import { type Addresses, addressesOf } from "./addresses.ts";
import { appOf, type AppOptions } from "./app.ts";
import { FEED_LIMITS, type FeedLimits, Feeds } from "./feeds.ts";
import { watchLosses } from "./loss-watch.ts";
import { metricsOf } from "./metrics.ts";
import { type MirrorTarget, Mirroring } from "./mirroring.ts";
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
  readonly mirror?: MirrorTarget;
  readonly feedLimits?: Partial<FeedLimits>;
  readonly readLimits?: Partial<ReadLimits>;
}

export interface Server extends Addresses {
  /** Takes no more requests, ends the feeds, and lets the rest finish. The ledger stays open. */
  readonly close: () => Promise<void>;
}

/** Express gives each request and response a new prototype, which slows all that touches them. These are born with it. */
const serverFor = (app: Express): HttpServer => {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  Object.setPrototypeOf(Request.prototype, app.request);
  Object.setPrototypeOf(Response.prototype, app.response);
  Object.assign(app, { request: Request.prototype, response: Response.prototype });
  return createServer({ IncomingMessage: Request, ServerResponse: Response }, app);
};

export const serve = async (ledger: Door, options: ServerOptions): Promise<Server> => {
  const { log } = options;
  const feeds = new Feeds({ ...FEED_LIMITS, ...options.feedLimits });
  const shares = new Shares({ ...READ_LIMITS, ...options.readLimits });
  const signIn = signingIn(ledger.authenticator(options.ownerToken), options.ownerToken);
  const addresses = (): Addresses => {
    const bound = server.address();
    const { address, port } =
      bound === null || typeof bound === "string" ? { address: options.host, port: options.port } : bound;
    return addressesOf(address, port, options.url);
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
  };
  const server: HttpServer = serverFor(appOf(service, options));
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
    const closed = new Promise((resolve) => server.close(resolve));
    feeds.endAll();
    stopping.abort();
    losses.stop();
    // A connection that is kept alive turns idle only once its answer is out.
    const sweep = setInterval(() => server.closeIdleConnections(), 20);
    const cut = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await Promise.all([closed, delivering, mirroring?.stop()]);
    clearInterval(sweep);
    clearTimeout(cut);
  };
  return { ...addresses(), close };
};
