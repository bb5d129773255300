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
