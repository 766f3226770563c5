import { writeSync } from "node:fs";

// Preloaded into a measured process, to report its peak resident memory in MB on descriptor 3.
process.on("exit", () => writeSync(3, String((process.resourceUsage().maxRSS * 1024) / 1e6)));
