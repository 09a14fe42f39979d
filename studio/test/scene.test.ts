import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test, type TestContext } from "node:test";
import { eventually, openStudio, settle } from "./harness";
import { pick } from "./pick";

const file = "script.novella";
const cast = 'define w = Character("Wren", color="#9fe0c8", image="wren")\ndefine sign = Character(None)\ndefault oil = 2\n\n';

async function openScene(t: TestContext, body: string) {
  const studio = await openStudio(t, { files: { [file]: `${cast}label start:\n${body}` } });
  const editor = studio.page.getByRole("region", { name: "Scene editor" });
  const lines = editor.getByRole("textbox", { name: "Line", exact: true });
  await lines.first().click();
  /** Waits until the scene's statements are these, whatever blank lines part them. */
  const becomes = async (wanted: string) => {
    await eventually(async () => assert.equal((await studio.read(file)).split("label start:\n")[1]?.replace(/\n+/g, "\n"), wanted));
    await settle(studio.page);
  };
  return { ...studio, editor, lines, becomes, keys: studio.page.keyboard };
}

test("lines are typed, split, joined, pasted and moved as in a word processor", async (t) => {
  const { page, editor, lines, becomes, keys } = await openScene(t, '    "One."\n    return\n');
  await keys.press("End");
  await keys.type('\nWren: Say "when". Now.\n');
  await keys.press("Backspace");
  for (let i = 0; i < 4; i++) await keys.press("ArrowLeft");
  await keys.press("Enter");
  await becomes('    "One."\n    w "Say \\"when\\"."\n    w "Now."\n    return\n');
  await keys.press("Backspace");
  await becomes('    "One."\n    w "Say \\"when\\". Now."\n    return\n');

  await keys.press("ArrowUp");
  await keys.press("End");
  await keys.press("Enter");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Wren (happy): Two.\r\n\r\nIt was <b>10:30</b>: late.\r\n");
    document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await becomes('    "One."\n    w happy "Two."\n    "It was <b>10:30</b>: late."\n    w "Say \\"when\\". Now."\n    return\n');
  await keys.press("Alt+ArrowUp");
  await keys.press("Control+i");
  await keys.type("!");
  await becomes('    "One."\n    "It was <b>10:30</b>: late.{i}!{/i}"\n    w happy "Two."\n    w "Say \\"when\\". Now."\n    return\n');
  await keys.type("?");
  await keys.press("Control+z");
  await eventually(async () => assert.doesNotMatch(await lines.nth(1).inputValue(), /\?/));

  await editor.getByRole("group", { name: "Line: One." }).getByTitle("Drag to move").hover();
  await page.mouse.down();
  await editor.getByRole("group", { name: "End" }).hover({ position: { x: 20, y: 2 } });
  await page.mouse.up();
  await eventually(async () => assert.equal(await lines.last().inputValue(), "One."));
});

test("no key is lost to a slow server or to another editor", async (t) => {
  const { page, editor, lines, becomes, keys, read, write, holds } = await openScene(t, '    "First."\n    "Last."\n    return\n');
  // The first save is carried out, and its answer is kept back while the writer and the other editor go on.
  const server = new EventEmitter();
  const [written, released] = [once(server, "written"), once(server, "released")];
  await page.route("**/api/form.saveScene", async (route) => {
    const response = await route.fetch();
    server.emit("written");
    await released;
    await route.fulfill({ response });
  });
  await keys.press("End");
  await keys.type("\nThe quick brown fox\njumps over");
  await written;
  await write(file, (await read(file)).replace('"Last."', '"Last, from outside."').replace("label start:\n", 'label start:\n    "Added outside."\n'));
  await keys.type(" the lazy\ndog.");
  server.emit("released");
  await becomes('    "Added outside."\n    "First."\n    "The quick brown fox"\n    "jumps over the lazy"\n    "dog."\n    "Last, from outside."\n    return\n');

  await page.unrouteAll({ behavior: "wait" });
  await page.route("**/api/form.*", (route) => route.abort());
  await keys.type(" Mine.");
  await editor.getByRole("alert").waitFor();
  await write(file, (await read(file)).replace('"dog."', '"dog. Theirs."'));
  await page.unrouteAll();
  await holds(file, /"dog\. Theirs\."\s+"dog\. Mine\."/);
  await editor.getByRole("group", { name: "Line: dog. Mine." }).getByText("Your version is kept").waitFor();
  assert.equal(await lines.count(), 7);
});

