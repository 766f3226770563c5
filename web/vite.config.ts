import { defineConfig } from "vite";

export default defineConfig({
  // Only the ES module build of fp-ts can be cut down to what is used.
  resolve: { alias: [{ find: /^fp-ts\/lib\//, replacement: "fp-ts/es6/" }] },
  build: { outDir: "../dist/web", emptyOutDir: true, license: { fileName: "LICENSES.txt" } },
  // `vite web` serves the app with hot reload, in front of a ledger on its default port.
  server: { proxy: { "^/(v1/|openapi\\.json)": "http://127.0.0.1:7420" } },
});
