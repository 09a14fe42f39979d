import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { chromium, type Page } from "playwright-core";

const run = promisify(execFile);
export const repository = join(import.meta.dirname, "..", "..");
const patience = 30_000;

function onPath(name: string): string {
  const found = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  assert(found, `${name} is not on the PATH`);
  return found;
}

let built: Promise<string> | undefined;

/** The tool under test: the one that NOVELLA names, or else one built from this clone. */
function tool(): Promise<string> {
  const program = join(repository, "studio", "node_modules", ".cache", "novella");
  const { NOVELLA: given } = process.env;
  return (built ??= given ? Promise.resolve(given) : run("go", ["build", "-o", program, "./cmd/novella"], { cwd: repository }).then(() => program));
}

/** Runs a command of the tool and gives what it prints. It rejects if the command fails. */
export async function novella(...args: string[]): Promise<string> {
  return (await run(await tool(), args)).stdout;
}

/** Tries some assertions until they hold. */
export async function eventually(check: () => unknown): Promise<void> {
  for (const end = Date.now() + patience; ; await sleep(50)) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

// Counts the page's requests until their answers are read. Those of long jobs are left out.
const counting = `{
  const send = fetch;
  window.asking = 0;
  window.fetch = (url, options) => {
    const sent = send(url, options);
    if (/^api\\/(?!play|build|graph.check)/.test(url)) {
      asking++;
      sent.then((answer) => answer.clone().text()).catch(() => {}).then(() => asking--);
    }
    return sent;
  };
}`;

/** Waits until the page has had its answers and drawn them, so that nothing moves under the pointer. */
export async function settle(page: Page): Promise<void> {
  const quiet = "new Promise((done) => requestIdleCallback(() => done(asking === 0), { timeout: 500 }))";
  await eventually(async () => {
    for (let turns = 0; turns < 2; turns++) assert(await page.evaluate(quiet), "the page is still waiting for answers");
  });
}

export interface Studio {
  page: Page;
  /** The game's folder. */
  folder: string;
  read: (file: string) => Promise<string>;
  /** Writes a file as another editor would. */
  write: (file: string, data: string | Uint8Array) => Promise<void>;
  /** Waits until a file holds some text, and the page has caught up. */
  holds: (file: string, text: string | RegExp) => Promise<void>;
  /** Goes to a view by its title, such as "Stage". */
  show: (view: string) => Promise<void>;
  /** Keeps a picture of the page in the folder that NOVELLA_SHOTS names, if it names one. */
  shot: (name: string) => Promise<void>;
  /** Ends the server at once. */
  kill: () => Promise<void>;
}

interface Game {
  /** A folder to copy. Without it, the game is what `novella new` writes. */
  from?: string;
  /** Files to write over that. */
  files?: Record<string, string | Uint8Array>;
  /** Start from an empty folder. */
  empty?: boolean;
  dark?: boolean;
  /** The test plays the game, which needs WebGL. That slows every frame of the page. */
  played?: boolean;
  /** The test times the opening, so it begins before the page has had its answers. */
  timed?: boolean;
}

/** Opens a game in Studio for the length of a test, which an exception in the page fails. */
export async function openStudio(t: TestContext, game: Game = {}): Promise<Studio> {
  const scratch = await mkdtemp(join(tmpdir(), "novella-studio-"));
  const folder = join(scratch, "my-story");
  const read = (file: string) => readFile(join(folder, file), "utf8");
  const write = async (file: string, data: string | Uint8Array) => {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    // Whole, or Studio might read it while it is empty.
    await writeFile(join(scratch, "written"), data);
    await rename(join(scratch, "written"), join(folder, file));
  };
  if (game.from) await cp(game.from, folder, { recursive: true, dereference: true });
  else if (!game.empty) await novella("new", folder);
  for (const [file, data] of Object.entries(game.files ?? {})) await write(file, data);

  const args = game.played ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] : ["--disable-gpu"];
  const browser = await chromium.launch({ executablePath: onPath("chromium"), args });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme: game.dark ? "dark" : "light", reducedMotion: "reduce" });
  const server = spawn(await tool(), ["studio", "--no-open", folder], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const exceptions: Error[] = [];
  const shot = async (name: string) => {
    if (process.env.NOVELLA_SHOTS) await page.screenshot({ path: join(process.env.NOVELLA_SHOTS, `${name}.png`) });
  };
  t.after(async () => {
    await shot(`last ${t.name.replace(/\W+/g, " ").slice(0, 60)}`.replaceAll(" ", "-")).finally(async () => {
      await browser.close();
      server.kill();
      await exited;
      await rm(scratch, { recursive: true });
    });
    assert.deepEqual(exceptions, []);
  });
  const [url] = (await Promise.race([once(createInterface(server.stdout), "line"), exited])) as unknown[];
  assert(typeof url === "string", "Studio did not start");

  page.setDefaultTimeout(patience);
  page.on("pageerror", (error) => exceptions.push(error));
  await page.addInitScript(counting);
  await page.goto(url);
  if (!game.timed) await settle(page);
  return {
    page,
    folder,
    read,
    write,
    shot,
    holds: async (file, text) => {
      await eventually(async () => {
        const held = await read(file);
        assert(typeof text === "string" ? held.includes(text) : text.test(held), `${file} lacks ${String(text)}:\n${held}`);
      });
      await settle(page);
    },
    show: async (view) => {
      await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: view, exact: true }).click();
      await settle(page);
    },
    kill: async () => {
      server.kill("SIGKILL");
      await exited;
    },
  };
}
