// A right solution is never blamed for what a browser or a host lacks.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, check, editor, expect, paste, results, solution, start, test } from "./page";

const sample = (name: string) => readFileSync(`tests/solutions/${name}`, "utf8");
const verdict = (page: Page) => results(page).getByRole("heading", { level: 2 });

async function expectUnjudged(page: Page, code: string, cause: string) {
  await check(page, code);
  await expect(verdict(page)).toHaveText(["Could not be checked"]);
  await expect(results(page)).toContainText(cause);
  await expect(results(page)).toContainText("lockfit check");
}

test("JavaScript is not blamed for the browser's stack, or for what only Node has", async ({
  page,
}) => {
  const deep =
    "function solution(key, lock, n = 1e6) { return n ? !!solution(key, lock, n - 1) : true; }";
  await expectUnjudged(page, deep, "deeper than a browser allows");
  await expectUnjudged(page, "const solution = () => Buffer.alloc(1)[0];", "needs Buffer");

  const timed = sample("timed_top_level.js");
  for (const code of [
    timed,
    timed.replace("process.hrtime()", "__dirname"),
    `var TURNS = 0;\n${timed.replace("var TURNS", "TURNS")}`,
  ]) {
    await expectUnjudged(page, code, "stopped early");
    await expect(page.locator(".at-fault")).toContainText("const start");
  }

  // A trial that crashes is no excuse.
  await check(
    page,
    `function solution(key, lock) {\n  return lock[99][0];\n}
const first = solution([[1]], [[0]]); // true
const lock = [[1]]
console.log(first, solution([[1]], lock));`,
  );
  await expect(verdict(page).first()).toHaveText("Crash");
  await button(page, "한국어").click();
  await expect(results(page).locator("pre").first()).toContainText("2번 줄 (solution)");
});

test("Python runs on a host that knows few types, and prints in each usual way", async ({
  page,
  context,
}) => {
  await context.route(/\.(mjs|wasm)$/, async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
  );
  await check(page, sample("wraps_stdout.py"));
  await expect(verdict(page)).toHaveText("Passed");

  for (const [setup, print] of [
    ["sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')", "print('열쇠')"],
    ["sys.stderr = io.TextIOWrapper(sys.stderr.buffer)", "print('열쇠', file=sys.stderr)"],
    ["sys.stdout.reconfigure(encoding='utf-8')", "sys.stdout.buffer.write('열쇠'.encode())"],
    ["out = open(sys.stdout.fileno(), 'w', 1)", "print('열쇠', file=out)"],
  ]) {
    const body = `def solution(key, lock):\n    ${print}\n    return True`;
    await check(page, `import io, sys\n${setup}\nprint('top')\n${body}`);
    await expect(verdict(page)).toHaveText("Wrong answer");
    await expect(results(page).locator("pre")).toHaveText("열쇠");
  }

  // Python's own limit is the same on the site.
  await check(page, "def solution(key, lock):\n    return solution(key, lock)");
  await expect(results(page).locator("pre").first()).toContainText("RecursionError");
  await button(page, "한국어").click();
  await expect(results(page).locator("pre").first()).toContainText("2번 줄 (solution)");
  await expect(results(page).locator("pre").first()).not.toContainText(/Traceback|File|line/);
});

test("Python is not blamed for the browser's stack or memory", async ({ page }) => {
  await expectUnjudged(page, solution("listed/deep_cached.py"), "deeper than a browser allows");
  // All at once, so that a slow machine does not run out of time first.
  await expectUnjudged(page, "def solution(key, lock):\n    bytes(2**30)", "more memory");
});

test("a Python that will not start is told from one that did not arrive", async ({
  page,
  context,
}) => {
  for (const file of ["pyodide.asm.wasm", "pyodide.asm.js"]) {
    await context.route(`**/${file}`, (route) =>
      route.fulfill({ body: "not a module", contentType: "text/javascript" }),
    );
    await expectUnjudged(page, "def solution(key, lock): pass", "Python could not start");
  }
});

test("JavaScript that allocates without end does not take the page with it", async ({ page }) => {
  // Playwright gives up a page when any of its frames dies, so this one is watched from its opener.
  // It runs away on a large lock, which has more time than the memory lasts.
  const runaway = "if (lock.length > 17) for (const all = []; ; ) all.push(Array(1e6).fill(0.5));";
  await paste(page, solution("listed/node_global.js").replace("{", `{ ${runaway}`));
  const popup = await page.evaluateHandle(() => open(".") as Window);
  const text = () => popup.evaluate(({ document }) => document.querySelector("main")?.innerText);
  await expect.poll(text).toContain("Auto: JavaScript");
  await popup.evaluate(({ document }) => document.querySelector<HTMLElement>(".primary")?.click());
  await expect.poll(text).toContain("more memory");
});

test("after a tab was ended in a check, the code is there and the page says why", async ({
  page,
}) => {
  const code = "const solution = () => true;";
  for (const isEnded of [false, true]) {
    // A tab that is ended hears nothing of it.
    if (isEnded)
      await page.evaluate(() =>
        addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true),
      );
    // Its worker never arrives, so the check cannot end first.
    await page.evaluate(() => void (window.fetch = () => new Promise(() => undefined)));
    await start(page, code);
    await page.reload();
    await expect(editor(page)).toHaveText(code);
    await expect(page.getByRole("alert")).toHaveText(isEnded ? /ended this tab/ : "");
  }
});
