// A new writer's first hour. With NOVELLA_SHOTS set, it keeps the tutorial's pictures.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import type { FrameLocator, Page } from "playwright-core";
import { mill, miller } from "./art";
import { drag } from "./drag";
import { eventually, novella, openStudio } from "./harness";
import { pick } from "./pick";

// The first run compiles the player.
const compiling = { timeout: 600_000 };

const added = `    jump the_mill

label the_mill:
    scene bg mill with fade
    show oda calm at right with dissolve
    oda "Rain is coming, and the flour is still outside."

    menu:
        "Help with the sacks.":
            $ trust += 1
            oda smile "Mind your back."

        "Walk on.":
            "She watches you go."

    if trust >= 1:
        jump warm_supper
    else:
        jump cold_night

label warm_supper:
    oda "There is soup, and a bed in the loft."
    return

label cold_night:
    scene black with fade
    "You sleep under a hedge, and it drips."
    return
`;

const opening = ["Oda: Rain is coming, and the flour is still outside.", "1: Help with the sacks.\n2: Walk on."];
const playthroughs: [choice: string, lines: string[]][] = [
  ["Help with the sacks.", [...opening, "Oda: Mind your back.", "Oda: There is soup, and a bed in the loft."]],
  ["Walk on.", [...opening, "She watches you go.", "You sleep under a hedge, and it drips."]],
];

async function keepPicture(page: Page, name: string) {
  const folder = process.env.NOVELLA_SHOTS;
  if (!folder) return;
  await page.getByText("Saved", { exact: true }).waitFor();
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true], .toast"));
  const { data } = await (await page.context().newCDPSession(page)).send("Page.captureScreenshot", { format: "webp", quality: 80 });
  await writeFile(join(folder, `${name}.webp`), data, "base64");
}

/** Plays with the pointer, and notes each line that the game offers to a screen reader. */
async function readerOf(page: Page, game: FrameLocator) {
  const heard = await game.locator("#line").evaluateHandle((line) => {
    const lines = new Set([line.textContent]);
    new MutationObserver(() => lines.add(line.textContent)).observe(line, { childList: true });
    return lines;
  });
  const frame = await page.locator("iframe[title=Game]").boundingBox();
  assert(frame);
  return {
    /** A place where a click can only go on with the story. */
    sky: { x: frame.x + frame.width * 0.9, y: frame.y + frame.height * 0.1 },
    lines: () => heard.evaluate((lines) => [...lines].filter(Boolean)),
    /** A click may only finish a transition or the typing of a line. One too many loses no line, since all are noted. */
    clickUntil: async (at: { x: number; y: number }, done: () => Promise<boolean>) => {
      for (let clicks = 0; !(await done()); clicks++) {
        assert(clicks < 100, "the game does not go on");
        await page.mouse.click(at.x, at.y);
        await heard.evaluate(async () => {
          for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
        });
      }
    },
  };
}

