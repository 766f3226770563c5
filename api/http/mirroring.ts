import type { Logger } from "pino";
import type { Door } from "../../ledger/door.ts";

export interface MirrorTarget {
  readonly url: string;
  readonly npcs?: boolean;
}

/** The PostgreSQL mirror that a server keeps, and how it fares. Nothing that befalls it stops the server. */
export class Mirroring {
  isUp = false;
  /** Another server of the same log keeps it just now. */
  isElsewhere = false;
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
    const onWait = (): void => {
      log.info("Another server keeps the PostgreSQL mirror. This one will take over if that stops.");
      [this.isUp, this.isElsewhere] = [false, true];
    };
    const keep = (signal: AbortSignal): Promise<void> => {
      this.isElsewhere = false;
      return ledger.mirror({ ...target, signal, onLevel, onFailure });
    };
    // Servers that write to different databases do not wait for each other. A login makes no difference.
    const job = `mirror ${target.url.replace(/^.*@|\?.*$/gs, "")}`;
    this.#run = () =>
      ledger
        .alone(job, keep, { signal: this.#stopping.signal, onWait })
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
