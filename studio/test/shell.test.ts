import { test } from "node:test";
import { openStudio } from "./harness";

test("a change made elsewhere appears", async (t) => {
  const { page, write } = await openStudio(t);
  await page.getByRole("button", { name: "No problems" }).waitFor();
  await write("more.novella", "label more:\n    jump nowhere\n");
  await page.getByRole("button", { name: "1 error" }).click();
  await page.getByRole("region", { name: "Problems" }).getByText("more.novella:2").waitFor();
});