test("a whole game is made by pointer and forms", async (t) => {
  const { page, folder, read, holds, show } = await openStudio(t, { played: true });
  const template = await read("script.novella");
  const keys = page.keyboard;
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const editor = page.getByRole("region", { name: "Scene editor" });
  const control = (name: string) => editor.getByRole("combobox", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const opened = (title: string) => editor.getByRole("heading", { name: title }).waitFor();
  const choose = async (opener: () => Promise<void>, ...files: ReturnType<typeof mill>[]) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener()]);
    await chooser.setFiles(files);
  };
  const picture = (name: string) => keepPicture(page, name);
  await opened("Start");
  await picture("1-start");

  // A character, with her pictures.
  await show("Characters");
  await button("New character").click();
  await dialog.getByRole("textbox", { name: "Name" }).fill("Oda");
  await button("Create").click();
  const form = page.getByRole("region", { name: "Oda", exact: true });
  await choose(() => form.getByRole("button", { name: "Import pictures" }).click(), miller("calm.svg", "M184,242 L216,242"), miller("smile.svg", "M176,234 Q200,260 224,234"));
  await form.getByRole("button", { name: "smile" }).click();
  await picture("2-character");

  // A scene after the last one.
  await show("Story");
  await page.getByRole("group", { name: /^Scene Over the hill/ }).getByText("Over the hill").click();
  await opened("Over the hill");
  await editor.getByRole("group", { name: /^Note/ }).getByRole("button", { name: "Line actions" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await editor.getByRole("group", { name: /^Note/ }).waitFor({ state: "detached" });
  await editor.getByRole("group", { name: "End" }).getByText("End", { exact: true }).click();
  await button("Add go to").click();
  await pick(control("Scene"), "New scene “The mill”", "The mill");
  await button("Open The mill").click();
  await opened("The mill");

  await button("Add background").click();
  await choose(() => pick(control("Background"), "Import…"), mill("Mill.svg"));
  await holds("script.novella", "scene bg mill");
  await button("Add show").click();
  await pick(control("Picture"), "oda calm");
  await pick(control("Position"), "left");
  await button("Add line").click();
  await pick(control("Speaker"), "Oda");
  await editor.getByRole("textbox", { name: "Line" }).fill("Rain is coming, and the flour is still outside.");

  // A choice that changes a variable.
  await button("Add choices").click();
  await keys.type("Help with the sacks.\n");
  await button("Add variable").click();
  await pick(control("Variable"), "New variable “trust”", "trust");
  await dialog.getByRole("tab", { name: "Number" }).click();
  await button("Create").click();
  await control("Change").waitFor();
  await button("Add line").click();
  await keys.type("Oda: Mind your back.");
  await pick(editor.getByRole("group", { name: "Line: Mind your back." }).getByRole("combobox", { name: "Expression" }), "smile");
  await editor.getByRole("textbox", { name: "Choice" }).last().click();
  await keys.type("Walk on.\nShe watches you go.\n\n\n");

  // A branch on it, to two endings.
  await button("Add branch").click();
  await pick(control("About"), "trust");
  for (const ending of ["Warm supper", "Cold night"]) {
    await button("What happens then").first().click();
    await button("Add go to").click();
    await pick(control("Scene").last(), `New scene “${ending}”`, ending);
    await button(`Open ${ending}`).waitFor();
  }
  await holds("script.novella", "    else:\n        jump cold_night");
  await button("Show everything").click();
  for (const [ending, line] of [["Warm supper", "Oda: There is soup, and a bed in the loft."], ["Cold night", "You sleep under a hedge, and it drips."]] as const) {
    await page.getByRole("group", { name: new RegExp(`^Scene ${ending}`) }).getByText(ending).first().click();
    await opened(ending);
    await editor.getByRole("textbox", { name: "Line" }).click();
    if (ending === "Cold night") {
      await button("Add background").click();
      await pick(control("Background"), "black");
      await button("Add line").click();
    }
    await keys.type(line);
  }

  // She crosses the stage.
  await page.getByRole("group", { name: /^Scene The mill/ }).getByText("The mill").first().click();
  await opened("The mill");
  await editor.getByRole("textbox", { name: "Line" }).first().click();
  await button("Show everything").click();
  await picture("3-scene");
  await show("Stage");
  const stage = page.getByRole("application", { name: "Stage" }).and(page.locator("[aria-busy=false]"));
  const oda = stage.getByRole("button", { name: "oda calm" });
  const figure = await oda.boundingBox();
  assert(figure);
  await drag(page, oda, { x: Number(await stage.getAttribute("width")) - figure.width - 2, y: 0 });
  await holds("script.novella", "show oda calm at right");
  await oda.waitFor();
  await picture("4-stage");

  // Both endings.
  await show("Story");
  const game = page.frameLocator("iframe[title=Game]");
  for (const [choice, lines] of playthroughs) {
    await button("Play scene").click();
    await game.getByText("Rain is coming").waitFor({ state: "attached", ...compiling });
    const reader = await readerOf(page, game);
    const option = game.getByRole("button", { name: choice });
    await reader.clickUntil(reader.sky, async () => (await option.count()) > 0);
    if (choice === "Walk on.") await picture("5-play");
    const box = await option.boundingBox();
    assert(box);
    await reader.clickUntil({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, async () => (await option.count()) === 0);
    await reader.clickUntil(reader.sky, async () => (await reader.lines()).length >= lines.length);
    assert.deepEqual(await reader.lines(), lines);
    await button("Close the player").click();
  }

  await show("Theme");
  await page.getByRole("textbox", { name: "Surface", exact: true }).fill("#2b2038");
  await keys.press("Enter");
  await holds("options.novella", 'define theme.surface = "#2b2038"');
  await button("Use the dark look").click();
  await picture("6-theme");
  await button("Use the light look").click();

  await show("Story");
  await button("Build").click();
  await dialog.getByRole("checkbox", { name: "Web" }).waitFor();
  await picture("7-build");
  await dialog.getByRole("button", { name: "Build" }).click();
  await page.getByRole("dialog", { name: "Your game is ready" }).waitFor(compiling);
  assert.match(await read("dist/web/index.html"), /<title>My Story</);

  const expected = template
    .replace('image="wren")\n', 'image="wren")\ndefine oda = Character("Oda", color="#f2c879", image="oda")\n')
    .replace("default took_map = False\n", "default took_map = False\ndefault trust = 0\n")
    .replace("    # With nothing to return to, return ends the game.\n    return\n", added);
  await eventually(async () => assert.equal(await read("script.novella"), expected));
  assert.equal(await novella("lint", "--json", folder), "");
  await novella("fmt", "--check", folder);
});
