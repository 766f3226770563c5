import { httpRate, ratesByRole } from "../http.js";
import { compare, folder, here, report, VITAE } from "../kit.js";

export default async () => {
  const { ours, echo } = await compare({
    ours: () => httpRate([VITAE, "serve", "--port", "0", "--data", folder()]),
    echo: () => httpRate([here("echo.js")]),
  });
  report("Commands over HTTP, 32 connections", [ours, echo], "/s", { atLeast: 0.6, against: "Express echo" });

  const { owner, player } = await ratesByRole([VITAE, "serve", "--port", "0", "--data", folder()]);
  report("Players' tokens over HTTP", [player, owner], "/s", { atLeast: 0.95, against: "the owner's" });
};
