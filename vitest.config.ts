import { existsSync, statfsSync } from "node:fs";
import { defineConfig } from "vitest/config";

/**
 * These start many programs, wait on real time or play long scripts, and `npm run test:slow` runs them. Only they are isolated
 * from each other, so a file that mocks a module belongs here too.
 */
const SLOW = [
  "test/{cli,manual,model}/**/*.test.ts",
  "test/analytics/sqlite-export.test.ts",
  "test/debug/{properties,retcon}.test.ts",
  "test/discord/connection.test.ts",
  "test/esdb/{adapter,bench,faults}.test.ts",
  "test/http/{clients,feed,service}.test.ts",
  "test/import/{cli,repeat}.test.ts",
  "test/ledger/{action-faults,actions,erasure,limits,lost-log,store-faults,threads,properties}.test.ts",
  "test/webhooks/webhooks.test.ts",
];

/** These have configurations of their own. */
const APART = ["test/browser/**", "test/faults/**", "test/postgres/**"];

/** A short test spends a third of its time on its ledger's files, unless they are here. In a container it can be too small. */
const MEMORY = "/dev/shm";
const shared = existsSync(MEMORY) && statfsSync(MEMORY);
const inMemory = shared && shared.bavail * shared.bsize > 2 ** 30 ? { TMPDIR: MEMORY } : {};

/** Node 20 spends more on optimising code than so short a run wins back. Later versions lack the flag. */
const optimiseLess = process.version.startsWith("v20.") ? ["--interrupt-budget=500000"] : [];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the ledger afresh for each file would take longer than most files' tests.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    // By default one core is left idle, which on two cores is half.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: [...APART, ...SLOW],
          env: { ...inMemory, VITAE_TEST_SHORTCUT: "1" },
          // Node's own modules run sooner than Vite's, in which each use of an import is a call.
          experimental: { viteModuleRunner: false, nodeLoader: false },
          execArgv: ["--import", "./test/support/typescript.js", ...optimiseLess],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW, isolate: true } },
    ],
  },
});
