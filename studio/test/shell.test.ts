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

test("a Twine story opens as text, and converts", async (t) => {
  const { page, folder, read, shot } = await openStudio(t, { from: join(repository, "examples", "adventure") });
  await page.getByRole("textbox", { name: /\.twee$/ }).waitFor();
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
