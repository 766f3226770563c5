import { createHash, hash } from "node:crypto";
import type { Runtime } from "./runtime.ts";

export const runtime: Runtime = {
  sha256: (text) => hash("sha256", text, "hex"),
  startSha256: () => {
    const running = createHash("sha256");
    return { add: (text) => void running.update(text), hex: () => running.digest("hex") };
  },
  nextTurn: (run) => void setImmediate(run),
  background: (timer) => timer.unref(),
};
