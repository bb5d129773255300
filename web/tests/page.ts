// What the tests share.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const CRATE = resolve(import.meta.dirname, "../..");
export const SOLUTIONS = resolve(CRATE, "tests/check/solutions");

/** Every test also fails on an uncaught error, and on a request to another host. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !url.startsWith("blob:")) faults.push(url);
    });
    await page.goto(".");
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const solution = (name: string) => readFileSync(resolve(SOLUTIONS, name), "utf8");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const editor = (page: Page) => page.locator(".cm-content");
export const results = (page: Page) => page.locator(".results");
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export const literal = (page: Page, part: string) => page.getByLabel(`The ${part} as a literal`);
export const cell = (page: Page, part: string, row: number, col: number) =>
  page
    .getByRole("grid", { name: part })
    .getByLabel(`Bump at row ${row}, column ${col}`, { exact: true });

export const expectGrid = (page: Page, part: string, grid: string) =>
  expect(literal(page, part)).toHaveValue(grid.replaceAll("],", "],\n "));

export async function centre(element: Locator): Promise<[number, number]> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

export async function pasteInto(field: Locator, text: string) {
  await field.page().evaluate((text) => navigator.clipboard.writeText(text), text);
  await field.press("ControlOrMeta+a");
  await field.press("ControlOrMeta+v");
}

export const paste = (page: Page, code: string) => pasteInto(editor(page), code);

export async function start(page: Page, code: string) {
  await paste(page, code);
  await page.locator("button.primary").click();
}

export const finished = (page: Page) => expect(page.getByRole("progressbar")).toHaveCount(0);

export async function check(page: Page, code: string) {
  await start(page, code);
  await finished(page);
}

/** The test cases that the page offers for the site. */
export async function counterexamples(page: Page) {
  const lists = await page.locator(".copies").all();
  const texts = await Promise.all(lists.map((list) => list.locator("code").allTextContents()));
  return texts.map((fields) => {
    const [key, lock, opens] = fields.slice(0, 3).map((text) => JSON.parse(text) as unknown);
    return { key, lock, opens };
  });
}

/** What axe finds wrong with the page as it is, in light and in dark. */
export async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
    found.push(
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`),
      ),
    );
  }
  return found;
}
