import { signal } from "@preact/signals";

interface Standalone {
  /** Takes the place of the network. */
  readonly fetch: (path: string, init: RequestInit) => Promise<Response>;
  /** Whether all is lost when the page is closed. */
  readonly inMemory: boolean;
}

/** The ledger inside this browser. Null in the app that a server gives. */
export const standalone = signal<Standalone | null>(null);
