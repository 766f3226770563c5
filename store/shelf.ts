export type AppendText = (text: string) => Promise<void>;

/** The port to where automatic backups are kept: files of any size, by name. */
export interface Shelf {
  /** Where it is, or a file on it, for people. */
  pathOf(name?: string): string;
  list(): Promise<string[]>;
  read(name: string): AsyncIterable<Uint8Array>;
  /** The file appears, or is replaced, only once it is whole and durable. */
  write<A>(name: string, fill: (append: AppendText) => Promise<A>): Promise<A>;
  remove(name: string): Promise<void>;
}
