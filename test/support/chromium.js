import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const findChromium = () => {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.VITAE_TEST_CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Install Chromium, or give its path as VITAE_TEST_CHROMIUM.");
  return found;
};
