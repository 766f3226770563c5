/**
 * SQLite's package finds its WebAssembly by a name that no bundler can follow, and names workers that are not used
 * here. Its version is pinned, and the build fails if these lines are not as they were.
 */
const MENDS: Readonly<Record<string, readonly (readonly [string, string])[]>> = {
  "index.mjs": [["import './sqlite-wasm/jswasm/sqlite3-worker1-promiser.mjs';", ""]],
  "sqlite3.mjs": [
    ["new URL(path, import.meta.url)", "new URL('sqlite3.wasm', import.meta.url)"],
    ["new URL(options.proxyUri, import.meta.url)", "options.proxyUri"],
  ],
};

/** A plugin for Vite and for tsdown. */
export const bundledSqlite = () => ({
  name: "bundled-sqlite",
  enforce: "pre" as const,
  transform: {
    filter: { id: /sqlite-wasm[\\/](index|.*[\\/]sqlite3)\.mjs$/ },
    handler: (code: string, id: string): string =>
      (MENDS[id.replace(/.*[\\/]/, "")] ?? []).reduce((text, [old, mended]) => {
        if (!text.includes(old)) throw new Error(`${id} no longer holds ${old}`);
        return text.replace(old, mended);
      }, code),
  },
});
