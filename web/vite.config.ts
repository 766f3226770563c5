import { defineConfig, mergeConfig, type Plugin, type UserConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { licences } from "../bundling/licences.ts";
import { bundledSqlite } from "../bundling/sqlite.ts";

const APP: UserConfig = {
  // Only the ES module build of fp-ts can be cut down to what is used.
  resolve: { alias: [{ find: /^fp-ts\/lib\//, replacement: "fp-ts/es6/" }] },
  build: { outDir: "../dist/web", emptyOutDir: true, license: { fileName: "LICENSES.txt" } },
  // `vite web` serves the app with hot reload, in front of a ledger on its default port.
  server: { proxy: { "^/(v1/|openapi\\.json)": "http://127.0.0.1:7420" } },
};

/** A static host sends no policy of its own. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; base-uri 'none'";

const standalonePage: Plugin = {
  name: "standalone-page",
  transformIndexHtml: {
    order: "pre",
    handler: (html) =>
      html
        .replace("./main.tsx", "./standalone/main.tsx")
        .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
  },
};

const INK = "#110d0f";

/** `--mode standalone`: the same app with the ledger inside it, as files that work under any path. */
const standalone = (): UserConfig => ({
  base: "./",
  resolve: { alias: [{ find: /^csv-parse(\/sync)?$/, replacement: "csv-parse/browser/esm$1" }] },
  build: {
    outDir: "../dist/standalone",
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  worker: {
    format: "es",
    plugins: () => [bundledSqlite(), licences("LICENSES-worker.txt")],
    // Safari runs a worker's first file again when a later one imports it, so that file must hold nothing to import.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "ledger", tags: ["$initial"], test: /^(?!.*app-worker)/ }] } },
    },
  },
  preview: { port: 7422, strictPort: true, proxy: {} },
  plugins: [
    standalonePage,
    VitePWA({
      // A new version waits until every tab of the old one is closed, so the two never meet.
      registerType: "prompt",
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
      manifest: {
        name: "Vitae Ledger",
        short_name: "Vitae",
        theme_color: INK,
        background_color: INK,
        icons: [{ src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" }],
      },
    }),
  ],
});

export default defineConfig(({ mode }) => (mode === "standalone" ? mergeConfig(APP, standalone()) : APP));
