import { httpRate } from "../http.js";
import { compare, folder, here, report, VITAE } from "../kit.js";

export default async () => {
  const { ours, echo } = await compare({
    ours: () => httpRate([VITAE, "serve", "--port", "0", "--data", folder()]),
    echo: () => httpRate([here("echo.js")]),
  });
  report("Commands over HTTP, 32 connections", [ours, echo], "/s", { atLeast: 0.6, against: "Express echo" });
};
