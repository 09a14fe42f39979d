import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openStudio } from "./harness";

// The first run compiles the player.
const compiling = { timeout: 600_000 };

test("the game plays from a line with its variables, and builds", async (t) => {
  const { page, show, read, shot } = await openStudio(t, { played: true });
  await show("Script");
  await page.getByRole("textbox", { name: "script.novella" }).getByText("it folds beautifully").click();
  await page.getByRole("button", { name: "Play from this line" }).click();
  const game = page.frameLocator("iframe[title=Game]");
  await game.getByText("it folds beautifully").waitFor({ state: "attached", ...compiling });
  const tookMap = page.getByRole("row", { name: "took_map" }).getByRole("checkbox");
  await eventually(async () => assert(await tookMap.isChecked()));
  await shot("play");

  const frame = page.frames()[1];
  assert.notEqual(await frame?.evaluate(() => origin), await page.evaluate(() => origin));
  assert.deepEqual(await frame?.evaluate(() => indexedDB.databases()), []);

  await tookMap.click();
  await page.getByRole("row", { name: "took_map false" }).waitFor();
  await game.getByRole("button", { name: "Next line" }).dispatchEvent("click");
  await game.getByText("Lead on, then.").waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Close the player" }).click();

  await page.getByRole("button", { name: "Build" }).click();
  await shot("build");
  await page.getByRole("dialog").getByRole("button", { name: "Build" }).click();
  await page.getByRole("dialog", { name: "Your game is ready" }).waitFor(compiling);
  await page.getByRole("button", { name: "Show the folder" }).waitFor();
  assert.match(await read("dist/web/index.html"), /<title>My Story</);
});
