import type { Locator } from "playwright-core";

/** Opens a picker and takes an option, after typing some words if they are given. */
export async function pick(picker: Locator, option: string, typed?: string) {
  const page = picker.page();
  await picker.click();
  if (typed) await page.keyboard.type(typed);
  await page.getByRole("listbox").getByRole("option", { name: option, exact: true }).click();
}
