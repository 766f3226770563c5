export type Timer = ReturnType<typeof setTimeout>;

/**
 * The port to what Node and a browser each do in their own way, with the same result. A program has only one, so it is
 * chosen when the program is built: `#runtime`, in package.json, names the adapter for each platform.
 */
export interface Runtime {
  /** In hexadecimal, of the text in UTF-8. */
  readonly sha256: (text: string) => string;
  /** The same, for a text that comes in parts. */
  readonly startSha256: () => { add(text: string): void; hex(): string };
  /** Runs after the input and output that are waiting. */
  readonly nextTurn: (run: () => void) => void;
  /** Lets the program end while this timer is set. */
  readonly background: (timer: Timer) => Timer;
}
