import { diff } from "../debug/diff.ts";
import { script } from "../debug/script.ts";
import { whatIf } from "../debug/what-if.ts";
import { runImport } from "../import/run-import.ts";
import { backup } from "../maintenance/backup.ts";
import { verify } from "../maintenance/verify.ts";
import { mirrorPass } from "../mirror/mirror.ts";
import { exportPage, exportStart } from "../queries/exports.ts";
import { feedSlice } from "../queries/feed.ts";
import { audit, levels, pageAsJson, replay } from "../queries/queries.ts";
import { recap } from "../queries/recap.ts";
import { fillSqlite } from "../queries/sqlite-export.ts";
import { stats, timeline } from "../queries/stats.ts";
import type { Work } from "./messages.ts";

/**
 * The work that runs in a worker thread. Its arguments and its result are copied, so they are plain data. An argument
 * may also be a function that is only told something, such as `onProgress`.
 */
export const HEAVY: readonly Work[] = [
  audit,
  backup,
  diff,
  exportPage,
  exportStart,
  feedSlice,
  fillSqlite,
  levels,
  mirrorPass,
  pageAsJson,
  recap,
  replay,
  runImport,
  script,
  stats,
  timeline,
  verify,
  whatIf,
];
