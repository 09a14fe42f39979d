import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { settle } from "./harness";

interface Point {
  x: number;
  y: number;
}

async function centre(element: Locator): Promise<Point> {
  const box = await element.boundingBox();
  assert(box, "it is not drawn");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Drags with the pointer, to another element or by some pixels. */
export async function drag(page: Page, from: Locator, to: Locator | Point) {
  await settle(page);
  await from.hover();
  const start = await centre(from);
  const end = "x" in to ? { x: start.x + to.x, y: start.y + to.y } : await centre(to);
  await page.mouse.down();
  await page.mouse.move(start.x + 6, start.y);
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}
