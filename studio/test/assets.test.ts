import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openStudio } from "./harness";

const drawing = (fill: string) => `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="400"><rect x="40" width="120" height="400" rx="60" fill="${fill}"/></svg>`;

/** A tenth of a second of silence. */
function silence(): Buffer {
  const header = Buffer.from("524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000", "hex");
  return Buffer.concat([header, Buffer.alloc(800, 128)]);
}

test("assets are dropped in, replaced only when asked, and mend what is missing", async (t) => {
  const files = { "more.novella": 'label later:\n    show otto stern\n    "Hm."\n    return\n', "audio/bell.wav": silence() };
  const { page, show, holds, read, shot } = await openStudio(t, { files });
  await show("Assets");
  const drop = async (name: string, text: string) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text] as const,
    );
    await page.getByRole("searchbox", { name: "Search assets" }).dispatchEvent("drop", { dataTransfer });
  };

  await drop("Ada_Smile.SVG", drawing("teal"));
  await holds("images/ada/smile.svg", "teal");
  await drop("ada smile.svg", drawing("plum"));
  await page.getByRole("dialog", { name: "That name is taken" }).waitFor();
  await shot("assets clash");
  assert.match(await read("images/ada/smile.svg"), /teal/);
  await page.getByRole("button", { name: "Replace" }).click();
  await holds("images/ada/smile.svg", "plum");
  await page.keyboard.press("ControlOrMeta+Z");
  await holds("images/ada/smile.svg", "teal");

  await drop("Pier.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="1920" height="1080"><rect width="1920" height="1080"/></svg>');
  await page.getByRole("dialog", { name: "This picture does not fit the stage" }).waitFor();
  await shot("assets fit");
  await page.getByRole("button", { name: "Fit to the stage" }).click();
  await holds("images.novella", 'image bg pier = Transform("images/bg/pier.svg", xysize=(1280, 720), fit="cover")');

  await page.getByRole("button", { name: "Listen to bell.wav" }).click();
  await page.getByRole("button", { name: "wren calm" }).click();
  await page.getByRole("region", { name: "Used at" }).getByText("show wren calm").waitFor();
  await shot("assets");

  await page.getByRole("button", { name: /^Unused/ }).click();
  await eventually(async () => assert.deepEqual(await page.getByRole("region", { name: "Figures" }).getByRole("button").allInnerTexts(), ["ada smile\nUnused"]));

  await page.getByRole("button", { name: /^Missing/ }).click();
  await shot("assets missing");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file for otto stern" }).click();
  await (await chooser).setFiles({ name: "scan 12.svg", mimeType: "image/svg+xml", buffer: Buffer.from(drawing("gold")) });
  await holds("images/otto/stern.svg", "gold");
  await page.getByText("Nothing is missing").waitFor();
});
