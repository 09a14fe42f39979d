import assert from "node:assert/strict";
import { test } from "node:test";
import type { EditPart as Part } from "../src/api/types.gen";
import { remove, unwire, wire, type Bench } from "../src/nodes/wiring";
import { partWords } from "../src/scene/words";
import { drag } from "./drag";
import { novella, openStudio } from "./harness";
import { pick as pickFrom } from "./pick";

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
  const { page, show, holds, folder } = await openStudio(t, { empty: true, files: { "story.novella": story } });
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

  await drag(page, node("Narrator: Zero."), page.getByRole("button", { name: "Add a node after If brave" }));
  await holds("story.novella", '    if brave:\n        "Zero."\n        "Three."\n');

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
  await drag(page, node(/^Compare/).locator(".source"), node(/^Or/).locator(".target").nth(1));
  await holds("story.novella", "    if brave or coins > 0:\n");

  await node(/^Or/).press("Delete");
  await holds("story.novella", "    if brave:\n");
  await novella("fmt", "--check", folder);
});

test("a choice is given a condition, and an effect is wired", async (t) => {
  const choices = 'default coins = 0\n\nlabel start:\n    menu:\n        "Pay":\n            $ coins -= 1\n    return\n';
  const { page, show, holds } = await openStudio(t, { empty: true, files: { "story.novella": choices } });
  await show("Nodes");
  const parts = page.getByRole("region", { name: "Function graph" });
  const feed = async (socket: string, part: string) => {
    await parts.getByRole("button", { name: socket, exact: true }).click();
    await page.getByRole("menuitem", { name: part, exact: true }).click();
  };
  await page.getByRole("group", { name: "Pay", exact: true }).click();
  await page.getByRole("button", { name: "Offer only if…" }).click();
  await feed("Offered if", "Scene visited");
  await pickFrom(parts.getByRole("combobox"), "Start");
  await holds("story.novella", /"Pay" if \w+\("start"\):/);

  await page.getByRole("group", { name: /^Variable: coins/ }).click();
  await feed("Actions for Number", "Pass through");
  await page.getByRole("menuitem", { name: "Arithmetic" }).click();
  await feed("Right", "Number");
  await holds("story.novella", "$ coins -= 1 + 0\n");
});

test("wiring loses no part, and closes no loop", () => {
  const [a, b, c] = ["a", "b", "c"].map((text): Part => ({ kind: "variable", text })) as [Part, Part, Part];
  const bench: Bench = [{ kind: "and", parts: [a, { kind: "not", parts: [b] }] }, c];
  const words = (after: Bench) => after.map((part) => partWords(part)).join("; ");
  assert.equal(words(wire(bench, [1], [0, 0])), "c and not b; a");
  assert.equal(words(wire(bench, [1], [0, 2])), "a and not b and c");
  assert.equal(words(wire(bench, [0, 0], [0, 1, 0])), "a and not a; c; b");
  assert.equal(wire(bench, [0], [0, 1, 0]), bench);
  assert.equal(words(unwire(bench, [0, 1])), "a and …; c; not b");
  assert.equal(words(remove(bench, [0])), "a; c; not b");
  assert.equal(words(remove(bench, [1])), "a and not b");
});
