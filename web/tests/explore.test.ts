import type { Locator, Page } from "@playwright/test";
import {
  button,
  cell,
  centre,
  clipboard,
  expect,
  expectGrid,
  literal,
  pasteInto,
  test,
  violations,
} from "./page";

const answer = (page: Page) => page.locator(".answer");
const here = (page: Page) => page.locator(".here");
const SAMPLE_KEY = "[[0,0,0],[1,0,0],[0,1,1]]";

async function drag(page: Page, from: Locator, to: Locator) {
  await page.mouse.move(...(await centre(from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(to)));
  await page.mouse.up();
}

test.beforeEach(({ page }) => page.getByRole("link", { name: "Explore" }).click());

test("the answer follows clicks, strokes and keys", async ({ page }) => {
  await expect(answer(page)).toHaveText("It can be opened true 1 placement");
  expect(await violations(page)).toEqual([]);
  await cell(page, "Lock", 0, 0).click();
  await expect(answer(page)).toHaveText("It cannot be opened false 0 placements");

  await drag(page, cell(page, "Key", 0, 0), cell(page, "Key", 0, 2));
  await expectGrid(page, "key", "[[1,1,1],[1,0,0],[0,1,1]]");

  await cell(page, "Lock", 0, 0).focus();
  for (const key of [
    "Space",
    "ArrowDown",
    "ArrowRight",
    "ArrowRight",
    "Enter",
    "ArrowDown",
    "ArrowLeft",
    "Space",
  ]) {
    await page.keyboard.press(key);
  }
  await expectGrid(page, "lock", "[[1,1,1],[1,1,1],[1,1,1]]");
  await expect(answer(page)).toHaveText("It can be opened true with no holes to fill");
});

test("sides go from 1 to 20, and a smaller one loses no cell", async ({ page }) => {
  await page.getByLabel("Rows of the key").selectOption("1");
  await expectGrid(page, "key", "[[0,0,0]]");
  await page.getByLabel("Rows of the key").selectOption("4");
  await expectGrid(page, "key", "[[0,0,0],[1,0,0],[0,1,1],[0,0,0]]");

  await page.getByLabel("Columns of the lock").selectOption("20");
  const before = await literal(page, "lock").inputValue();
  await button(page, "Random puzzle").click();
  await expect(literal(page, "lock")).not.toHaveValue(before);
  await expect(page.getByRole("grid", { name: "Lock" }).getByRole("button")).toHaveCount(3 * 20);
});

test("a bad literal is told why, and changes nothing", async ({ page }) => {
  const refusals = {
    "[[1,0],[1]]": "Row 2 has 1 cell, but the first has 2.",
    "[[1,<b>]]": "column 5",
    "key = [[1,2]]": "column 11",
    "board = [[1]]": "Paste one like",
    "key = [[1]]; key = [[0]]": "one key and one lock",
    "[[1]] [[0]] [[1]]": "Paste one like",
    "10\n01\n\n11\n00": "Paste one",
    ["1".repeat(21)]: "A side is from 1 to 20, but this grid is 1 × 21.",
  };
  for (const [text, message] of Object.entries(refusals)) {
    await literal(page, "key").fill(text);
    await expect(page.locator(".refusal").first()).toContainText(message);
    await expect(literal(page, "key")).toHaveValue(text);
    await expect(answer(page)).toHaveText("It can be opened true 1 placement");
  }
});

test("the key is dragged, turned and stepped over the lock", async ({ page }) => {
  const lockCell = (index: number) => page.locator(".stage :is(.lock-bump, .hole)").nth(index);
  await button(page, "Show the answer").click();
  await expect(here(page)).toHaveText("The key opens the lock! 1 turn, row 1, column 1");
  await drag(page, lockCell(8), lockCell(0));
  await expect(here(page)).toHaveText("2 unfilled holes 1 turn, row -1, column -1");
  await expect(page.locator(".stage .unfilled")).toHaveCount(2);

  await page.keyboard.press("ArrowRight");
  await expect(here(page)).toHaveText("2 clashes and 2 unfilled holes 1 turn, row -1, column 0");
  await expect(page.locator(".stage .clash")).toHaveCount(2);
  await page.keyboard.press("r");
  await button(page, "Turn clockwise").click();
  await expect(here(page)).toContainText("3 turns, row -1, column 0");

  await literal(page, "key").fill("1 0");
  await literal(page, "lock").fill("[[0]]");
  await expect(answer(page)).toHaveText("It can be opened true 4 placements");
  await button(page, "Next placement that opens").click();
  await expect(here(page)).toHaveText("The key opens the lock! 1 turn, row 0, column 0");
  await button(page, "Show the answer").click();
  await expect(here(page)).toHaveText("The key opens the lock! 0 turns, row 0, column 0");
  await button(page, "Previous placement that opens").click();
  await expect(here(page)).toHaveText("The key opens the lock! 3 turns, row -1, column 0");
  await expect(answer(page)).toContainText("placement 4 of 4");
});

test("a puzzle starts unsolved, and the keys solve it with no click", async ({ page }) => {
  await expect(here(page)).toHaveText("2 clashes and 1 unfilled hole 0 turns, row 0, column 0");
  for (const key of ["r", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(here(page)).toContainText("The key opens the lock!");
  await cell(page, "Key", 0, 2).click();
  await page.keyboard.press("ArrowUp");
  await expect(here(page)).toContainText("1 turn, row 0, column 1");

  await button(page, "Random puzzle").click();
  await expect(here(page)).toHaveText(/(clash|hole).* 0 turns, row\s\d, column\s0/);
  await pasteInto(literal(page, "key"), "[[1]], [[0]]");
  await expect(here(page)).toHaveText("1 unfilled hole 0 turns, row 1, column 0");
});

test("named grids, and both at once, are taken", async ({ page }) => {
  const pastes = [
    ["key = [[1,0]]", "[[1,0]]", "[[1,1,1],[1,1,0],[1,0,1]]"],
    ["const lock = [[0], [1]];", "[[1,0]]", "[[0],[1]]"],
    ["[[0, 1], [1, 1]]\t[[1, 0], [0, 0]]\ttrue", "[[0,1],[1,1]]", "[[1,0],[0,0]]"],
    ["lock = [\n  [1],\n]\nkey = [[0]]\n", "[[0]]", "[[1]]"],
    ["solution({{1,1}}, {{0,0}})", "[[1,1]]", "[[0,0]]"],
  ] as const;
  for (const [text, key, lock] of pastes) {
    await pasteInto(literal(page, "key"), text);
    await expectGrid(page, "key", key);
    await expectGrid(page, "lock", lock);
  }
});

test("every change is one step to undo, even after a visit to Check and a reload", async ({
  page,
}) => {
  await literal(page, "key").clear();
  await literal(page, "key").pressSequentially("101\n10");
  await expect(page.locator(".refusal").first()).toContainText("Row 2");
  await expect(page).toHaveURL(/3x3-000100011/);
  await page.keyboard.press("ControlOrMeta+z");
  await expectGrid(page, "key", SAMPLE_KEY);

  await pasteInto(literal(page, "key"), "[[0,0,0]]");
  await drag(page, cell(page, "Key", 0, 0), cell(page, "Key", 0, 2));
  await page.keyboard.press("ControlOrMeta+z");
  await expectGrid(page, "key", "[[0,0,0]]");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await button(page, "Random puzzle").click();

  await page.getByRole("link", { name: "Check" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Try it by hand" }).click();
  for (const key of ["[[1,1,1]]", "[[0,0,0]]", SAMPLE_KEY]) {
    await button(page, "Undo").click();
    await expectGrid(page, "key", key);
  }
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a link holds the puzzle, and a damaged one says so", async ({ page, context }) => {
  await literal(page, "key").fill("[[1,0,1],[0,1,1]]");
  await button(page, "Copy link").click();
  const link = await clipboard(page);
  expect(new URL(link).hash).toBe("#explore/2x3-101011/3x3-111110101");
  await expect(page).toHaveURL(link);
  const friend = await context.newPage();
  await friend.goto(link);
  await expectGrid(friend, "key", "[[1,0,1],[0,1,1]]");

  const damaged = [
    [link.slice(0, -3), "lock"],
    [link.replace("101011", "<img src=x>"), "key"],
    [link.replace("2x3-101011", `1x21-${"1".repeat(21)}`), "key"],
  ] as const;
  for (const [address, part] of damaged) {
    await friend.goto(address);
    await expect(friend.getByRole("alert")).toContainText(`The ${part} in this link is damaged`);
    await expectGrid(friend, "key", "[[1,0,1],[0,1,1]]");
  }
});
