import { once } from "node:events";
import type { OnProgress } from "../../ledger/door.ts";
import { cli } from "../../wording/cli.ts";
import type { Lang } from "../../wording/text.ts";
import { suggested } from "./suggest.ts";

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** What a terminal would obey instead of print, or that would reorder the line. */
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text, on one line and inert. */
export const plain = (words: string): string => words.replace(/[\t\r\n]+/g, " ").replace(ACTIVE, escaped);

/** The same for a document, which keeps its lines. */
export const plainLines = (document: string): string => document.split(/\r?\n/).map(plain).join("\n");

/** One line of JSON. JSON.stringify alone lets some control characters through. */
export const jsonLine = (value: unknown): string => JSON.stringify(value).replace(ACTIVE, escaped);

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb");

const style = (on: number, off: number) => (words: string) =>
  coloured && words ? `\x1b[${on}m${words}\x1b[${off}m` : words;

export const paint = {
  bold: style(1, 22),
  dim: style(2, 22),
  struck: style(9, 29),
  red: style(31, 39),
  yellow: style(33, 39),
};

/** Waits for a slow reader, so that a long answer is never held in memory. */
export const write = async (chunk: string): Promise<void> => {
  if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
};

export const print = (...lines: string[]): Promise<void> => write(lines.map((line) => `${line}\n`).join(""));

export const complain = (message: string): void => void process.stderr.write(`${plain(suggested(message))}\n`);

/** Reports long work on standard error: in place on a terminal, and a line every two seconds in a log. */
export const withProgress = async <A>(lang: Lang, work: (onProgress: OnProgress) => Promise<A>): Promise<A> => {
  const { stderr } = process;
  const [pause, clear, end] = stderr.isTTY ? [200, "\r\x1b[K", ""] : [2000, "", "\n"];
  let due = Date.now() + pause;
  try {
    return await work(({ step, done }) => {
      if (Date.now() < due) return;
      due = Date.now() + pause;
      stderr.write(clear + cli.progress(step, done)[lang] + end);
    });
  } finally {
    stderr.write(clear);
  }
};
