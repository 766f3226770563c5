import { fileURLToPath } from "node:url";
import { transformWithOxc } from "vite";

/** Node's hook for loading a module. It takes the types out, which Node 20 cannot do itself. */
export const load = async (url, context, nextLoad) => {
  if (!new URL(url).pathname.endsWith(".ts")) return nextLoad(url, context);
  const { source } = await nextLoad(url, { ...context, format: "module" });
  const { code, map } = await transformWithOxc(String(source), fileURLToPath(url));
  const inlineMap = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return { format: "module", source: `${code}\n//# sourceMappingURL=${inlineMap}` };
};
