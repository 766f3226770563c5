import { once } from "node:events";
import type { Server } from "node:http";
import { http } from "../../wording/http.ts";
import { networkAddresses } from "./addresses.ts";
import { HttpError } from "./problem.ts";

/** Opens a server that listens on this machine alone to the local network, and shuts it again, with no restart. */
export class Phones {
  readonly #another: () => Server;
  readonly #listeners = new Map<string, Server>();

  /** `another` gives a server that answers as the first does. */
  constructor(another: () => Server) {
    this.#another = another;
  }

  get servers(): Server[] {
    return [...this.#listeners.values()];
  }

  get hosts(): string[] {
    return [...this.#listeners].flatMap(([host, { listening }]) => (listening ? host : []));
  }

  /** Listens on the addresses that the machine has now, so asking again follows it to another network. */
  async letIn(port: number): Promise<void> {
    const hosts = networkAddresses();
    this.#shut((host) => !hosts.includes(host));
    const causes = await Promise.all(hosts.map((host) => this.#listen(host, port)));
    if (this.hosts.length === 0) throw new HttpError("unavailable", http.noNetwork(causes.join(" ").trim()));
  }

  shutOut(): void {
    this.#shut(() => true);
  }

  /** Gives why it could not, or nothing. */
  async #listen(host: string, port: number): Promise<string> {
    if (this.#listeners.has(host)) return "";
    const server = this.#another();
    this.#listeners.set(host, server);
    try {
      await once(server.listen(port, host), "listening");
      return "";
    } catch (error) {
      this.#listeners.delete(host);
      return error instanceof Error ? error.message : String(error);
    }
  }

  #shut(isUnwanted: (host: string) => boolean): void {
    for (const [host, server] of this.#listeners) {
      if (!isUnwanted(host)) continue;
      server.close().closeAllConnections();
      this.#listeners.delete(host);
    }
  }
}
