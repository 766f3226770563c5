import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import { licences } from "./bundling/licences.ts";
import { bundledSqlite } from "./bundling/sqlite.ts";

/** Only the ES module builds of fp-ts and io-ts can be cut down to what is used. */
const esModules: Rolldown.Plugin = {
  name: "es-modules",
  resolveId: {
    order: "pre",
    filter: { id: /^(fp-ts\/lib\/|io-ts$)/ },
    handler(id, importer) {
      return this.resolve(id === "io-ts" ? "io-ts/es6/index.js" : id.replace("/lib/", "/es6/"), importer);
    },
  },
};

/** A package that was itself built with Rolldown has names that this build would give to something else. */
const ownNames: Rolldown.Plugin = {
  name: "own-names",
  transform: {
    filter: { id: /node_modules/, code: /\brequire_\w+ = require\(/ },
    handler: (code) => code.replace(/\brequire_(?=\w)/g, "required_"),
  },
};

/** A program that bundles the library again, as CommonJS, has no `import.meta`. */
const anyFormat: Rolldown.Plugin = {
  name: "any-format",
  renderChunk: (code) => code.replace("createRequire(import.meta.url)", "createRequire(import.meta.url ?? __filename)"),
};

/** fp-ts's declarations add to a module of its own, which a bundle does not have and none of our types needs. */
const plainTypes: Rolldown.Plugin = {
  name: "plain-types",
  transform: {
    order: "pre",
    filter: { id: /[\\/]fp-ts[\\/].*\.d\.ts$/ },
    handler: (code) => code.replace(/^declare module '\.\/HKT' \{[^]*?^\}/gm, ""),
  },
};

/** Node starts a CommonJS program sooner than an ES module. */
const commonJs: Rolldown.Plugin = {
  name: "commonjs",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

/**
 * Every package is bundled but those in `dependencies`, which is only better-sqlite3, since it is compiled. So an install fetches little and a call loads few
 * files. What a program does not use stays in a chunk that it never loads.
 */
const shared = {
  target: "node20",
  fixedExtension: false,
  shims: true,
  checks: { pluginTimings: false, preferBuiltinFeature: false },
  deps: {
    // Native helpers that pg, ws, Discord's client and Piscina ask for, and do without.
    neverBundle: ["pg-native", "bufferutil", "utf-8-validate", "zlib-sync", "@napi-rs/nice"],
    onlyBundle: false,
  },
} satisfies UserConfig;

/** Piscina starts a thread in the worker.js beside it, which then loads thread.js. */
const THREADS = { worker: "node_modules/piscina/dist/worker.js", thread: "api/thread.ts" };

/** Two files that stand alone, since whoever uses them bundles the worker apart from the page. */
const forBrowsers = {
  ...shared,
  platform: "browser",
  target: "es2023",
  shims: false,
  outDir: "dist/browser",
  dts: false,
} satisfies UserConfig;

export default defineConfig([
  { ...forBrowsers, entry: "browser/index.ts", plugins: [esModules] },
  {
    ...forBrowsers,
    entry: "browser/worker.ts",
    outputOptions: { codeSplitting: false },
    copy: "node_modules/@sqlite.org/sqlite-wasm/sqlite-wasm/jswasm/sqlite3.wasm",
    plugins: [esModules, bundledSqlite(), licences()],
  },
  {
    ...shared,
    entry: { index: "api/index.ts", domain: "domain/index.ts", browser: "browser/contract.ts", ...THREADS },
    outDir: "dist/lib",
    // Not the thread's types: they name pg and better-sqlite3, whose own types a user does not have.
    dts: { entry: ["api/index.ts", "domain/index.ts", "browser/contract.ts"] },
    plugins: [esModules, ownNames, anyFormat, plainTypes, licences()],
  },
  {
    ...shared,
    entry: { vitae: "api/cli/vitae.ts", ...THREADS },
    outDir: "dist/cli",
    format: "cjs",
    outExtensions: () => ({ js: ".js" }),
    dts: false,
    // Compiling the source is a fifth of a cold call, and shorter text compiles sooner. Functions keep their names for stack traces.
    minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
    plugins: [esModules, ownNames, licences(), commonJs],
  },
]);
