// Runs the engine's Python worker in the site's own copy of Pyodide.

/**
 * @typedef {(text: string) => string} Exchange
 * @typedef {(script: string, send: Exchange) => Exchange} Spawn Loads a new worker, and returns its `handle`.
 */

const spawnSource = `
def spawn(script, send):
    boot = {"__name__": "boot"}
    exec(compile(script, "boot.py", "exec"), boot)
    return boot["connect"](send)

spawn
`;

/** @type {Promise<Spawn> | undefined} */
let loaded;

/** When the running request must end, as `Date.now` counts. */
let deadline = Infinity;

// Pyodide looks here for a signal every so often. Another thread would write it, if we could share memory.
const signals = {
  get 0() {
    const interrupt = 2;
    return Date.now() > deadline ? interrupt : 0;
  },
  set 0(_) {
    // It stands for as long as the request does, since the game may catch it.
  },
};

/**
 * Returns the function that hands a new worker a request. Its questions meanwhile go to `answer`,
 * and it fails if it outlasts `until`.
 * @param {Record<string, Blob>} files Those of Pyodide.
 * @param {string} script
 * @returns {Promise<(request: string, answer: Exchange, until: number) => string>}
 */
export async function startPython(files, script) {
  if (Object.keys(files).length === 0) {
    throw new Error("the game was built without Python");
  }
  const spawn = await (loaded ??= load(files));
  /** @type {Exchange[]} An answer may make a request of its own. */
  const answers = [];
  const handle = spawn(script, (question) => answers[answers.length - 1](question));
  return (request, answer, until) => {
    const outer = deadline;
    deadline = until;
    answers.push(answer);
    try {
      const reply = handle(request);
      if (Date.now() > until) {
        throw new Error("it took too long");
      }
      return reply;
    } finally {
      deadline = outer;
      answers.pop();
    }
  };
}

/**
 * Gives Pyodide its files from memory, as it would neither show progress nor try again.
 * @param {Record<string, Blob>} files
 * @returns {Promise<Spawn>}
 */
async function load(files) {
  /** @type {(name: string, type: string) => string} */
  const address = (name, type) => URL.createObjectURL(new Blob([files[name]], { type }));
  const { loadPyodide } = await import(address("pyodide.mjs", "text/javascript"));
  const pyodide = await loadPyodide({
    // It appends the name of its wasm file, which then is a fragment.
    indexURL: `${address("pyodide.asm.wasm", "application/wasm")}#`,
    stdLibURL: address("python_stdlib.zip", "application/zip"),
    lockFileContents: await files["pyodide-lock.json"].text(),
    createPyodideModule: (await import(address("pyodide.asm.mjs", "text/javascript"))).default,
    packageBaseUrl: location.href,
  });
  pyodide.setInterruptBuffer(signals);
  return pyodide.runPython(spawnSource);
}
