import { test } from "node:test";
import { drag } from "./drag";
import { novella, openStudio } from "./harness";

const story = `default coins = 2
default brave = False

label start:
    "One."  # Kept.
    "Two."
    if brave:
        "Three."
    return
`;

test("nodes are added, rewired and deleted, and a condition is wired from parts", async (t) => {
  const { page, show, holds, folder, shot } = await openStudio(t, { empty: true, files: { "story.novella": story } });
  await show("Nodes");
  const node = (name: string | RegExp) => page.getByRole("group", { name, exact: true });
  const pick = (name: string) => page.getByRole("menuitem", { name, exact: true }).click();

  await drag(page, node("Start").locator(".source"), node("Narrator: Two."));
  await holds("story.novella", 'label start:\n    "Two."\n    "One."  # Kept.\n');

  await page.getByRole("button", { name: "Add a node after Start" }).click();
  await pick("Line");
  await page.getByRole("region", { name: "Line" }).getByRole("textbox").fill("Zero.");
  await page.keyboard.press("Enter");
  await holds("story.novella", 'label start:\n    "Zero."\n    "Two."\n');

  await node("Narrator: Two.").click();
  await page.keyboard.press("Delete");
  await holds("story.novella", '    "Zero."\n    "One."  # Kept.\n');

  await node("If brave").click();
  const parts = page.getByRole("region", { name: "Function graph" });
  await parts.getByRole("button", { name: "Actions for Variable" }).click();
  await pick("Pass through");
  await pick("Or");
  await parts.getByRole("button", { name: "Add a part" }).click();
  await pick("Compare");
  await node(/^Compare/).getByRole("button", { name: "Left" }).click();
  await pick("Variable");
  await node("Variable: …").getByRole("combobox").click();
  await page.getByRole("option", { name: "coins" }).click();
  await node(/^Compare/).getByRole("button", { name: "Right" }).click();
  await pick("Number");
  await node(/^Compare/).getByRole("combobox").selectOption(">");
  await shot("loose parts");
  await drag(page, node(/^Compare/).locator(".source"), node(/^Or/).locator(".target").nth(1));
  await holds("story.novella", "    if brave or coins > 0:\n");

  await node(/^Or/).press("Delete");
  await holds("story.novella", "    if brave:\n");
  await novella("fmt", "--check", folder);
});
