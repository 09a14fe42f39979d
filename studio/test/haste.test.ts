// A browser runs input before timers and frames, and answers come when they come. Each test
// holds those back, as a quick writer on a slow machine finds them.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { eventually, openStudio, settle } from "./harness";

const file = "story.novella";
const story = 'define w = Character("Wren")\n\nlabel start:\n    "One."\n    "Two."\n    jump pier\n\nlabel pier:\n    "Gulls."\n    return\n';

const open = (t: TestContext, text = story) => openStudio(t, { empty: true, files: { [file]: text } });

async function stopTimers(page: Page) {
  await page.evaluate("void (window.setTimeout = window.requestAnimationFrame = () => 0)");
}

/** Keeps a route's requests waiting until the function that it returns is called. */
async function holdBack(page: Page, name: string) {
  const gate = new EventEmitter();
  const opened = once(gate, "open");
  // The page may have lost interest by then.
  await page.route(`**/api/${name}`, (route) => opened.then(() => route.continue()).catch(() => undefined));
  return () => gate.emit("open");
}

test("the key after a menu's item finds it done", async (t) => {
  const { page, show } = await open(t);
  const editor = page.getByRole("region", { name: "Scene editor" });
  await editor.getByRole("textbox", { name: "Line" }).first().click();
  await stopTimers(page);
  await page.keyboard.press("End");
  await page.keyboard.type("\n/");
  await page.getByRole("menuitem", { name: "Note" }).click();
  await page.keyboard.type("Who?");
  assert.equal(await editor.getByRole("group", { name: "Note: Who?" }).count(), 1);

  await editor.getByRole("combobox", { name: "Speaker" }).first().click();
  await page.getByRole("heading", { level: 1 }).click();
  assert.equal(await page.getByRole("listbox").count(), 0);

  await show("Nodes");
  await page.getByRole("button", { name: "Add a node", exact: true }).click();
  await page.getByRole("menuitem", { name: "Line", exact: true }).click();
  await page.keyboard.type("Three.");
  assert.equal(await page.getByRole("region", { name: "Line" }).getByRole("textbox").inputValue(), "Three.");
});

test("the key after finding a scene that is out of view acts on it", async (t) => {
  const scenes = Array.from({ length: 30 }, (_, i) => `label part_${i}:\n    "Part ${i}."\n    jump part_${i + 1}\n\n`);
  const { page } = await open(t, `label start:\n    jump part_0\n\n${scenes.join("")}label part_30:\n    "Far away."\n    return\n`);
  await page.getByRole("group", { name: "Scene Start" }).waitFor();
  await stopTimers(page);
  await page.keyboard.press("Control+f");
  await page.keyboard.type("far away\n");
  await page.keyboard.press("F2");
  assert.equal(await page.getByRole("dialog").getByRole("textbox").inputValue(), "Part 30");
});

test("what is done before an answer comes is not lost to it", async (t) => {
  const { page, show, holds } = await open(t);
  const status = page.getByRole("contentinfo");
  const search = await holdBack(page, "project.search");
  await page.keyboard.press("Control+Shift+F");
  await page.keyboard.type("two\n");
  search();
  await status.getByText("line 5").waitFor();

  await show("Script");
  const locate = await holdBack(page, "project.locate");
  await page.getByRole("textbox", { name: file }).getByText("Gulls").click();
  await status.getByText("line 9").waitFor();
  const palette = await holdBack(page, "form.palette");
  await page.keyboard.press("Alt+1");
  locate();
  const editor = page.getByRole("region", { name: "Scene editor" });
  await editor.getByRole("heading", { name: "Pier" }).waitFor();

  // No line can be typed in before its speakers are known.
  await editor.getByText(file).waitFor();
  assert.equal(await editor.getByRole("textbox").count(), 0);
  palette();
  await editor.getByRole("textbox").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nWren: Hello.");
  await holds(file, 'w "Hello."');
});

