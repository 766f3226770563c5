import { defineConfig } from "tsdown";

const shared = { target: "node20", fixedExtension: false } as const;

export default defineConfig([
  { ...shared, entry: { index: "api/index.ts", domain: "domain/index.ts" }, outDir: "dist/lib", dts: true },
  { ...shared, entry: { vitae: "api/cli/vitae.ts" }, outDir: "dist/cli", dts: false },
]);
