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

/** Where a server on this host and port is reached. `given` is the address that its owner has set. */
export const addressesOf = (host: string, port: number, given: string | undefined): Addresses => {
  const urlAt = (name: string): string => `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
  const everywhere = host === "0.0.0.0" || host === "::";
  const outward = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family, address }) => !internal && (everywhere ? family === "IPv4" : address === host));
  const url = urlAt(everywhere ? "127.0.0.1" : host);
  const addresses = given ? [given.replace(/\/+$/, "")] : outward.map(({ address }) => urlAt(address));
  return { url, addresses, linkUrl: addresses[0] ?? url };
};
