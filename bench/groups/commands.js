import { compare, figure, folder, installEmmett, report, scaled, task } from "../kit.js";

const CHRONICLES = scaled(10);

export default async () => {
  installEmmett();
  for (const [callers, atLeast, work] of [
    [1, 0.65, "Commands, one at a time"],
    [32, 0.27, "Commands, 32 callers"],
  ]) {
    const rate = (contender) => () => task("commands", folder(), contender, callers, CHRONICLES);
    const { ours, bare } = await compare({ ours: rate("ledger"), bare: rate("bareSqlite") });
    // Emmett is no yardstick, since its rate swings twofold between runs, so it runs once.
    report(work, [ours, bare], "/s", { atLeast, against: `Emmett: ${figure(rate("emmett")(), "/s")}; bare SQLite` });
  }
};
