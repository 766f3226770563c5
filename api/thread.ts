import { workerData } from "node:worker_threads";
import { decoded } from "../ledger/door.ts";
import { workerFor } from "../ledger/server/threads/worker.ts";
import { sourceAt } from "./files/import-file.ts";
import { Place, portsAt } from "./host/place.ts";

// Where a worker thread starts: see ledger/server/threads/.
export const { project, work } = workerFor(() => portsAt(decoded(Place, workerData)), sourceAt);
