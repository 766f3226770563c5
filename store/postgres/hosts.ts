import pg from "pg";
import { StoreError } from "../log.ts";
import { clientsFor, connectFirst } from "./connect.ts";

const BAD_URL =
  "the PostgreSQL address must look like postgres://user:password@host:5432/database, with / ? # % @ in a password " +
  "written as %2F %3F %23 %25 %40";

export interface Host {
  /** The host and its port, with no login. */
  readonly address: string;
  readonly database: string;
  readonly connect: () => Promise<pg.Client>;
}

export const reasonOf = (error: unknown): string =>
  error instanceof AggregateError ? reasonOf(error.errors[0]) : error instanceof Error ? error.message : String(error);

/** PostgreSQL's code for an error, or "" for one that the server did not send. */
export const sqlState = (error: unknown): string => (error instanceof pg.DatabaseError && error.code) || "";

const hostAt = (url: string, attemptMs: number): Host => {
  const config = {
    fallback_application_name: "vitae log",
    connectionTimeoutMillis: attemptMs,
    query_timeout: attemptMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
  };
  const [client] = clientsFor(url, config);
  return {
    address: `${client?.host}:${client?.port}`,
    database: client?.database ?? "",
    connect: async () => connectFirst(clientsFor(url, config)),
  };
};

/** The hosts of an address such as `postgres://user@one:5432,two:5432/database`. pg itself takes only one. */
export const hostsIn = (url: string, attemptMs: number): Host[] => {
  const [, before = "", hosts = "", after = ""] = /^([^/]*\/\/(?:[^/?#]*@)?)([^/?#]*)(.*)$/s.exec(url.trim()) ?? [];
  try {
    if (hosts.includes(",") && hosts.split(",").includes("")) throw new URIError();
    return hosts.split(",").map((host) => hostAt(before + host + after, attemptMs));
  } catch (error) {
    // Reading the address also reads the certificates that it names. Any other message might repeat the password.
    throw new StoreError("unavailable", error instanceof Error && "syscall" in error ? error.message : BAD_URL);
  }
};
