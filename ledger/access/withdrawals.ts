import * as E from "fp-ts/lib/Either.js";
import { type Head, NO_HEAD, type Typed } from "../../store/entry.ts";
import type { Documents } from "../../store/folder.ts";
import { sha256 } from "../../store/hash.ts";
import type { Loaded, Repository } from "../commands/repository.ts";
import { transact } from "../commands/transact.ts";
import { orHalt, type Refusable } from "../failure.ts";
import { OWNER } from "./caller.ts";

// A log that is put back to an earlier day gives back every right that was withdrawn since. So each withdrawal is also
// noted outside the log, and a right that turns up in force again is withdrawn again before anyone can use it.

/** The rights that one stream gives. Each giving has a name of its own, which is never used again. */
export interface Rights<State, Event> {
  readonly stream: string;
  readonly givenBy: (event: Event) => string | undefined;
  /** Each with the event that withdraws it. */
  readonly inForce: (state: State) => ReadonlyMap<string, Event>;
}

const NOTES = "withdrawn";

/** A stream of rights, which is never wider than it has been seen to be. */
export class RightsStream<State extends object, Event extends Typed> {
  readonly #repository: Repository<State, Event>;
  readonly #rights: Rights<State, Event>;
  readonly #documents: Documents;
  readonly #checked = new WeakSet<Loaded<State>>();
  readonly #notesRead = new Set<string>();
  readonly #withdrawn = new Set<string>();
  #given: { readonly head: Head; readonly names: readonly string[] } = { head: NO_HEAD, names: [] };

  constructor(repository: Repository<State, Event>, rights: Rights<State, Event>, documents: Documents) {
    this.#repository = repository;
    this.#rights = rights;
    this.#documents = documents;
  }

  /** The store is asked each time, so that a withdrawal holds at once on every server. */
  async state(): Promise<State> {
    const loaded = await this.#repository.loadShared(this.#rights.stream);
    if (this.#checked.has(loaded)) return loaded.state;
    await this.#readNotes();
    if (this.#revived(loaded.state).length > 0) {
      orHalt(await this.#transact(OWNER.name, "WithdrawAgain", (state) => E.right(this.#revived(state))));
      return this.state();
    }
    // A full disk must not lock everyone out. The note is tried again at the next call.
    await this.#note(loaded).then(
      () => this.#checked.add(loaded),
      () => undefined,
    );
    return loaded.state;
  }

  async record(actor: string, type: string, decide: (state: State) => Refusable<Event[]>) {
    await this.state();
    const recorded = await this.#transact(actor, type, decide);
    await this.state().catch(() => undefined);
    return recorded;
  }

  #transact(actor: string, type: string, decide: (state: State) => Refusable<Event[]>) {
    return transact(this.#repository, this.#rights.stream, actor, { type }, decide);
  }

  #revived(state: State): Event[] {
    return [...this.#rights.inForce(state)].flatMap(([name, ending]) => (this.#withdrawn.has(name) ? [ending] : []));
  }

  async #readNotes(): Promise<void> {
    for (const note of await this.#documents.list(NOTES)) {
      if (this.#notesRead.has(note) || !note.endsWith(".txt")) continue;
      for (const name of (await this.#documents.read(`${NOTES}/${note}`))?.split("\n") ?? []) this.#withdrawn.add(name);
      this.#notesRead.add(note);
    }
  }

  /** A note is named for what it holds and never changed, so several processes can write them at once. */
  async #note({ head, state }: Loaded<State>): Promise<void> {
    const { stream, givenBy, inForce } = this.#rights;
    const earlier = this.#given;
    const since = await this.#repository.between(stream, earlier.head, head);
    const entries = since ?? (await this.#repository.between(stream, NO_HEAD, head)) ?? [];
    const added = entries.flatMap(({ events }) => events.flatMap((event) => givenBy(event) ?? []));
    const names = since ? [...earlier.names, ...added] : added;
    this.#given = { head, names };
    const held = inForce(state);
    const text = names.filter((name) => !held.has(name) && !this.#withdrawn.has(name)).join("\n");
    if (text !== "") await this.#documents.write(`${NOTES}/${sha256(text).slice(0, 16)}.txt`, text);
  }
}
