/** Counts the calls under way on one ledger, so that closing it cuts none of them short. */
export class UnderWay {
  #count = 0;
  #drained: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  /** Once true, no more work may be run. */
  get draining(): boolean {
    return this.#drained !== undefined;
  }

  async run<A>(work: () => Promise<A>): Promise<A> {
    this.#count++;
    try {
      return await work();
    } finally {
      if (--this.#count === 0) this.#onIdle?.();
    }
  }

  /** Resolves when the last call has ended, however it ended. */
  drain(): Promise<void> {
    return (this.#drained ??= new Promise((resolve) => {
      if (this.#count === 0) resolve();
      else this.#onIdle = resolve;
    }));
  }
}
