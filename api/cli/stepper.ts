import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import { paint, print, write } from "./terminal.ts";

const BACK = ["b", "p", "left", "up", "backspace"];

/** Shows one step for each key press, forward or back, until the last one or `q`. */
export const stepThrough = async (steps: AsyncIterator<string[]>, prompt: string): Promise<void> => {
  const { stdin } = process;
  const seen: string[][] = [];
  const stepAt = async (at: number): Promise<string[] | undefined> => {
    const next = at < seen.length ? undefined : await steps.next();
    if (next && !next.done) seen.push(next.value);
    return seen[at];
  };
  emitKeypressEvents(stdin.setRawMode(true));
  const keys: AsyncIterator<(Key | undefined)[], undefined> = on(stdin, "keypress");
  try {
    for (let at = 0, step = await stepAt(at); step; step = await stepAt(at)) {
      await print(...step);
      await write(paint.dim(prompt));
      const key = (await keys.next()).value?.[1];
      await write("\r\x1b[K");
      if (!key || key.ctrl || key.name === "q" || key.name === "escape") return;
      at = BACK.includes(key.name ?? "") ? Math.max(0, at - 1) : at + 1;
    }
  } finally {
    await keys.return?.();
    stdin.setRawMode(false).pause();
  }
};
