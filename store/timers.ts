import { runtime } from "#runtime";

export const { nextTurn, background } = runtime;

/** Lets other work run. A long job calls this between its steps. */
export const breathe = (): Promise<void> => new Promise((resolve) => nextTurn(resolve));
