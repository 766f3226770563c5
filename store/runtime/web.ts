import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Runtime } from "./runtime.ts";

const utf8 = new TextEncoder();

export const runtime: Runtime = {
  sha256: (text) => bytesToHex(sha256(utf8.encode(text))),
  startSha256: () => {
    const running = sha256.create();
    return { add: (text) => void running.update(utf8.encode(text)), hex: () => bytesToHex(running.digest()) };
  },
  // A browser holds back nested timers by 4 ms, and a message by nothing.
  nextTurn: (run) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      port1.close();
      run();
    });
    port1.start();
    port2.postMessage(null);
  },
  background: (timer) => timer,
};
