import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { drag } from "./drag";
import { eventually, novella, openStudio, settle } from "./harness";
import { pick } from "./pick";

const story = `default coin = False

label start:
    "The ferry waits."
    menu:
        "Pay":
            $ coin = True
            jump deck
        "Go home":
            return

label deck:
    "Spray comes over the <b>rail</b>."
    return

label attic:
    "Nobody comes here."
    return
`;

const card = (page: Page, title: string) => page.getByRole("group", { name: new RegExp(`^Scene ${title}(,|$)`) });
const port = (scene: Locator, exit: number | "new") => scene.locator(`[data-handleid="${exit}"]`);

test("scenes are wired, made, moved, renamed and deleted by pointer, and it all undoes", async (t) => {
  const { page, holds, read, folder } = await openStudio(t, { empty: true, files: { "story.novella": story } });
  await card(page, "Deck").getByText("Spray comes over the <b>rail</b>.").waitFor();
  await card(page, "Attic").getByText("Unreachable").waitFor();

  await drag(page, port(card(page, "Start"), 1), card(page, "Attic"));
  await holds("story.novella", '"Go home":\n            jump attic\n');
  await card(page, "Attic").getByText("Unreachable").waitFor({ state: "detached" });

  await page.getByRole("button", { name: "Zoom out" }).click();
  await drag(page, port(card(page, "Deck"), 0), { x: 90, y: 0 });
  await page.getByRole("textbox", { name: "Name" }).fill("Far shore");
  await page.getByRole("button", { name: "Create" }).click();
  await holds("story.novella", "    jump far_shore\n");
  await holds(".novella-studio.json", '"far_shore"');

  const placed = await read(".novella-studio.json");
  await drag(page, card(page, "Attic"), { x: 40, y: 90 });
  await eventually(async () => assert.notEqual(await read(".novella-studio.json"), placed));
  await settle(page);
  const place = (title: string) => card(page, title).evaluate((node) => node.style.transform);
  const moved = await place("Attic");
  await card(page, "Attic").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Rename…" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Loft");
  await page.getByRole("button", { name: "Rename" }).click();
  assert.equal(await place("Loft"), moved);
  await novella("lint", folder);

  await card(page, "Loft").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("The choice “Go home” in “Start” now ends the story.").waitFor();
  await pick(dialog.getByRole("combobox"), "Far shore");
  await dialog.getByText("now leads to “Far shore”.").waitFor();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await card(page, "Loft").waitFor({ state: "detached" });
  await holds("story.novella", '"Go home":\n            jump far_shore\n');

  for (let step = 0; step < 5; step++) await page.keyboard.press("Control+z");
  await eventually(async () => assert.equal(await read("story.novella"), story));
});

test("of wires that share a tip, the selected one is dragged, and the script and the graph follow each other", async (t) => {
  const joined = story.replace('"Go home":\n            return', '"Go home":\n            jump deck');
  const { page, holds, show } = await openStudio(t, { empty: true, files: { "story.novella": joined } });
  const wire = page.locator('.react-flow__edge[data-id="start/0"]');
  await wire.dispatchEvent("click");
  await drag(page, wire.locator(".react-flow__edgeupdater"), card(page, "Attic"));
  await holds("story.novella", joined.replace("jump deck", "jump attic"));

  await card(page, "Attic").getByRole("heading").click();
  await show("Script");
  await page.locator(".cm-activeLine").getByText("attic").waitFor();
  await page.getByRole("textbox", { name: "story.novella" }).getByText("Spray").click();
  await show("Story");
  await card(page, "Deck").and(page.locator(".selected")).waitFor();
});

test("the keyboard finds and connects scenes, and a check lights up the route to an ending", async (t) => {
  const { page, holds } = await openStudio(t, { empty: true, files: { "story.novella": story } });
  await card(page, "Deck").waitFor();
  await page.keyboard.press("Control+f");
  await page.keyboard.type("spray");
  await page.keyboard.press("Enter");
  await card(page, "Deck").and(page.locator(":focus")).waitFor();
  await page.keyboard.press("c");
  await page.getByRole("dialog").getByRole("combobox", { name: "Scene" }).press("Enter");
  await page.keyboard.type("attic");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Connect" }).press("Enter");
  await holds("story.novella", "    jump attic\n");
  await card(page, "Deck").getByRole("button", { name: "Go to: Attic" }).waitFor();

  await page.getByRole("button", { name: "Check routes" }).click();
  const routes = page.getByRole("region", { name: "Routes" });
  await routes.getByRole("button", { name: "Attic" }).click();
  await routes.getByRole("listitem").getByText("Pay").waitFor();
  await eventually(async () => assert.equal(await page.getByRole("group", { name: /on the route$/ }).count(), 3));
  await routes.getByRole("button", { name: "Start" }).click();
  await eventually(async () => assert.equal(await page.getByRole("group", { name: /on the route$/ }).count(), 1));
});

test("a scene is given each of the four endings, and the graph outlives a broken script", async (t) => {
  const { page, holds, write, folder } = await openStudio(t, { empty: true, files: { "story.novella": story } });
  const dialog = page.getByRole("dialog");
  const begin = async (ending: string) => {
    await card(page, "Deck").click({ button: "right" });
    await page.getByRole("menuitem", { name: ending }).click();
  };
  const lead = async (scene: string, exit: string) => {
    await dialog.getByRole("combobox", { name: "Scene" }).click();
    await page.getByRole("option", { name: scene }).click();
    await dialog.getByRole("button", { name: "Connect" }).click();
    await card(page, "Deck").getByRole("button", { name: exit }).waitFor();
  };
  const end = async () => {
    await begin("End the story");
    await holds("story.novella", /<\/b>\."\n+ {4}return\n/);
    await card(page, "Deck").getByRole("button", { name: /^The end$/ }).waitFor();
  };

  await begin("Choose a scene…");
  await dialog.getByRole("textbox").fill("Climb");
  await lead("Attic", "Climb: Attic");
  await holds("story.novella", '"Climb":\n            jump attic\n');
  await end();
  await begin("Go to a scene…");
  await lead("Attic", "Go to: Attic");
  await begin("Branch to a scene…");
  await dialog.getByRole("combobox").first().click();
  await page.getByRole("option", { name: "coin" }).click();
  await lead("Start", "If coin: Start");
  await holds("story.novella", "    if coin:\n        jump start\n    else:\n        jump attic\n");
  await novella("fmt", "--check", folder);

  await write("story.novella", `${story}label ((\n`);
  await page.getByText("This is the story as it last could be read.").waitFor();
  assert(await page.getByRole("button", { name: "New scene" }).isDisabled());
  await card(page, "Deck").waitFor();
  await page.getByRole("button", { name: "Show it" }).click();
  await page.locator(".cm-activeLine").getByText("((").waitFor();
});
