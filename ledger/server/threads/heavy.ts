import { diff } from "../../debug/diff.ts";
import { script } from "../../debug/script.ts";
import { whatIf } from "../../debug/what-if.ts";
import { runImport } from "../../import/run-import.ts";
import { shelve } from "../../maintenance/shelved.ts";
import { verify } from "../../maintenance/verify.ts";
import { mirrorPass } from "../mirror/mirror.ts";
import { exportPage, exportStart } from "../../queries/exports.ts";
import { feedSlice } from "../../queries/feed.ts";
import { audit, levels, pageAsJson, replay } from "../../queries/queries.ts";
import { recap } from "../../queries/recap.ts";
import { stats, timeline } from "../../queries/stats.ts";
import { backupToFile, fillSqliteFile } from "../files.ts";
import type { Work } from "../../offload.ts";

/**
 * The work that runs in a worker thread. Its arguments and its result are copied, so they are plain data. An argument
 * may also be a function that is only told something, such as `onProgress`.
 */
export const HEAVY: readonly Work[] = [
  audit,
  backupToFile,
  diff,
  exportPage,
  exportStart,
  feedSlice,
  fillSqliteFile,
  levels,
  mirrorPass,
  pageAsJson,
  recap,
  replay,
  runImport,
  script,
  shelve,
  stats,
  timeline,
  verify,
  whatIf,
];
