import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, novella, openStudio, settle, type Studio } from "./harness";

/** The stage editor at the line that says some words. */
async function openStage({ page, show }: Studio, words: string) {
  await show("Stage");
  const stage = page.getByRole("application", { name: "Stage" });
  const settled = () => settle(page).then(() => stage.and(page.locator("[aria-busy=false]")).waitFor());
  await page.getByRole("region", { name: "Lines" }).getByRole("button", { name: words }).click();
  await settled();
  const middle = async (target: Locator) => {
    await settled();
    const box = await target.boundingBox();
    assert(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  return {
    stage,
    settled,
    middle,
    /** Drags by shares of the stage's width, and calls `midway` before letting go. */
    drag: async (target: Locator, across: number, down: number, midway?: () => Promise<void>) => {
      const { x, y } = await middle(target);
      const width = Number(await stage.getAttribute("width"));
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across * width, y + down * width, { steps: 4 });
      await midway?.();
      await page.mouse.up();
    },
    menu: async (target: Locator, ...path: string[]) => {
      const { x, y } = await middle(target);
      await page.mouse.click(x, y, { button: "right" });
      for (const name of path) await page.getByRole("menu").locator("button").filter({ hasText: name }).click();
    },
  };
}

test("a figure is moved, sized, turned and stacked by hand", async (t) => {
  const studio = await openStudio(t);
  const { page, holds, read, shot } = studio;
  const original = await read("script.novella");
  const { stage, settled, drag, menu } = await openStage(studio, "There you are");
  const wren = stage.getByRole("button", { name: "wren calm" });
  await shot("stage");

  const [box, whole] = [await wren.boundingBox(), Number(await stage.getAttribute("width"))];
  await drag(wren, 0.995 - (box?.width ?? 0) / whole, 0.004, async () => {
    await stage.locator("g[visibility=visible]").waitFor();
    await stage.getByText("Right").waitFor();
    await shot("stage dragging");
  });
  await holds("script.novella", original.replace("at left", "at right"));

  await drag(stage.getByRole("img", { name: "Size handle" }).first(), 0.03, 0.12);
  await holds("script.novella", /show wren calm at right with dissolve:\n {8}zoom 0\.\d+\n\n/);
  await drag(stage.getByRole("img", { name: "Turn handle" }), -0.05, 0);
  await holds("script.novella", /show wren calm with dissolve:\n {8}xcenter 0\.\d+ ycenter 0\.\d+\n {8}zoom 0\.\d+\n {8}rotate -\d+\n\n/);
  await settled();
  assert.match(await page.getByRole("region", { name: "Lines" }).locator("[aria-current=true]").innerText(), /There you are/);
  await shot("stage turned");

  const across = page.getByRole("spinbutton", { name: "Across" });
  const before = Number(await across.inputValue());
  await wren.press("Shift+ArrowLeft");
  await eventually(async () => assert(Math.abs(Number(await across.inputValue()) - (before - 10)) <= 2));

  await settled();
  await page.getByRole("checkbox", { name: "From this line on" }).check();
  await page.getByRole("region", { name: "Asset library" }).getByRole("button", { name: "bg hill" }).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Use as the background" }).click();
  await holds("script.novella", /scene bg hill\n+ {4}w "There/);
  await wren.waitFor({ state: "detached" });
  await settled();
  await page.getByRole("region", { name: "Asset library" }).getByRole("button", { name: "wren happy" }).dragTo(stage);
  await holds("script.novella", "show wren happy at center\n");
  const happy = stage.getByRole("button", { name: "wren happy" });
  await menu(happy, "Traits", "Float");
  await holds("traits.novella", "transform floating:");
  await menu(happy, "Send backward");
  await holds("script.novella", /show wren happy.* behind bg/);

  await page.getByRole("button", { name: "Lock wren happy" }).click();
  await holds(".novella-studio.json", '"start wren": {"locked":true}');
  await novella("fmt", "--check", studio.folder);
  await novella("lint", studio.folder);
});

const objects = `<NoveltyML>
  <Set name="Lamp" pivot="50%,50%" position="900,200">
    <State name="dark"><Image texture="null" color="#333344" size="160,160"/></State>
    <State name="lit"><Image texture="null" color="#FFE080" size="160,160"/></State>
  </Set>
  <Button name="Door" position="560,120" size="200,80" text="Open">
    <Default><Image texture="null" color="#804020"/></Default>
    <Label/>
  </Button>
</NoveltyML>
`;

test("objects get states, traits, actions and functions, and are saved as a prefab", async (t) => {
  const studio = await openStudio(t, { dark: true, files: { "things.nml": objects, "things.as": "void light() { $lit = 1; }\n" } });
  const { page, holds, shot } = studio;
  const { stage, settled, menu } = await openStage(studio, "There you are");
  const shelf = page.getByRole("region", { name: "Asset library" });
  const [lamp, door] = [stage.getByRole("button", { name: "Lamp" }), stage.getByRole("button", { name: "Door" })];
  await shelf.getByRole("button", { name: "Lamp" }).dblclick();
  await lamp.waitFor();
  await menu(lamp, "Switch state", "lit");
  await holds("script.novella", "show Lamp lit\n");
  await menu(lamp, "Traits", "Spin");
  await holds("things.nml", '    <Traits>\n      <ConstantRotation speed="60d"/>\n    </Traits>\n  </Set>');

  await settled();
  await shelf.getByRole("button", { name: "Door" }).dblclick();
  await door.waitFor();
  await menu(door);
  await shot("stage menu");
  await page.getByRole("menuitem", { name: "Action when clicked…" }).click();
  await page.getByRole("combobox", { name: "Action" }).selectOption("Go to a scene");
  await page.getByRole("dialog").getByRole("combobox", { name: "Scene", exact: true }).click();
  await page.getByRole("option", { name: "Over the hill" }).click();
  await shot("stage action");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await holds("things.nml", `text="Open" action="Jump('over_the_hill')">`);
  await menu(door, "Attach a function…");
  await page.getByRole("combobox", { name: "Function" }).selectOption("light");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await holds("things.nml", ' on-mouse-click="light">');

  await page.getByRole("button", { name: "Save as prefab" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("The porch");
  await page.keyboard.press("Enter");
  await holds("objects.nml", '<Instance of="Lamp"');
  await settled();
  await shelf.getByRole("button", { name: "the_porch" }).dblclick();
  await holds("script.novella", "scene the_porch");
  await stage.getByRole("button", { name: "bg", exact: true }).waitFor();
  await shot("stage prefab");

  await settled();
  await shelf.getByRole("button", { name: "New button" }).click();
  await page.keyboard.type("Ring [twice]\n");
  await holds("objects.nml", '<Button name="button_ring_twice" text="Ring [[twice]"');
  await menu(stage.getByRole("button", { name: "button_ring_twice" }), "Action when clicked…");
  await page.getByRole("combobox", { name: "Action" }).selectOption("Go on with the story");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await holds("objects.nml", 'action="Return()"');
  await shot("stage button");
  await novella("lint", studio.folder);
});

test("an object that a screen shows is chosen and given an action", async (t) => {
  const script = 'label start:\n    scene black\n    show screen Door\n    "Knock."\n    return\n';
  const studio = await openStudio(t, { empty: true, files: { "things.nml": objects, "story.novella": script } });
  const { page, holds, shot } = studio;
  const { stage, middle, menu } = await openStage(studio, "Knock");
  const door = stage.getByRole("button", { name: "Door" });
  const { x, y } = await middle(door);
  await page.mouse.click(x, y);
  await page.getByRole("list", { name: "In screens" }).getByRole("button", { name: "Door" }).and(page.locator("[aria-current=true]")).waitFor();
  await menu(door, "Action when clicked…");
  await page.getByRole("combobox", { name: "Action" }).selectOption("Go on with the story");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await holds("things.nml", 'text="Open" action="Return()">');
  await page.getByRole("region", { name: "Object" }).getByText("Return()").waitFor();
  await shot("stage screen object");
});
