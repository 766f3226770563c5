import { workerData } from "piscina";
import { decoded, Place, workerFor } from "../ledger/door.ts";
import { sourceAt } from "./files/import-file.ts";

// Where a worker thread starts: see ledger/threads/.
export const { project, work } = workerFor(decoded(Place, workerData), sourceAt);
