import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { anyObject } from "../../domain/codec.ts";
import { COMMAND_TYPES } from "../../domain/commands.ts";
import type { Answer, Door } from "../../ledger/door.ts";
import type { Feeds } from "./feeds.ts";
import type { LossWatch } from "./loss-watch.ts";
import type { Mirroring } from "./mirroring.ts";

const KNOWN_TYPES = new Set<unknown>(COMMAND_TYPES);
const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

export interface Metrics {
  readonly contentType: string;
  readonly command: (input: unknown, answer: Answer, seconds: number) => void;
  readonly request: (operation: string, status: number) => void;
  readonly scrape: () => Promise<string>;
}

/** Every label comes from a fixed list, so none can hold a name or grow without bound. */
export const metricsOf = (ledger: Door, feeds: Feeds, losses: LossWatch, mirroring?: Mirroring): Metrics => {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  // Gauges named like counters, which promtool rejects. Each is only the sum of another that stays.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  const counter = (name: string, help: string, ...labelNames: string[]) =>
    new Counter({ name, help, labelNames, registers });
  const gauge = (name: string, help: string) => new Gauge({ name, help, registers });

  const commands = counter("vitae_commands_total", "Commands, by ok or the refusal's code.", "type", "outcome");
  const requests = counter("vitae_http_requests_total", "HTTP requests.", "operation", "status");
  const latency = new Histogram({
    name: "vitae_command_duration_seconds",
    help: "From a command's arrival to its durable answer.",
    buckets: SECONDS,
    registers,
  });
  const up = gauge("vitae_store_up", "Whether the log and the views could be read at this scrape.");
  const entries = gauge("vitae_projected_entries", "Entries in the views.");
  const lagEntries = gauge("vitae_projection_lag_entries", "Entries that the views lacked at this scrape.");
  const lagSeconds = gauge("vitae_projection_lag_seconds", "How long the views took to catch up at this scrape.");
  const lost = gauge("vitae_lost_entries", "Entries that the log has lost, until the owner has seen to it.");
  const openFeeds = gauge("vitae_open_feeds", "Feeds that are open.");
  const mirror = mirroring && {
    up: gauge("vitae_mirror_up", "Whether the last attempt to bring the PostgreSQL mirror level succeeded."),
    lag: gauge("vitae_mirror_lag_entries", "Entries that the mirror is not known to hold."),
  };

  return {
    contentType: registry.contentType,
    command: (input, answer, seconds) => {
      const type = anyObject.is(input) && KNOWN_TYPES.has(input.type) ? String(input.type) : "unknown";
      commands.inc({ type, outcome: answer.ok ? "ok" : answer.code });
      latency.observe(seconds);
    },
    request: (operation, status) => requests.inc({ operation, status }),
    scrape: async () => {
      const [before, done] = [ledger.projected(), lagSeconds.startTimer()];
      up.set(
        await ledger.ready().then(
          () => 1,
          () => 0,
        ),
      );
      done();
      lagEntries.set(Math.max(0, ledger.projected() - before));
      entries.set(ledger.projected());
      lost.set(
        (await losses.look()).flatMap(({ chronicles }) => chronicles).reduce((sum, each) => sum + each.entries, 0),
      );
      openFeeds.set(feeds.size);
      mirror?.up.set(Number(mirroring?.isUp));
      mirror?.lag.set(Math.max(0, ledger.projected() - (mirroring?.entries ?? 0)));
      if (mirroring?.isElsewhere) for (const each of [mirror?.up, mirror?.lag]) each?.remove();
      return registry.metrics();
    },
  };
};