test("the chosen node stays while its scene moves down the file", async (t) => {
  const { page, show, write } = await open(t);
  await show("Nodes");
  await page.getByRole("group", { name: "Narrator: One." }).click();
  const status = page.getByRole("contentinfo");
  await status.getByText("line 4").waitFor();
  await settle(page);
  const scene = await holdBack(page, "form.scene");
  await write(file, `# A note.\n# Another.\n${story}`);
  await status.getByText("line 5").waitFor();
  scene();
  await status.getByText("line 6").waitFor();
  assert.equal(await page.getByRole("region", { name: "Line" }).getByRole("textbox").inputValue(), "One.");
});

test("a picture's nudge is made before an undo, and before its view goes", async (t) => {
  const { page, show, read, holds } = await openStudio(t);
  const original = await read("script.novella");
  await show("Stage");
  const drawn = () => settle(page).then(() => page.getByRole("application", { name: "Stage" }).and(page.locator("[aria-busy=false]")).waitFor());
  const nudge = async () => {
    await drawn();
    await page.getByRole("region", { name: "Lines" }).getByRole("button", { name: "There you are" }).click();
    await drawn();
    await page.getByRole("list", { name: "Layers" }).getByRole("button", { name: "wren calm", exact: true }).click();
    await page.getByRole("application").getByRole("button", { name: "wren calm" }).press("Shift+ArrowRight");
  };
  await stopTimers(page);
  await nudge();
  await page.keyboard.press("Control+z");
  await page.getByText("Undone:").waitFor();
  await eventually(async () => assert.equal(await read("script.novella"), original));
  await nudge();
  await show("Story");
  await holds("script.novella", "xcenter");
});

test("a picture that is dropped before its size is known lands where it was dropped", async (t) => {
  const { page, show, holds } = await openStudio(t);
  await show("Stage");
  const stage = page.getByRole("application", { name: "Stage" }).and(page.locator("[aria-busy=false]"));
  const size = await holdBack(page, "stage.size");
  await page.getByRole("region", { name: "Asset library" }).getByRole("button", { name: "wren happy" }).dragTo(stage, { targetPosition: { x: 200, y: 100 } });
  size();
  await holds("script.novella", /show wren happy:\n +xcenter 0\.\d+ ycenter/);
});

test("what is done on the stage while it is drawn again takes its turn", async (t) => {
  const { page, show, holds, read, shot } = await openStudio(t, {
    empty: true,
    files: {
      [file]: 'image red = Transform(Solid("#c33"), xysize=(200, 300))\nimage blue = Transform(Solid("#33c"), xysize=(200, 300))\n\nlabel start:\n    show red at left\n    show blue at right\n    "One."\n    "Two."\n',
    },
  });
  await show("Stage");
  const stage = page.getByRole("application", { name: "Stage" });
  const drawn = () => settle(page).then(() => stage.and(page.locator("[aria-busy=false]")).waitFor());
  await page.getByRole("region", { name: "Lines" }).getByRole("button", { name: "One." }).click();
  await drawn();
  const topOf = async (name: string) => {
    const box = await stage.getByRole("button", { name }).boundingBox();
    assert(box);
    return [box.x + box.width / 2, box.y + 20] as const;
  };
  const [red, blue] = [await topOf("red"), await topOf("blue")];
  await page.mouse.click(...red);
  const mirror = page.getByRole("button", { name: "Mirror" });

  const frame = await holdBack(page, "stage.at");
  for (let presses = 0; presses < 2; presses++) await mirror.click();
  await page.mouse.move(...blue);
  await page.mouse.down();
  await page.mouse.move(blue[0] - 100, blue[1] - 100, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.type("++");
  await page.mouse.click(...red);
  await page.keyboard.press("PageDown");
  await page.keyboard.press("Delete");
  frame();
  await holds(file, /"One."\n+ {4}hide red\n+ {4}"Two."/);
  await drawn();
  await shot("stage haste");
  assert.match(await read(file), /show red at left\n {4}show blue:\n {8}xcenter 0\.\d+ ycenter 0\.\d+\n {8}zoom 1\.1\n/);
});
