import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { EVENTS, figure, filled, folder, report, reportMemory, root, task, vitae } from "../kit.js";

export default () => {
  const data = filled(EVENTS);
  const exported = vitae("export", "entries", "--output", join(root, "entries.csv"), "--data", data);
  const times = [[exported.seconds], [task("readView", data, "entries")]];
  const terms = { inverse: true, atLeast: 0.3, mb: exported.mb, against: "reading them" };
  report(`Export of ${figure(Number(/(\d+) rows/.exec(exported.err)[1]), " rows")}`, times, " s", terms);

  const [file, empty, rows] = [join(root, "log.csv"), folder(), EVENTS / 10];
  const row = (_, nth) =>
    `c${nth % 20},1,lethal,${["hit", "heal", "feed"][Math.floor(nth / 20) % 3]},${1 + Math.floor(nth / 2500)}`;
  writeFileSync(file, ["character,amount,type,action,session", ...Array.from({ length: rows }, row)].join("\n"));
  vitae("create", "Imported", "--data", empty);
  reportMemory(`Import of ${figure(rows, " rows")}`, vitae("import", file, "--create", "--data", empty));
};