test("choices, conditions and effects are built from parts", async (t) => {
  const { page, editor, becomes, keys, shot } = await openScene(t, '    "Dusk."\n    return\n');
  const control = (name: string) => editor.getByRole("combobox", { name, exact: true });
  const menu = async (button: string, item: string) => {
    await editor.getByRole("button", { name: button, exact: true }).last().click();
    await page.getByRole("menu").getByText(item, { exact: true }).click();
  };
  await editor.getByRole("button", { name: "Add choices" }).click();
  await keys.type("Light it\nIt burns.\n\nWait");
  await editor.getByRole("group", { name: "Line: It burns." }).getByRole("textbox").click();
  await editor.getByRole("button", { name: "Add variable" }).click();
  await pick(control("Variable"), "oil");
  await control("Change").selectOption("goes down by");
  await menu("Options for value", "Calculate with this");
  await control("Operation").selectOption("times");
  await editor.getByRole("textbox", { name: "Second value" }).fill("2");

  await editor.getByRole("group", { name: "Choice: Light it" }).getByRole("button", { name: "Line actions" }).first().click();
  await page.getByRole("menuitem", { name: "Offer only if…" }).click();
  await pick(control("About"), "oil");
  await menu("Options for condition", "And…");
  await pick(control("About").nth(1), "A scene was visited");
  await pick(control("Scene"), "Start");
  await control("Comparison").nth(1).selectOption("was not visited");
  await becomes('    "Dusk."\n    menu:\n        "Light it" if oil >= 1 and not visited("start"):\n            "It burns."\n            $ oil -= 1 * 2\n        "Wait":\n            pass\n    return\n');
  await shot("scene-conditions");
});

test("a layered picture's looks are combined, and the player is asked for text", async (t) => {
  const { page, editor, becomes, keys, write } = await openScene(t, '    "Dusk."\n    return\n');
  const layer = (name: string) => `        attribute ${name} Solid("#468", xysize=(80, 160))\n`;
  await write("pim.novella", `layeredimage pim:\n    group eyes:\n${layer("calm")}${layer("wide")}    group mouth:\n${layer("grin")}`);
  const control = (name: string) => editor.getByRole("combobox", { name, exact: true });
  await editor.getByRole("button", { name: "Add show" }).click();
  await pick(control("Picture"), "pim");
  for (const [look, shown] of [["calm", "calm"], ["grin", "calm grin"], ["wide", "grin wide"], ["grin", "wide"]] as const) {
    await pick(control("Expression"), look);
    await becomes(`    "Dusk."\n    show pim ${shown} with dissolve\n    return\n`);
  }
  await editor.getByRole("button", { name: "Add another action" }).click();
  await page.getByRole("menuitem", { name: "Ask for text" }).click();
  await keys.type("Who are you?");
  await pick(control("Variable"), "New variable “who”", "who");
  await page.getByRole("button", { name: "Create" }).click();
  await editor.getByRole("textbox", { name: "Usual answer" }).click();
  await keys.type("Ash");
  await becomes('    "Dusk."\n    show pim wide with dissolve\n    input who "Who are you?" default "Ash"\n    return\n');
});

test("script without a form is kept, and findings stand on their lines", async (t) => {
  const { editor, becomes, keys } = await openScene(t, '    "Dusk."\n    while oil > 0:  # burn\n        $ oil -= 1\n    show gull\n    return\n');
  await editor.getByRole("group", { name: "Show" }).getByRole("note").getByText("gull").waitFor();
  const script = editor.getByRole("group", { name: "Script" });
  await script.getByRole("textbox").fill("while oil >:");
  await editor.getByRole("textbox", { name: "Line", exact: true }).click();
  await keys.press("End");
  await keys.type(" Cold.");
  await script.getByText("Not saved").waitFor();
  await becomes('    "Dusk. Cold."\n    while oil > 0:  # burn\n        $ oil -= 1\n    show gull\n    return\n');
  await script.getByRole("textbox").fill("while oil > 1:\n    $ oil -= 1");
  await keys.press("Control+s");
  await becomes('    "Dusk. Cold."\n    while oil > 1:\n        $ oil -= 1\n    show gull\n    return\n');
});

test("a caption and a comment outlast the last choice, and a script block the view", async (t) => {
  const { page, editor, becomes, keys } = await openScene(t, '    "Dusk."\n    menu:\n        w "Well?"\n        "She waits."\n        # Soon.\n        "Go.":\n            pass\n    while oil > 0:\n        $ oil -= 1\n    return\n');
  await editor.getByRole("textbox", { name: "Choice", exact: true }).click();
  await editor.getByRole("group", { name: "Choice: Go." }).getByRole("button", { name: "Line actions" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await becomes('    "Dusk."\n    w "Well?"\n    "She waits."\n    # Soon.\n    while oil > 0:\n        $ oil -= 1\n    return\n');
  await editor.getByRole("group", { name: "Script" }).getByRole("textbox").fill("while oil > 1:\n    $ oil -= 1");
  await keys.press("Alt+7");
  await becomes('    "Dusk."\n    w "Well?"\n    "She waits."\n    # Soon.\n    while oil > 1:\n        $ oil -= 1\n    return\n');
});
