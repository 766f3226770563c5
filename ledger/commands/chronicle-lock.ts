interface Waiting {
  readonly alone: boolean;
  readonly start: () => void;
}

interface Holders {
  count: number;
  alone: boolean;
  readonly waiting: Waiting[];
}

/**
 * Admits one process's commands to a chronicle in the order in which they came: ordinary ones side by side, and any
 * other alone. Revisions keep the log right without it. It spares a large action from losing every race to small ones.
 */
export class ChronicleLock {
  readonly #held = new Map<string, Holders>();

  async take<A>(chronicle: string, alone: boolean, work: () => Promise<A>): Promise<A> {
    const holders = this.#held.get(chronicle) ?? { count: 0, alone, waiting: [] };
    if (holders.count === 0) this.#held.set(chronicle, holders);
    if (holders.count === 0 || (!alone && !holders.alone && holders.waiting.length === 0)) holders.count++;
    else await new Promise<void>((start) => holders.waiting.push({ alone, start }));
    try {
      return await work();
    } finally {
      if (--holders.count === 0) this.#admitNext(chronicle, holders);
    }
  }

  #admitNext(chronicle: string, holders: Holders): void {
    const { waiting } = holders;
    if (waiting.length === 0) return void this.#held.delete(chronicle);
    const nextAlone = waiting.findIndex(({ alone }) => alone);
    const admitted = waiting.splice(0, nextAlone < 0 ? waiting.length : Math.max(1, nextAlone));
    holders.count = admitted.length;
    holders.alone = nextAlone === 0;
    for (const { start } of admitted) start();
  }
}
