import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openStudio } from "./harness";
import { pick } from "./pick";

test("characters and variables are changed and renamed in their forms", async (t) => {
  const { page, show, holds, shot } = await openStudio(t);
  await show("Characters");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill('Wren "Red" Hale');
  await page.getByRole("button", { name: "#8fc7ff" }).click();
  await page.getByRole("checkbox", { name: "In italics" }).check();
  await holds("script.novella", 'define w = Character("Wren \\"Red\\" Hale", color="#8fc7ff", image="wren", what_italic=True)');
  await page.getByRole("button", { name: "Delete character" }).click();
  await page.getByRole("alert").getByText("still used").waitFor();
  await shot("characters");

  await show("Variables");
  await page.getByRole("combobox", { name: "Starts as" }).selectOption("True");
  await page.getByRole("textbox", { name: "Name" }).fill("Has the map");
  await page.keyboard.press("Enter");
  await holds("script.novella", /default has_the_map = True[^]*\$ has_the_map = True[^]*if has_the_map:/);
  await page.getByRole("heading", { name: "has_the_map" }).waitFor();
  await shot("variables");
  await page.getByRole("button", { name: "if has_the_map:" }).click();
  await page.getByRole("region", { name: "Scene editor" }).getByRole("heading", { name: "Over the hill" }).waitFor();
});

test("settings are set and reset, and the preview follows", async (t) => {
  const { page, show, holds, read, shot } = await openStudio(t, { dark: true });
  const original = await read("options.novella");
  await show("Theme");
  const preview = page.getByRole("img", { name: "Preview" });
  const drawn = () =>
    preview.and(page.locator("[src]")).evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      return canvas.toDataURL();
    });
  let before = "";
  await eventually(async () => (before = await drawn()));
  await page.getByRole("textbox", { name: "Text colour", exact: true }).fill("ff8800");
  await page.keyboard.press("Enter");
  await holds("options.novella", 'define theme.text_color = "#ff8800"');
  await eventually(async () => assert((await drawn()) !== before, "the preview is as it was"));
  await shot("theme");
  await page.getByRole("spinbutton", { name: "Choice padding, top" }).fill("20");
  await page.keyboard.press("Enter");
  await holds("options.novella", "define theme.choice_padding = (28, 20, 28, 12)");
  await shot("theme-choices");
  await page.getByRole("button", { name: "Reset text colour" }).click();
  await page.getByRole("button", { name: "Reset choice padding" }).click();
  await eventually(async () => assert.equal(await read("options.novella"), original));

  await show("Settings");
  await page.getByRole("spinbutton", { name: "Width" }).fill("3");
  await page.getByRole("checkbox", { name: "Autosave" }).uncheck();
  await pick(page.getByRole("combobox", { name: "Menu transition" }), "fade");
  await holds("options.novella", "define config.width = 16\ndefine config.autosave = False\ndefine config.menu_transition = fade\n");
  await shot("settings");
});
