import { register } from "tsx/esm/api";

// Starts a worker thread from the sources, as the tests do. A build has api/thread.ts under this name instead.
register();
export const { project, work } = await import("../../../api/thread.ts");
