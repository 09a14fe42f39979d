// Measures and asserts nothing: `npm run bench`.
import { test } from "node:test";
import { openStudio } from "./harness";

const [CHAPTERS, SCENES, LINES] = [40, 50, 20];

/** A story whose every scene offers the next two. */
function story(): Record<string, string> {
  const last = CHAPTERS * SCENES - 1;
  const name = (n: number) => (n === 0 ? "start" : `scene_${Math.min(n, last)}`);
  const scene = (n: number) => {
    const lines = Array.from({ length: LINES }, (_, line) => `    "This is line ${line} of scene ${n}, which is about as long as most."\n`).join("");
    const ending = n === last ? "    return\n" : `    menu:\n        "Walk":\n            jump ${name(n + 1)}\n        "Run":\n            jump ${name(n + 2)}\n`;
    return `label ${name(n)}:\n    scene expression "#${(0x468 + 37 * n).toString(16).slice(-3)}"\n${lines}${ending}`;
  };
  const chapter = (c: number) => Array.from({ length: SCENES }, (_, n) => scene(c * SCENES + n)).join("\n");
  return Object.fromEntries(Array.from({ length: CHAPTERS }, (_, c) => [`chapter_${String(c + 1).padStart(2, "0")}.novella`, chapter(c)]));
}

test("a story of 2,000 labels", async (t) => {
  const { page, shot, read, write } = await openStudio(t, { empty: true, timed: true, files: story() });
  const drawn = () => page.locator(".react-flow__edge").first().evaluate(() => new Promise<number>((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(Math.round(performance.now()))))));
  t.diagnostic(`from navigation to the drawn graph: ${await drawn()} ms`);
  await page.reload();
  t.diagnostic(`the same, once the server has read the story: ${await drawn()} ms`);

  const timed = async (what: string, step: () => Promise<unknown>) => {
    const began = performance.now();
    await step();
    t.diagnostic(`${what}: ${Math.round(performance.now() - began)} ms`);
  };
  // Playwright's own waiting looks too seldom to time by.
  const appears = (within: string, words: string) => page.waitForFunction(([selector, text]) => [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)), [within, words] as const);
  const first = await read("chapter_01.novella");
  await timed("from a save in another editor to its card", () => write("chapter_01.novella", first.replace("This is line 0", "Changed")).then(() => appears(".card", "Changed")));
  await page.getByRole("textbox", { name: "Line" }).first().click();
  await timed("from typing to its card, with the pause before saving", () => page.keyboard.press("Home").then(() => page.keyboard.insertText("Typed ")).then(() => appears(".card", "Typed")));
  await page.keyboard.press("Control+Shift+F");
  await timed("a search", () => page.keyboard.insertText("line 7 of scene 1500,").then(() => appears("mark", "scene 1500")));
  await timed("going to the line found", () => page.keyboard.press("Enter").then(() => appears(".selected .card", "Scene 1500")));

  const FRAMES = 40;
  const pan = async (what: string) => {
    const pane = await page.getByRole("application", { name: "Story graph" }).boundingBox();
    const [x, y] = [(pane?.x ?? 0) + 600, (pane?.y ?? 0) + 500];
    await shot(what);
    await page.mouse.move(x, y);
    await page.mouse.down({ button: "middle" });
    const began = performance.now();
    await page.mouse.move(x - 500, y - 400, { steps: FRAMES });
    t.diagnostic(`a step of panning ${what}: ${Math.round((performance.now() - began) / FRAMES)} ms`);
    await page.mouse.up({ button: "middle" });
  };
  await pan("among cards");
  await page.getByRole("button", { name: "Show everything" }).click();
  await page.getByRole("img", { name: "The whole story" }).waitFor({ state: "attached" });
  await pan("over the whole story");
});
