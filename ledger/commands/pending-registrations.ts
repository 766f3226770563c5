interface Queue {
  length: number;
  settled: Promise<unknown>;
}

export interface PendingRegistration {
  /** How many were under way when this one came. */
  readonly ahead: number;
  /** Resolves once all of those have left. */
  readonly turn: Promise<unknown>;
  readonly leave: () => void;
}

/** Registrations under way, by chronicle, which the views cannot count yet. */
export class PendingRegistrations {
  readonly #queues = new Map<string, Queue>();

  join(chronicle: string): PendingRegistration {
    const queue = this.#queues.get(chronicle) ?? { length: 0, settled: Promise.resolve() };
    this.#queues.set(chronicle, queue);
    const turn = queue.settled;
    let release: (after: Promise<unknown>) => void;
    queue.settled = new Promise((resolve) => (release = resolve));
    const leave = (): void => {
      release(turn);
      if (--queue.length === 0) this.#queues.delete(chronicle);
    };
    return { ahead: queue.length++, turn, leave };
  }
}
