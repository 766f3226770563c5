import { defineConfig } from "vitest/config";

// Only the domain's own examples may kill its mutants. The properties would take a hundred times as long.
export default defineConfig({
  test: { include: ["test/domain/*.test.ts"], exclude: ["test/domain/properties.test.ts"], isolate: false },
});
