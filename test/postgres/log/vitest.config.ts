import { defineConfig } from "vitest/config";

const MORE = process.env.VITAE_FAULTS === "long" ? ",actions,command-ids,concurrency,feed,threads,tokens" : "";

/** Of the suites that run on every store, only the part on PostgreSQL. */
export default defineConfig({
  test: {
    include: [
      "test/postgres/log/*.test.ts",
      "test/store/contract.test.ts",
      "test/model/model.test.ts",
      `test/ledger/{backup,close,erasure,restore,subscriptions${MORE}}.test.ts`,
    ],
    testNamePattern: "PostgreSQL",
    globalSetup: `${import.meta.dirname}/setup.ts`,
    testTimeout: 300_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    isolate: false,
    maxWorkers: 2,
  },
});
