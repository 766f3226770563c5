import { defineConfig } from "vitest/config";

// Only the domain's own tests may kill its mutants.
export default defineConfig({ test: { include: ["test/domain/*.test.ts"] } });
