import type { Db } from "./sql.ts";

export interface Lock {
  /** Only on a lock that is held across a network. Once it is aborted, another may take the lock, so the job must stop. */
  readonly lost?: AbortSignal;
  close(): unknown;
}

/** The port to small texts that are no part of the log, under names such as `webhooks/1f.json`. */
export interface Documents {
  /** The names directly under a folder's, without it. */
  list(folder: string): Promise<string[]>;
  read(name: string): Promise<string | null>;
  /** Whole or not at all, and durable once it resolves. */
  write(name: string, text: string): Promise<void>;
  remove(name: string): Promise<void>;
  /** Null while another holds it. It is freed when it is closed, or when its holder dies. */
  lock(name: string): Promise<Lock | null>;
}

/** The port to where one ledger keeps its databases, under names such as `views.db`. */
export interface Folder {
  /** Where it is, or something in it, for people. */
  pathOf(name?: string): string;
  /** The documents that speak of these databases, and are lost with them. */
  readonly documents: Documents;
  list(): string[];
  /** Changes when another database is put in this one's place. Undefined if none is stored under the name. */
  identify(name: string): unknown;
  /**
   * Makes the database if need be. SQLite waits up to `waitMs` for another connection, with the event loop stopped.
   * An adapter that can have only one connection to a stored database may share it, until the last `close`.
   */
  open(name: string, waitMs: number): Db;
  /** The database as it is now, to be read at leisure while others write. */
  snapshot(name: string): Db;
  /** Keeps a copy of an open database, unless there is one of that name. It appears only whole, and synced. */
  keep(db: Db, name: string): void;
  /** Empties a database, however damaged. */
  discard(name: string): void;
  /** Another folder, whose databases each last until they are closed. */
  scratch(): Folder;
}

/** The path of a folder that lasts no longer than its ledger. No other thread can open it. */
export const IN_MEMORY = ":memory:";

const documentsInMemory = (): Documents => {
  const texts = new Map<string, string>();
  const locks = new Set<string>();
  return {
    list: (folder) =>
      Promise.resolve(
        [...texts.keys()].flatMap((name) => (name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : [])),
      ),
    read: (name) => Promise.resolve(texts.get(name) ?? null),
    write: (name, text) => Promise.resolve(void texts.set(name, text)),
    remove: (name) => Promise.resolve(void texts.delete(name)),
    lock: (name) => Promise.resolve(locks.has(name) ? null : (locks.add(name), { close: () => locks.delete(name) })),
  };
};

/** A folder that stores nothing. `create` gives an empty database, and a way to copy it. */
export const temporaryFolder = (create: () => { db: Db; copy: () => Db }): Folder => {
  const opened = new Map<string, ReturnType<typeof create>>();
  return {
    pathOf: () => IN_MEMORY,
    documents: documentsInMemory(),
    list: () => [],
    identify: () => undefined,
    open: (name) => {
      const created = create();
      opened.set(name, created);
      return created.db;
    },
    snapshot: (name) => (opened.get(name) ?? create()).copy(),
    keep: () => undefined,
    discard: (name) => void opened.delete(name),
    scratch: () => temporaryFolder(create),
  };
};
