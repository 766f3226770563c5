import { Buffer } from "buffer/index.js";

// The libraries that read and write CSV and old encodings expect Node's Buffer.
Object.assign(globalThis, { Buffer });
