import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openStudio } from "./harness";

const story = '\ufefflabel start:\r\n    "One."\r\n    jump ending\r\n\r\nlabel ending:\r\n    "Two."\r\n    return\r\n';

test("typing is completed, saved, mended and undone", async (t) => {
  const { page, show, holds, read, shot } = await openStudio(t, { empty: true, files: { "script.novella": story } });
  await show("Script");
  const editor = page.getByRole("textbox", { name: "script.novella" });
  await editor.getByText('"Two."').click();
  await page.getByRole("group", { name: "Script" }).getByText("ending").waitFor();
  await page.keyboard.press("End");
  await page.keyboard.type("\ncall sta");
  await page.getByRole("option", { name: "start" }).waitFor();
  await shot("completion");
  await page.getByRole("option", { name: "start" }).click();
  await holds("script.novella", story.replace('"Two."\r\n', '"Two."\r\n    call start\r\n'));

  await page.keyboard.type("le");
  await holds("script.novella", "call startle");
  await page.getByRole("button", { name: "1 error" }).waitFor();
  await page.locator(".cm-lintRange-error").hover();
  await page.getByRole("button", { name: "Add the label startle" }).click();
  await holds("script.novella", "label startle:\r\n    return\r\n");
  await editor.focus();

  // A label typed on the cursor's line does not take the cursor away.
  await page.keyboard.press("Control+End");
  await page.keyboard.type("label last:");
  await page.getByRole("group", { name: "Script" }).getByText("Last", { exact: true }).waitFor();
  await page.keyboard.type("\npass");
  await holds("script.novella", /label last:\r\n {4}pass$/);

  const undo = page.getByRole("button", { name: "Undo" });
  await eventually(async () => {
    await editor.press("Control+z");
    assert(await undo.isDisabled());
  });
  assert.equal(await read("script.novella"), story);
  await editor.getByText("startle").first().waitFor({ state: "detached" });
});

test("a conflict shows both versions and overwrites neither", async (t) => {
  const { page, show, holds, read, write, shot } = await openStudio(t, { empty: true, files: { "script.novella": story } });
  await show("Script");
  const editor = page.getByRole("textbox", { name: "script.novella" });
  await editor.getByText('"One."').click();
  await page.keyboard.press("End");
  // The other editor saves while this one's change is on its way.
  const theirs = story.replace("Two.", "Theirs.");
  await page.route("**/script.write", (route) => write("script.novella", theirs).then(() => route.continue()), { times: 1 });
  await page.keyboard.insertText(" # mine");

  const dialog = page.getByRole("dialog", { name: "script.novella was changed elsewhere" });
  await dialog.getByRole("textbox", { name: "In the file" }).getByText("Theirs").waitFor();
  await dialog.getByRole("textbox", { name: "Yours" }).getByText("# mine").waitFor();
  await shot("conflict");
  assert.equal(await read("script.novella"), theirs);
  await dialog.getByRole("button", { name: "Keep both" }).click();
  await holds("script.novella", theirs.replace('"One."', '"One." # mine'));
  await editor.getByText("# mine").waitFor();
  await editor.getByText("Theirs").waitFor();
});
