// Explore on a phone, with touches that go through the browser's own handling of gestures.

import type { Page } from "@playwright/test";
import { button, cell, centre, expect, expectGrid, literal, pasteInto, test } from "./page";

type Point = [x: number, y: number];

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
test.beforeEach(({ page }) => page.getByRole("link", { name: "Explore" }).tap());

/** Moves each finger from its first point to its second. */
async function gesture(page: Page, ...fingers: [Point, Point][]) {
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const touchPoints = fingers.map(([[x, y], [toX, toY]], id) => ({
      id,
      x: x + ((toX - x) * step) / 10,
      y: y + ((toY - y) * step) / 10,
    }));
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

const scrolled = (page: Page) => page.evaluate(() => scrollY);

for (const name of ["swipe", "pinch"]) {
  test(`a ${name} on a grid moves the view, and paints nothing`, async ({ page }) => {
    const middle = cell(page, "Lock", 1, 1);
    await middle.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const [[x, y], before] = [await centre(middle), await scrolled(page)];
    const along = (from: number, to: number): [Point, Point] => [
      [x, y + from],
      [x, y + to],
    ];
    if (name === "swipe") {
      await gesture(page, along(0, 150));
      await expect.poll(() => scrolled(page)).toBeLessThan(before - 50);
    } else {
      await gesture(page, along(-30, -150), along(30, 150));
      await expect.poll(() => page.evaluate(() => visualViewport?.scale)).toBeGreaterThan(1.5);
    }
    await expectGrid(page, "lock", "[[1,1,1],[1,1,0],[1,0,1]]");
    await expect(button(page, "Undo")).toBeDisabled();
  });
}

test("a tap flips one cell, and no status moves the grid", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const top = () =>
    cell(page, "Lock", 0, 0).evaluate((it) => it.getBoundingClientRect().top + scrollY);
  const before = await top();
  for (const [row, col, lock] of [
    [0, 0, "[[0,1,1],[1,1,0],[1,0,1]]"],
    [0, 0, "[[1,1,1],[1,1,0],[1,0,1]]"],
    [1, 2, "[[1,1,1],[1,1,1],[1,0,1]]"],
    [2, 1, "[[1,1,1],[1,1,1],[1,1,1]]"],
  ] as const) {
    await cell(page, "Lock", row, col).tap();
    await expectGrid(page, "lock", lock);
    expect(await top()).toBeCloseTo(before, 0);
  }
});

test("a finger drags the key, and beside the key it scrolls", async ({ page }) => {
  await pasteInto(literal(page, "key"), "[[1]] [[1,1,1],[1,1,1],[1,1,0]]");
  await page.evaluate(() => scrollTo(0, 0));
  const lockCell = (index: number) =>
    centre(page.locator(".stage :is(.lock-bump, .hole)").nth(index));
  await gesture(page, [await lockCell(0), await lockCell(8)]);
  await expect(page.locator(".here")).toContainText("The key opens the lock!");
  expect(await scrolled(page)).toBe(0);
  await gesture(page, [await lockCell(6), await lockCell(0)]);
  await expect.poll(() => scrolled(page)).toBeGreaterThan(30);
  await expect(page.locator(".here")).toContainText("row 2, column 2");
});

test("controls are 44 px each way, and no hint speaks of keys", async ({ page }) => {
  const small = () =>
    page
      .locator(":is(button, .button, select, nav a):not(.cells *):visible")
      .evaluateAll((all) =>
        all
          .filter((it) => Math.min(it.clientWidth, it.clientHeight) + 2 < 44)
          .map((it) => it.outerHTML),
      );
  await expect(page.locator(".hint:visible")).toHaveText([/^Drag the key with a finger/, /^Tap/]);
  expect(await small()).toEqual([]);
  await page.getByRole("link", { name: "Check" }).tap();
  await button(page, "Wrong example: JavaScript").tap();
  await expect(button(page, "Copy: lock")).toBeVisible();
  expect(await small()).toEqual([]);
});
