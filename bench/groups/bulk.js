import { join } from "node:path";
import { compare, EVENTS, figure, filled, report, root, task, vitae } from "../kit.js";

export default async () => {
  const data = filled(EVENTS);
  const scan = [task("scan", data)];
  const contenders = {
    "Rebuild of all views": () => vitae("rebuild", "--data", data),
    "Verify of the chains": () => vitae("verify", "--no-views", "--data", data),
    Backup: () => vitae("backup", join(root, "archive.jsonl"), "--overwrite", "--data", data),
  };
  // Each is long enough to even out the noise by itself, so it runs once, with the baseline before and after.
  const ours = await compare(contenders, 1);
  scan.push(task("scan", data), task("scan", data));
  for (const [work, runs] of Object.entries(ours)) {
    const terms = {
      inverse: true,
      atLeast: work.startsWith("Rebuild") ? 0.25 : 0.3,
      mb: Math.max(...runs.map(({ mb }) => mb)),
    };
    report(`${work}, ${figure(EVENTS, " events")}`, [runs.map(({ seconds }) => seconds), scan], " s", {
      ...terms,
      against: "read and parse",
    });
  }
};
