import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What Vite and tsdown both give a plugin. */
interface Bundler {
  getModuleIds(): Iterable<string>;
  emitFile(file: { type: "asset"; fileName: string; source: string }): unknown;
}

const PACKAGE_FOLDER = /^(?!\0).*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** The versions and licences of the bundled packages go with them. */
export const licences = (fileName = "LICENSES.txt") => ({
  name: "licences",
  generateBundle(this: Bundler) {
    const folders = [...this.getModuleIds()].flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const read = (file: string): string => readFileSync(join(folder, file), "utf8");
      const manifest = ["name", "version", "license"].map(
        (field) => new RegExp(`"${field}": "([^"]*)"`).exec(read("package.json"))?.[1],
      );
      const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
      return [manifest.join(" "), ...files.map(read)].join("\n\n");
    });
    this.emitFile({ type: "asset", fileName, source: texts.join("\n\n") });
  },
});
