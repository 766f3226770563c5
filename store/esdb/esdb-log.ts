import {
  type AppendToStreamOptions,
  NO_STREAM,
  StreamDeletedError,
  StreamNotFoundError,
  WrongExpectedVersionError,
} from "@eventstore/db-client";
import { type Append, type AppendResult, type Batch, type EventLog, type StoredEvent, StoreError } from "../log.ts";
import { PREFIX } from "../streams.ts";
import { allOf } from "./all.ts";
import { callsOn } from "./calls.ts";
import { collect } from "./collect.ts";
import { parseConnectionString } from "./connection-string.ts";
import { toProposed, toStored } from "./events.ts";
import { nameOf } from "./link.ts";
import { routeTo } from "./route.ts";
import { keepWatch } from "./watch.ts";

interface EsdbOptions {
  /** Put before each stream's name, so that several logs can share a server. */
  readonly namespace?: string | undefined;
  /** How long a node may stay silent. The default is just above the server's own write timeouts. */
  readonly attemptMs?: number;
  /** For how long a failing call is tried again. */
  readonly patienceMs?: number;
}

const deleted = (stream: string): StoreError =>
  new StoreError("unreadable", `the stream ${stream} was deleted in EventStoreDB; restore a backup into an empty log`);

const logAt = (url: string, { namespace = "", attemptMs = 2500, patienceMs = 4000 }: EsdbOptions): EventLog => {
  const settings = parseConnectionString(url);
  const route = routeTo(settings, attemptMs);
  const address = settings.nodes.map(nameOf).join(",");
  const calls = callsOn(route, address, patienceMs);
  const watches = new Set<AbortController>();

  /** The server knows a repeat by its event ids and its expectation, so every attempt sends the very same. */
  const appendBatch = async (batch: Batch): Promise<AppendResult> => {
    const [{ stream, revision }] = batch;
    const events = batch.map(toProposed);
    const options: AppendToStreamOptions = {
      expectedRevision: revision === 0 ? NO_STREAM : BigInt(revision - 1),
      requiresLeader: true,
      deadline: attemptMs,
    };
    return calls.write(async (client) => {
      try {
        const { nextExpectedRevision } = await client.appendToStream(namespace + stream, events, options);
        // A soft-deleted stream passes for a new one, but goes on with its old numbering.
        if (Number(nextExpectedRevision) !== revision + batch.length - 1) throw deleted(stream);
        return "appended";
      } catch (error) {
        if (error instanceof WrongExpectedVersionError) return "conflict";
        throw error instanceof StreamDeletedError ? deleted(stream) : error;
      }
    });
  };

  const readStream = (stream: string, fromRevision: number, limit: number): Promise<StoredEvent[]> =>
    calls.read(async (client) => {
      try {
        const options = { fromRevision: BigInt(fromRevision), maxCount: limit, requiresLeader: true };
        const recorded = await collect(client.readStream(namespace + stream, options), attemptMs, (event) => event);
        return recorded.map((event) => toStored(event, stream));
      } catch (error) {
        if (error instanceof StreamNotFoundError) return [];
        throw error instanceof StreamDeletedError ? deleted(stream) : error;
      }
    });

  const append = async (appends: readonly Append[]): Promise<AppendResult> => {
    const written = new Map<string, string | undefined>();
    try {
      for (const { batch, follows } of appends) {
        const [{ stream, revision }] = batch;
        // The server compares only revisions, so the hash is read first.
        const last = follows && (written.get(stream) ?? (await readStream(stream, revision - 1, 1))[0]?.hash);
        if (last !== follows || (await appendBatch(batch)) === "conflict") return "conflict";
        written.set(stream, batch.at(-1)?.hash);
      }
      return "appended";
    } catch (error) {
      // `unavailable` promises that nothing was written, and the earlier batches were.
      const partway = written.size > 0 && error instanceof StoreError && error.failure === "unavailable";
      throw partway ? new StoreError("outcome-unknown", error.message) : error;
    }
  };

  return {
    name: `EventStoreDB at ${address}${namespace && ` (${namespace})`}`,
    atomic: false,
    largestBatch: settings.maxAppendSize,
    append,
    readStream,
    ...allOf(calls, namespace, attemptMs),
    watch: (wake) => {
      const watch = new AbortController();
      watches.add(watch);
      void keepWatch(route, { prefix: namespace + PREFIX, wake, stopped: watch.signal, attemptMs });
      return () => {
        watches.delete(watch);
        watch.abort();
      };
    },
    close: async () => {
      for (const watch of watches) watch.abort();
      await calls.close();
      await route.close();
    },
  };
};

/** Checks the URL and connects on first use, so that a ledger can start while the store is down. */
export const openEsdbLog = (url: string, options: EsdbOptions = {}): Promise<EventLog> =>
  new Promise((resolve) => resolve(logAt(url, options)));
