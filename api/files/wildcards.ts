import { existsSync } from "node:fs";
import { isAbsolute, sep } from "node:path";

// Not a shared collator, whose making would cost every call of the command line 10 ms.
const inOrder = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

const filesMatching = async (pattern: string): Promise<string[]> => {
  if (!/[*?]/.test(pattern) || existsSync(pattern)) return [];
  const { escapePath, glob } = await import("tinyglobby");
  // Only * and ? are wild, as in cmd. Brackets are common in the names of downloads.
  const wild = pattern.replaceAll(sep, "/").replace(/[^*?]+/g, escapePath);
  const found = await glob(wild, {
    absolute: isAbsolute(pattern),
    expandDirectories: false,
    caseSensitiveMatch: sep === "/",
  });
  return found.sort(inOrder);
};

/** cmd and PowerShell leave wildcards to the program. A pattern that matches nothing stays, to be reported as missing. */
export const expandWildcards = async (patterns: readonly string[]): Promise<string[]> => {
  const matches = await Promise.all(patterns.map(filesMatching));
  return patterns.flatMap((pattern, at) => (matches[at]?.length ? matches[at] : pattern));
};
