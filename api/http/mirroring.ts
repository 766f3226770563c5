import type { Logger } from "pino";
import type { Door } from "../../ledger/door.ts";

export interface MirrorTarget {
  readonly url: string;
  readonly npcs?: boolean;
}

/** The PostgreSQL mirror that a server keeps, and how it fares. Nothing that befalls it stops the server. */
export class Mirroring {
  isUp = false;
  /** How many entries it held when it was last level. */
  entries = 0;
  readonly #stopping = new AbortController();
  readonly #run: () => Promise<void>;
  #running: Promise<void> | undefined;

  constructor(ledger: Door, target: MirrorTarget, log: Logger) {
    const onLevel = (entries: number): void => {
      if (!this.isUp) log.info({ entries }, "The PostgreSQL mirror is level with the log.");
      [this.isUp, this.entries] = [true, entries];
    };
    const onFailure = ({ en }: { en: string }): void => {
      log.warn(en);
      this.isUp = false;
    };
    this.#run = () =>
      ledger
        .mirror({ ...target, signal: this.#stopping.signal, onLevel, onFailure })
        .catch((error: unknown) => onFailure({ en: `The PostgreSQL mirror has stopped: ${String(error)}` }));
  }

  start(): void {
    this.#running = this.#run();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#running;
  }
}
