import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Writes the licences of the libraries in the bundle beside it. */
function notices(): Plugin {
  return {
    name: "notices",
    generateBundle() {
      const folders = new Set([...this.getModuleIds()].flatMap((id) => /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
      const texts = [...folders].sort().map((folder) => {
        const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
        if (licence === undefined) this.error(`${folder} has no licence file`);
        return `${folder.replace(/.*\/node_modules\//, "")}\n\n${readFileSync(join(folder, licence), "utf8")}`;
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
  },
});
