/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** From the line that site.go puts above sw.js: the files needed to start, and the rest. */
declare const site: { build: string; shell: string[]; files: string[] };
