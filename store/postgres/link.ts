import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type pg from "pg";
import { StoreError } from "../log.ts";
import { type Host, reasonOf, sqlState } from "./hosts.ts";

/** Connections for reading, in each thread. A write never waits behind them. */
const READERS = 4;

const PAUSE_MS = { first: 25, longest: 500 };

/** A wrong login, database or right, or a value that the server will never take. */
const FINAL = /^(28|3D|42501|22|54)/;

/** The errors that come before a commit. Any other, and any silence, may hide one. */
const BEFORE_COMMIT = /^(2[235]|3F|42|53100|54|55P03)/;

export type Call<A> = (client: pg.Client) => Promise<A>;

/** A connection keeps the program alive only while it is in use. */
export const keepsAlive = ({ connection: { stream } }: pg.Client, keeps: boolean): void => {
  if (stream instanceof Socket) stream[keeps ? "ref" : "unref"]();
};

export const cut = (client: pg.Client): void => void client.connection.stream.destroy();

/** A commit whose wait for a synchronous standby is cancelled still succeeds, with only a warning. That is no answer. */
const confirmed = <A>(client: pg.Client, call: Call<A>): Promise<A> =>
  new Promise((resolve, reject) => {
    const doubt = ({ code, message }: { code?: string; message?: string }): void => {
      if (code === "01000") reject(new Error(message));
    };
    client.on("notice", doubt);
    call(client)
      .finally(() => client.off("notice", doubt))
      .then(resolve, reject);
  });

/**
 * The way to whichever host is the primary. Each call is one statement and leaves nothing in its session, so a
 * transaction pooler may stand between. A call that fails is made again, on a new connection.
 */
export class Link {
  readonly name: string;
  readonly #prepare: Call<void>;
  readonly #patienceMs: number;
  readonly #reading = pLimit(READERS);
  readonly #idle = new Set<pg.Client>();
  readonly #underWay = new Set<Promise<unknown>>();
  /** The one that last served comes first. */
  #hosts: readonly Host[];
  /** The latest failure, until a call succeeds. */
  #down: { readonly error: unknown } | undefined;
  #closed = false;

  /** `prepare` is run on each new connection, and rejects one that is not to the primary. */
  constructor(name: string, hosts: readonly Host[], prepare: Call<void>, patienceMs: number) {
    this.name = name;
    this.#hosts = hosts;
    this.#prepare = prepare;
    this.#patienceMs = patienceMs;
  }

  /** A connection of the caller's own. */
  async connect(): Promise<pg.Client> {
    const failures: [Host, unknown][] = [];
    for (const host of this.#hosts) {
      let client: pg.Client | undefined;
      try {
        await this.#prepare((client = await host.connect()));
        this.#hosts = [host, ...this.#hosts.filter((other) => other !== host)];
        return client;
      } catch (error) {
        if (client) cut(client);
        if (this.#hosts.length === 1 || error instanceof StoreError) throw error;
        failures.push([host, error]);
      }
    }
    throw new Error(failures.map(([{ address }, error]) => `${address}: ${reasonOf(error)}`).join("; "));
  }

  read<A>(call: Call<A>): Promise<A> {
    const deadline = performance.now() + this.#patienceMs;
    const before = this.#down;
    const inTurn = (): Promise<A> =>
      // While the server is down, a long queue must not wait for it once for each of its calls.
      this.#down && this.#down !== before && performance.now() > deadline
        ? Promise.reject(this.#failure(this.#down.error, false))
        : this.#persist(deadline, call, false);
    return this.#admit(() => this.#reading(inTurn));
  }

  /** The call must be safe to repeat. `again` tells it that an earlier try may have been committed. */
  write<A>(call: (client: pg.Client, again: boolean) => Promise<A>): Promise<A> {
    return this.#admit(() => this.#persist(performance.now() + this.#patienceMs, call, true));
  }

  /** Lets the calls under way finish. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#underWay);
    // A server that has gone silent would never answer the goodbye, so nothing waits for it.
    for (const client of this.#idle) void client.end();
    this.#idle.clear();
  }

  #admit<A>(start: () => Promise<A>): Promise<A> {
    if (this.#closed) return Promise.reject(this.#failure("the ledger is closed", false));
    const call = start().finally(() => this.#underWay.delete(call));
    this.#underWay.add(call);
    return call;
  }

  /** A try that meets silence uses up the patience, so there is always a second. */
  async #persist<A>(deadline: number, call: (client: pg.Client, again: boolean) => Promise<A>, writes: boolean) {
    for (let tries = 1, mayHaveLanded = false; ; tries++) {
      let client: pg.Client | undefined;
      try {
        client = this.#takeIdle() ?? (await this.#open());
        const result = await (writes ? confirmed(client, (on) => call(on, mayHaveLanded)) : call(client, false));
        keepsAlive(client, false);
        this.#idle.add(client);
        this.#down = undefined;
        return result;
      } catch (error) {
        // What befell one connection has most likely befallen the rest.
        for (const each of client ? [client, ...this.#idle] : []) this.#drop(each);
        mayHaveLanded ||= writes && client !== undefined && !BEFORE_COMMIT.test(sqlState(error));
        const isFinal = error instanceof StoreError || FINAL.test(sqlState(error));
        if (!isFinal) this.#down = { error };
        if (isFinal || (tries > 1 && performance.now() > deadline)) throw this.#failure(error, mayHaveLanded);
        await sleep(Math.min(PAUSE_MS.longest, PAUSE_MS.first * 2 ** (tries - 1)));
      }
    }
  }

  #takeIdle(): pg.Client | undefined {
    const [client] = this.#idle;
    if (!client) return undefined;
    this.#idle.delete(client);
    keepsAlive(client, true);
    return client;
  }

  async #open(): Promise<pg.Client> {
    const client = await this.connect();
    return client.on("error", () => this.#drop(client));
  }

  #drop(client: pg.Client): void {
    this.#idle.delete(client);
    cut(client);
  }

  #failure(cause: unknown, mayHaveLanded: boolean): StoreError {
    const failure = mayHaveLanded ? "outcome-unknown" : cause instanceof StoreError ? cause.failure : "unavailable";
    return new StoreError(failure, `${this.name}: ${reasonOf(cause)}`, { cause });
  }
}
