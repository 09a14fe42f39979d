import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, novella, openStudio, repository } from "./harness";

test("a change made elsewhere appears, and so does a stopped server", async (t) => {
  const { page, write, read, kill, shot } = await openStudio(t, { dark: true });
  await page.getByRole("button", { name: "No problems" }).waitFor();
  await write("more.novella", 'label more:\n    "<img src=x onerror=alert(1)>"\n    jump nowhere\n');
  await page.getByRole("button", { name: "1 error" }).click();
  await page.getByRole("region", { name: "Problems" }).getByText("more.novella:3").click();
  const editor = page.getByRole("textbox", { name: "more.novella" });
  await editor.getByText("<img src=x onerror=alert(1)>").waitFor();
  await shot("problems");

  await page.getByRole("button", { name: "Keyboard shortcuts" }).click();
  await page.getByRole("dialog").getByText("Go to the definition").waitFor();
  await shot("shortcuts");
  await page.keyboard.press("Escape");

  const saved = await read("more.novella");
  await kill();
  await page.getByText("Studio has stopped.").waitFor();
  await editor.click();
  await page.keyboard.type("# kept");
  await page.getByText("What you typed here has not been saved.").waitFor();
  await editor.getByText("# kept").waitFor();
  assert.equal(await read("more.novella"), saved);
});

const chapters = {
  "one.novella": 'label start:\n    "The ferry waits."\n    jump pier\n',
  "two.novella": 'label pier:\n    "Gulls."\n    "It is a {i}long{/i} pier."\n    return\n',
};

test("search goes to a line, and undo goes back to what it changes", async (t) => {
  const { page, show, holds } = await openStudio(t, { empty: true, files: chapters });
  const status = page.getByRole("contentinfo");
  await show("Script");
  await page.keyboard.press("Control+Shift+F");
  await page.getByRole("searchbox").fill("LONG pier");
  await page.getByRole("option", { name: "It is a long pier." }).click();
  await status.getByText("two.novella, line 3").waitFor();
  await page.getByRole("textbox", { name: "two.novella" }).getByText("Gulls").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" # Loud.");
  await holds("two.novella", "# Loud.");

  await page.getByRole("button", { name: "one.novella" }).click();
  await status.getByText("one.novella, line 1").waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await status.getByText("two.novella, line 2").waitFor();
  await holds("two.novella", chapters["two.novella"]);
});

test("a conflict in one of the files that a rename reaches changes none", async (t) => {
  const { page, read, write } = await openStudio(t, { empty: true, files: chapters });
  const theirs = chapters["one.novella"].replace("ferry", "barge");
  await page.route("**/story.renameScene", (route) => write("one.novella", theirs).then(() => route.continue()));
  await page.getByRole("group", { name: "Scene Pier" }).press("F2");
  await page.getByRole("textbox", { name: "Name" }).fill("Quay");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: "one.novella was changed elsewhere" });
  await dialog.getByText("none was touched").waitFor();
  assert.equal(await dialog.getByRole("button", { name: /^Keep/ }).count(), 0);
  assert.deepEqual([await read("one.novella"), await read("two.novella")], [theirs, chapters["two.novella"]]);
});

test("markup in a story is text in every view, light or dark", async (t) => {
  const markup = "<img id=made src=x>";
  const story = `define config.title = "${markup}"\ndefine e = Character("${markup}")\ndefault v = "${markup}"\n\nlabel start:\n    e "${markup}"\n    menu:\n        "${markup}":\n            return\n`;
  const { page, show } = await openStudio(t, { empty: true, files: { "story.novella": story } });
  const main = page.getByRole("main");
  for (const view of ["Story", "Nodes", "Stage", "Script", "Characters", "Variables"]) {
    await show(view);
    // A field's value is in the snapshot alone, and the script's text in the page alone.
    await eventually(async () => assert(((await main.ariaSnapshot()) + (await main.innerText())).includes(markup), view));
    assert.equal(await page.locator("#made").count(), 0, view);
  }
  const ground = () => page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
  const light = await ground();
  await page.getByRole("button", { name: "Use the dark look" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Use the light look" }).waitFor();
  assert.notEqual(await ground(), light);
});

test("a Twine story opens as text, and converts", async (t) => {
  const { page, folder, read, shot } = await openStudio(t, { from: join(repository, "examples", "adventure") });
  await page.getByRole("textbox", { name: /\.twee$/ }).waitFor();
  await page.getByRole("group", { name: "Scene Take the twine" }).waitFor();
  const characters = page.getByRole("navigation").getByRole("button", { name: "Characters" });
  await page.getByRole("button", { name: "Convert…" }).click();
  assert.equal(await characters.count(), 0);
  await shot("convert");
  await page.getByRole("dialog").getByRole("button", { name: "Convert" }).click();
  await characters.waitFor();
  await novella("lint", folder);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Convert…" }).waitFor();
  await eventually(() => assert.rejects(read("game.novella")));
});
