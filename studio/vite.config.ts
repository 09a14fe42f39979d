import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

function termsOf(folder: string): string {
  const { license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { license?: string };
  if (!license) throw new Error(`${folder} has no licence`);
  return `Licence: ${license}`;
}

/** Writes the licences of the libraries in the bundle beside it. */
function notices(): Plugin {
  return {
    name: "notices",
    generateBundle() {
      const folders = new Set([...this.getModuleIds()].flatMap((id) => /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
      const texts = [...folders].sort().map((folder) => {
        const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
        // A package with no such file says its terms in package.json alone.
        return `${folder.replace(/.*\/node_modules\//, "")}\n\n${licence ? readFileSync(join(folder, licence), "utf8") : termsOf(folder)}`;
      });
      this.emitFile({ type: "asset", fileName: "notices.txt", source: texts.join("\n\n") });
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [notices()],
  logLevel: "warn",
  build: {
    assetsDir: "bundle",
    emptyOutDir: true,
    target: "es2022",
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    // Libraries mark modules for React's server, which Studio has none of.
    rolldownOptions: {
      onLog(level, log, handle) {
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") handle(level, log);
      },
    },
  },
});
