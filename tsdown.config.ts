import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Rolldown } from "tsdown";

const shared = { target: "node20", fixedExtension: false } as const;

/**
 * What every call of the command line needs: loading these file by file would take longer than the call's own work.
 * Also p-limit, an ES module whose default export a CommonJS bundle would miss.
 */
const INLINED =
  /^(commander|env-paths|eventemitter3|fastest-levenshtein|fp-ts|get-east-asian-width|io-ts|is-network-error|lru-cache|p-limit|p-retry|safe-stable-stringify|yocto-queue)\b/;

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

/** The licences of the inlined packages go with them. */
const licences: Rolldown.Plugin = {
  name: "licences",
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap((id) => /^(?!\0).*node_modules[\\/][^\\/]+/.exec(id) ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const file =
        readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? this.error(`${folder} has no licence`);
      return `${folder.replace(/.*[\\/]/, "")}\n\n${readFileSync(join(folder, file), "utf8")}`;
    });
    this.emitFile({ type: "asset", fileName: "LICENSES.txt", source: texts.join("\n\n") });
  },
};

/** Node starts a CommonJS program sooner than an ES module. */
const commonJs: Rolldown.Plugin = {
  name: "commonjs",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

export default defineConfig([
  {
    ...shared,
    entry: { index: "api/index.ts", domain: "domain/index.ts", thread: "api/thread.ts" },
    outDir: "dist/lib",
    // Not the thread's types: they name pg and better-sqlite3, whose own types a user does not have.
    dts: { entry: ["api/index.ts", "domain/index.ts"] },
  },
  {
    ...shared,
    entry: { vitae: "api/cli/vitae.ts", thread: "api/thread.ts" },
    outDir: "dist/cli",
    format: "cjs",
    outExtensions: () => ({ js: ".js" }),
    dts: false,
    // Compiling the source is a fifth of a cold call, and shorter text compiles sooner. Functions keep their names for stack traces.
    minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
    deps: { alwaysBundle: [INLINED], onlyBundle: false },
    plugins: [esModules, licences, commonJs],
  },
]);
