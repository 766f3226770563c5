import { defineConfig } from "vitest/config";

/** Of the suites that run on every store, only the part on PostgreSQL. */
export default defineConfig({
  test: {
    include: [
      "test/postgres/log/*.test.ts",
      "test/store/contract.test.ts",
      "test/model/model.test.ts",
      "test/ledger/{actions,backup,close,command-ids,concurrency,feed,restore,subscriptions,threads,tokens}.test.ts",
    ],
    testNamePattern: "PostgreSQL",
    globalSetup: "test/postgres/log/setup.ts",
    testTimeout: 300_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    maxWorkers: 2,
  },
});
