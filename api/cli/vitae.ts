#!/usr/bin/env node
import module from "node:module";

declare module "node:module" {
  /** From Node 22. */
  const enableCompileCache: (() => unknown) | undefined;
}

// Compiling is a third of a cold call. This file cannot be cached itself, so it holds nothing else.
module.enableCompileCache?.();
void import("./main.ts");
