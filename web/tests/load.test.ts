import { gzipSync } from "node:zlib";
import { button, expect, test } from "./page";

test("the first load is at most 600 kB with gzip", async ({ page, request }) => {
  await expect(button(page, "Check")).toBeVisible();
  await page.waitForLoadState("networkidle");
  const urls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  expect(urls.join()).toContain(".wasm");
  let bytes = 0;
  for (const url of new Set([page.url(), ...urls]))
    bytes += gzipSync(await (await request.get(url)).body()).length;
  console.log(`first load: ${Math.round(bytes / 1000)} kB`);
  expect(bytes).toBeLessThanOrEqual(600_000);
});

test("the page says that it is loading", async ({ page, context }) => {
  let arrive = () => undefined as void;
  const held = new Promise<void>((resolve) => (arrive = resolve));
  await context.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await expect(page.getByRole("status")).toContainText("Loading");
  arrive();
  await expect(button(page, "Check")).toBeVisible();
  await expect(page.getByText("Loading")).toHaveCount(0);
});

test("the footer leads to the notices of what is shipped", async ({ page }) => {
  await page.getByRole("link", { name: "Licences" }).click();
  const text = await page.locator("pre").textContent();
  for (const name of ["Pyodide", "CPython", "sucrase", "preact", "bitvec", "serde_json"])
    expect(text).toMatch(new RegExp(`^={80}\\n${name} \\d`, "m"));
  for (const words of [
    "Mozilla Public License Version 2.0",
    "PYTHON SOFTWARE FOUNDATION LICENSE",
    "HACL* Contributors",
  ])
    expect(text).toContain(words);
});
