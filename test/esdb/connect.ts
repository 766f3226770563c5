import { EventStoreDBClient } from "@eventstore/db-client";
import { onTestFinished } from "vitest";
import { openEsdbLog } from "../../store/esdb/esdb-log.ts";

/** Short enough for a silence to pass quickly, and patient enough to outlast a busy machine. */
export const QUICK = { attemptMs: 400, patienceMs: 20_000 };

/** For a test that waits for the adapter to give up. */
export const IMPATIENT = { attemptMs: 1000, patienceMs: 300 };

export const openLog = async (url, options = QUICK) => {
  const log = await openEsdbLog(url, options);
  onTestFinished(() => log.close());
  return log;
};

/** The vendor's client as another program would use it. Credentials on a call select the plain append. */
export const openClient = (url) => {
  const client = EventStoreDBClient.connectionString(url);
  onTestFinished(() => client.dispose());
  const credentials = { username: "", password: "" };
  const append = (stream, events, expectedRevision = "any", options = {}) =>
    client.appendToStream(stream, events, { expectedRevision, credentials, ...options });
  return { client, append };
};

export const texts = (events) => events.map((event) => JSON.parse(event.data).text);

/** What the double holds in the ledger's streams, seen without the adapter. */
export const held = ({ database }) => database.records.filter(({ stream }) => stream.startsWith("vitae/"));
