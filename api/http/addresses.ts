import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

export interface Addresses {
  /** For a browser on this machine. */
  readonly url: string;
  /** For others: the one that was set, or else those on the local network. */
  readonly addresses: readonly string[];
  /** What a link that is handed on starts with. */
  readonly linkUrl: string;
}

const outward = () =>
  Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal }) => !internal);

/** This machine's, on the networks that it is on. */
export const networkAddresses = (): string[] =>
  outward().flatMap(({ family, address }) => (family === "IPv4" ? address : []));

export const isLoopback = (host: string): boolean => /^(localhost|(::ffff:)?127\.[\d.]+|\[?::1\]?)$/.test(host);

/** Where a server on this host and port is reached. `given` is the address that its owner has set, and `more` are other hosts that it listens on. */
export const addressesOf = (
  host: string,
  port: number,
  given: string | undefined,
  more: readonly string[] = [],
): Addresses => {
  const urlAt = (name: string): string => `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
  const everywhere = host === "0.0.0.0" || host === "::";
  const hosts = everywhere ? networkAddresses() : outward().flatMap(({ address }) => (address === host ? host : []));
  const url = urlAt(everywhere ? "127.0.0.1" : host);
  const addresses = given ? [given.replace(/\/+$/, "")] : [...hosts, ...more].map(urlAt);
  return { url, addresses, linkUrl: addresses[0] ?? url };
};
