import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const fpTs = {
  regex: "^fp-ts(?!/lib/\\w+\\.js$)",
  message: "Only the form fp-ts/lib/Either.js loads under plain Node.",
};

const folders = (...names) => `^(\\.\\./)+(${names.join("|")})/`;

const node = {
  regex: `^(node:|(better-sqlite3|piscina|pg|pg-copy-streams|env-paths|@eventstore/db-client)$)|^(\\.\\.?/)+(store/)?(node|esdb|postgres|server|runtime/node)[/.]`,
  allowTypeImports: true,
  message: "The ledger's core runs in a browser too. It is given what it needs of Node, by api/host/.",
};

/** The adapters for Node, and what only a server has. */
const NODE_ONLY = ["store/{node,esdb,postgres}/**/*.ts", "store/runtime/node.ts", "ledger/server/**/*.ts"];

const restricting = (patterns) => ({
  "@typescript-eslint/no-restricted-imports": ["error", { patterns: [fpTs, ...patterns] }],
  // That rule does not see import().
  "no-restricted-syntax": [
    "error",
    ...patterns.map(({ regex, message }) => ({
      selector: `ImportExpression[source.value=/${regex.replaceAll("/", "\\x2f")}/]`,
      message,
    })),
  ],
});

/** The import directions of docs/architecture.md. */
const PATTERNS = {
  "domain/**": [
    {
      regex: `^(?!\\.\\.?/|fp-ts|io-ts$)|${folders("store", "projections", "wording", "verbs", "ledger", "api", "web")}`,
      message: "The domain imports only fp-ts and io-ts.",
    },
  ],
  "store/**": [
    {
      regex: folders("domain", "projections", "wording", "verbs", "ledger", "api", "web"),
      message: "The store knows no rules.",
    },
  ],
  "projections/**": [
    {
      regex: folders("wording", "verbs", "ledger", "api", "web"),
      message: "Projections import the domain and the log port.",
    },
    { regex: folders("store/(sqlite|esdb|postgres)"), message: "Projections know the log by its port alone." },
  ],
  "wording/**": [
    { regex: "^(?!\\./|\\.\\./\\w+\\.ts$)", allowTypeImports: true, message: "Wording imports only types." },
  ],
  "verbs/**": [
    {
      regex: `^(?!\\./|fp-ts|io-ts$|\\.\\./(wording/|domain/(codec|ids|limits)\\.ts$))`,
      allowTypeImports: true,
      message: "The verbs run in a browser too. They import the wording, the spelling of names, codecs and types.",
    },
  ],
  "ledger/**": [{ regex: folders("verbs", "api", "web"), message: "The ways in stand on the ledger." }],
  "api/**": [
    {
      regex: `${folders("store", "projections", "web")}|${folders("ledger")}(?!door\\.ts$)`,
      message: "The ways in reach the ledger through ledger/door.ts alone.",
    },
    {
      regex: `${folders("domain")}(?!(codec|commands|events|ids|limits|names)\\.ts$)`,
      allowTypeImports: true,
      message:
        "The ways in hold no rule. Of the domain they use types, the shapes of messages and the spelling of names.",
    },
  ],
  "api/host/**": [{ regex: folders("projections", "web"), message: "The host only puts the ledger together." }],
  "browser/**": [
    { regex: folders("projections", "web"), message: "The browser's host only puts the ledger together." },
    { regex: "^node:", message: "This runs in a browser." },
  ],
  "web/**": [
    {
      regex: `${folders("domain", "store", "projections", "ledger", "api")}(?!(commands|corrections|giveaways|ids|names|proofs/check)\\.ts$)`,
      allowTypeImports: true,
      message:
        "The browser app uses the HTTP API, the verbs, the wording, the shapes of commands, corrections and names, what gives an NPC away, the check of a proof, and types.",
    },
  ],
};

const directions = Object.entries(PATTERNS).map(([files, patterns]) => ({
  files: [`${files}/*.{ts,tsx}`],
  rules: restricting(patterns),
}));

const core = ["store/**", "projections/**", "ledger/**"].map((files) => ({
  files: [`${files}/*.ts`],
  ignores: NODE_ONLY,
  rules: {
    ...restricting([...PATTERNS[files], node]),
    "no-restricted-globals": ["error", "process", "Buffer", "setImmediate", "global"],
    "no-restricted-properties": ["error", { property: "unref", message: "Use background, from store/timers.ts." }],
  },
}));

export default defineConfig(
  { ignores: ["dist", "coverage", "**/node_modules"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{test,bench}/**/*.ts", "*.config.ts"],
    extends: [ts.configs.recommended],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] },
  },
  {
    files: ["{domain,store,projections,wording,verbs,ledger,api,browser,bundling,web,dashboards}/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["domain/**/*.ts"],
    rules: {
      "no-restricted-globals": ["error", "process", "crypto", "fetch", "Buffer", "performance"],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now" },
        { object: "Math", property: "random" },
      ],
    },
  },
  directions,
  { files: ["api/thread.ts"], rules: restricting(PATTERNS["api/host/**"]) },
  { files: ["api/types.ts"], rules: restricting([]) },
  core,
);
