/**
 * Runs work for one key in the order asked, one at a time. Different keys run side by side. Every command passes
 * through one, and making a p-limit for each would cost six times as much.
 */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<unknown>>();

  take<A>(key: string, work: () => Promise<A>): Promise<A> {
    const result = this.#last.get(key)?.then(work) ?? work();
    const release = (): void => {
      if (this.#last.get(key) === done) this.#last.delete(key);
    };
    const done = result.then(release, release);
    this.#last.set(key, done);
    return result;
  }
}
