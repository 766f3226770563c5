import type { Credentials, EndPoint } from "@eventstore/db-client";
import { readFileSync } from "node:fs";
import { StoreError } from "../log.ts";
import { LARGEST_ENTRY } from "../size.ts";

interface Tls {
  readonly ca: Buffer | undefined;
  readonly cert: Buffer | undefined;
  readonly key: Buffer | undefined;
}

export interface Settings {
  readonly nodes: readonly [EndPoint, ...EndPoint[]];
  readonly credentials: Credentials | undefined;
  readonly tls: Tls | null;
  readonly connectionName: string;
  readonly keepAliveInterval: number | undefined;
  readonly keepAliveTimeout: number | undefined;
  /** The server's own setting, which it does not tell. */
  readonly maxAppendSize: number;
}

const DEFAULT_PORT = 2113;

/** The client turns -1 into a timer that overflows to 1 ms, so "off" is passed on as the longest one that works. */
const OFF = -1;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The credentials run to the last `@`, so that no part of an unescaped password is ever taken for a host. */
const SHAPE =
  /^(?:esdb|kurrentdb|kurrent|kdb)(?:\+discover)?:\/\/(?:(?<login>.*)@)?(?<hosts>[^@/?]*)\/?(?:\?(?<query>[^@]*))?$/s;
const HOST = /^(?<address>[\w.-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?$/i;

const OPTIONS = [
  ...["tls", "tlsCAFile", "tlsVerifyCert", "userCertFile", "userKeyFile"],
  ...["connectionName", "keepAliveInterval", "keepAliveTimeout", "maxAppendSize"],
  // Accepted, so that a string made for another program works, but the ledger finds the leader and keeps time itself.
  ...["nodePreference", "maxDiscoverAttempts", "discoveryInterval", "gossipTimeout"],
  ...["defaultDeadline", "throwOnAppendFailure"],
];

type Options = ReadonlyMap<string, string>;

const wrong = (why: string): StoreError => new StoreError("unavailable", `the EventStoreDB URL ${why}`);

const unescaped = (text: string): string => {
  try {
    return decodeURIComponent(text);
  } catch {
    throw wrong("has a stray %; write it as %25");
  }
};

const toCredentials = (login: string): Credentials => {
  const colon = login.indexOf(":");
  if (colon < 1) throw wrong("must give its login as user:password@");
  return { username: unescaped(login.slice(0, colon)), password: unescaped(login.slice(colon + 1)) };
};

const toNode = (host: string): EndPoint => {
  const { address, port = DEFAULT_PORT } = HOST.exec(host.trim())?.groups ?? {};
  if (!address || Number(port) < 1 || Number(port) > 65_535) {
    throw wrong("must name each node as host or host:port, with a port from 1 to 65535");
  }
  return { address, port: Number(port) };
};

const toOption = (pair: string): [string, string] => {
  const [, key, value] = /^([\w-]+)=(.+)$/.exec(pair) ?? [];
  if (!key || !value) throw wrong("must give each option as name=value");
  const name = OPTIONS.find((option) => option.toLowerCase() === key.toLowerCase().replace(/[_-]/g, ""));
  if (!name) throw wrong(`has the unknown option ${key}`);
  return [name, unescaped(value)];
};

const isOff = (options: Options, name: string): boolean => {
  const value = options.get(name) ?? "true";
  if (value !== "true" && value !== "false") throw wrong(`must set ${name} to true or false`);
  return value === "false";
};

const milliseconds = (options: Options, name: string): number | undefined => {
  const value = options.get(name);
  if (value === undefined) return undefined;
  if (!/^(-1|\d{1,9})$/.test(value)) throw wrong(`must set ${name} to a number of milliseconds, or -1`);
  return Number(value);
};

const file = (options: Options, name: string): Buffer | undefined => {
  const path = options.get(name);
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch {
    throw wrong(`names a ${name} that cannot be read: ${JSON.stringify(path)}`);
  }
};

const toTls = (options: Options): Tls | null => {
  if (isOff(options, "tls")) return null;
  if (isOff(options, "tlsVerifyCert")) throw wrong("cannot turn off tlsVerifyCert; give the authority in tlsCAFile");
  if (options.has("userCertFile") !== options.has("userKeyFile")) {
    throw wrong("must give userCertFile and userKeyFile together");
  }
  return { ca: file(options, "tlsCAFile"), cert: file(options, "userCertFile"), key: file(options, "userKeyFile") };
};

/** The client's own parser is never given the string: its errors and warnings repeat it, password and all. */
export const parseConnectionString = (url: string): Settings => {
  const parts = SHAPE.exec(url.trim())?.groups;
  if (!parts)
    throw wrong("must look like esdb://[user:password@]host[:port][,host...][?tls=false], or start with kurrentdb://");
  const [first = "", ...others] = (parts.hosts ?? "").split(",");
  const nodes: Settings["nodes"] = [toNode(first), ...others.map(toNode)];
  const options = new Map(parts.query ? parts.query.split("&").map(toOption) : []);
  const connectionName = options.get("connectionName") ?? "vitae-ledger";
  // It travels as a header, and the client turns a header that gRPC refuses into an unhandled rejection.
  if (!/^[ -~]+$/.test(connectionName)) throw wrong("must give connectionName in printable ASCII");
  const [interval, timeout] = [milliseconds(options, "keepAliveInterval"), milliseconds(options, "keepAliveTimeout")];
  const maxAppendSize = options.get("maxAppendSize") ?? String(LARGEST_ENTRY);
  if (!/^[1-9]\d{0,9}$/.test(maxAppendSize)) throw wrong("must set maxAppendSize to a number of bytes");
  return {
    maxAppendSize: Number(maxAppendSize),
    nodes,
    credentials: parts.login === undefined ? undefined : toCredentials(parts.login),
    tls: toTls(options),
    connectionName,
    keepAliveInterval: interval === OFF || timeout === OFF ? LONGEST_TIMER_MS : interval,
    keepAliveTimeout: timeout === OFF ? LONGEST_TIMER_MS : timeout,
  };
};
