import type { Answer, ArchiveFile, Door, DoorWith, Source } from "../../ledger/door.ts";
import type { Text } from "../../wording/text.ts";
import type { Addresses } from "./addresses.ts";
import type { Feeds } from "./feeds.ts";
import type { Service } from "./service.ts";

/** The operations that a ledger has wherever it runs. */
export type AnyDoor = DoorWith<{
  readonly exportSqlite: (chronicle: string) => Promise<{ bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array> }>;
}>;

/** A request's body, as an archive to restore or as a `source` to import. */
export interface Upload extends ArchiveFile {
  readonly source: Source;
}

export interface UploadLimit {
  /** What to call the file. */
  readonly name: string;
  readonly mostBytes: number;
  readonly tooLarge: Text;
}

/** What a route may ask of whoever took its request: a server, or the worker of the standalone app. */
export interface Host {
  /** The caller's, or empty. */
  readonly token: string;
  /** Of the request, by its name in lower case. */
  readonly header: (name: string) => string | undefined;
  /** The file lasts until `read` ends. */
  readonly upload: <A>(limit: UploadLimit, read: (file: Upload) => Promise<A>) => Promise<A>;
  /** Runs once the answer is out, or its reader has gone. */
  readonly onClose: (listener: () => void) => void;
  /** Rejects if the caller's token has been revoked since the request came. */
  readonly signInAgain: () => Promise<unknown>;
  readonly feeds: Feeds;
  readonly addresses: () => Addresses;
  /** For a server's log and metrics. `seconds` is null for a dry run. */
  readonly noteCommand: (command: unknown, answer: Answer, seconds: number | null) => void;
  /** What only a server has. Anywhere else, this refuses the request. */
  readonly server: () => {
    readonly ledger: Door;
    readonly service: Service;
    /** Whether the request comes from a browser on the server's own machine, through no proxy. */
    readonly isLocal: () => boolean;
  };
}
