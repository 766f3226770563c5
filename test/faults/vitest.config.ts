import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/faults/*.test.ts"], testTimeout: 3_600_000, fileParallelism: false, reporters: ["verbose"] },
});
