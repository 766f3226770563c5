import type { run } from "./import.ts";

/** Stands for an import in the list of heavy work, which every command-line call loads. */
export const runImport: typeof run = async (...args) => (await import("./import.ts")).run(...args);
