import {
  button,
  check,
  clipboard,
  counterexamples,
  editor,
  expect,
  finished,
  paste,
  results,
  solution,
  start,
  test,
  violations,
} from "./page";

const LANGUAGES = [
  {
    name: "Python",
    right: solution("right/untidy.py"),
    wrong: `def solution(key, lock):\n    print("<b>side</b>", len(lock))\n    return True`,
    crashing: `def solution(key, lock):\n    n = len(lock)\n    return lock[n][n]`,
    error: "IndexError",
    hanging: `def solution(key, lock):\n    while True:\n        print("again")`,
  },
  {
    name: "JavaScript",
    right: solution("right/untidy.js"),
    wrong: `function solution(key, lock) {\n  console.log("<b>side</b>", lock.length);\n  return true;\n}`,
    crashing: `function solution(key, lock) {\n  const n = lock.length;\n  return lock[n][n];\n}`,
    error: "TypeError",
    hanging: `function solution(key, lock) {\n  for (;;) console.log("again");\n}\nsolution([[1]],\n  [[0]]);`,
  },
  {
    name: "TypeScript",
    // A browser has no `node:assert` to call.
    right: solution("right/untidy.ts").replace(/^ +equal\(.*$/m, ""),
    wrong: `function solution(key: number[][], lock: number[][]) {\n  console.log("<b>side</b>", lock.length);\n  return true;\n}`,
    crashing: `type Grid = number[][];\nexport function solution(key: Grid, lock: Grid): boolean {\n  return lock[lock.length][0] > 0;\n}`,
    error: "TypeError",
    hanging: `const solution = (key: number[][], lock: number[][]): boolean => {\n  for (;;) console.log("again");\n};`,
  },
];

for (const { name, right, wrong, crashing, error, hanging } of LANGUAGES) {
  test(`${name}: a wrong, a crashing, a hanging and a right solution`, async ({ page }) => {
    const verdict = results(page).getByRole("heading", { level: 2 }).first();

    await check(page, wrong);
    await expect(page.locator(".language :checked")).toHaveText(`Auto: ${name}`);
    await expect(verdict).toHaveText("Wrong answer");
    await expect(page.locator(".versus dd")).toHaveText(["false", "true"]);
    await expect(results(page).locator("pre")).toHaveText("<b>side</b> 3");

    await check(page, crashing);
    await expect(verdict).toHaveText("Crash");
    await expect(results(page).locator("pre").first()).toContainText(error);
    await expect(page.locator(".at-fault")).toHaveText(crashing.split("\n")[2] ?? "");

    await check(page, hanging);
    await expect(verdict).toHaveText("Timeout");
    await expect(results(page).locator("pre").first()).toContainText("again\nagain");
    expect((await counterexamples(page))[0]?.lock).toHaveLength(3);

    // It is right only with fresh globals.
    await check(page, right);
    await expect(verdict).toHaveText("Passed");
    await expect(results(page)).toContainText(/answered [\d,]+ cases.*not a proof/);
    await expect(page.locator(".times dd")).toHaveText(Array(3).fill(/^[\d.]*[1-9][\d.]* [nµm]s$/));
  });
}

test("an example's counterexample can be copied, and opens in Explore", async ({ page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await button(page, "Wrong example: JavaScript").click();
  await finished(page);
  expect(fetched.join()).not.toContain("pyodide");
  await button(page, "한국어").click();
  await expect(page.locator(".patterns")).toContainText(/\d+개는 모두 .*돌기끼리 충돌/);
  await button(page, "English").click();
  await expect(page.locator(".patterns")).toContainText("a bump on a bump");
  expect(await violations(page)).toEqual([]);
  await button(page, "Copy: lock").click();
  const lock = await clipboard(page);
  expect(JSON.parse(lock)).toEqual((await counterexamples(page))[0]?.lock);

  await page.getByRole("link", { name: "Open in Explore" }).click();
  await expect(page.getByLabel("The lock as a literal")).toHaveValue(
    lock.replaceAll("],", "],\n "),
  );
  await expect(page.getByText("It cannot be opened")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Wrong answer" })).toBeVisible();
});

test("Stop ends an endless loop, and the next check is not affected", async ({ page }) => {
  await start(page, "function solution(key, lock) { for (;;); }");
  await button(page, "Stop").click();
  await expect(results(page)).toContainText("Stopped after");
  await check(page, "const solution = (key, lock) => {};");
  await expect(page.locator(".versus dd").nth(1)).toHaveText("undefined");
});

test("what cannot be judged is told why, and is not blamed", async ({ page }) => {
  const python = "def solution(key, lock):\n    return size > 0\n";
  const cases: [code: string, message: string, marked?: string][] = [
    [`import numpy as np\n${python}`, "needs numpy", "import numpy as np"],
    [`${python}return 1`, "'return' outside function", "return 1"],
    [`${python}size = int(input())`, "EOFError", "size = int(input())"],
    ["def solve(key, lock):\n    return True", "no function solution"],
    ["function solution(key, lock) {\n  return 1 +;\n}", "syntax error", "return 1 +;"],
    [`const _ = require("lodash");\nconst solution = (key) => _.zip(key);`, "needs lodash", "zip"],
    [
      `import json\njson.calls = vars(json).get("calls", 0)\n${solution("right/textbook.py")}
right = solution
def solution(key, lock):
    json.calls += 1
    return json.calls > 1 and right(key, lock)`,
      "passed it when asked again",
    ],
  ];
  for (const [code, message, marked] of cases) {
    await check(page, code);
    await expect(results(page).getByRole("heading")).toHaveText("Could not be checked");
    await expect(results(page)).toContainText(message);
    await expect(page.locator(".at-fault")).toContainText(marked ? [marked] : []);
  }
  expect(await violations(page)).toEqual([]);
});

test("each direction gets a fault and its own pattern, in both languages", async ({ page }) => {
  const patterns = page.locator(".verdict .patterns");
  await check(page, solution("listed/two_mistakes.py"));
  await expect(page.locator(".versus dd")).toHaveText(["false", "true", "true", "false"]);
  await expect(patterns).toHaveText([/a bump on a bump\.$/, /three times clockwise\.$/]);

  await check(page, solution("listed/early_return.py"));
  await expect(patterns).toHaveText([/may end your search/]);
  await button(page, "한국어").click();
  await expect(patterns).toHaveText([/먼저 만나면/]);
  await check(page, "const solution = (key, lock) => lock.flat().join('').startsWith('0100101');");
  await expect(patterns.first()).toContainText(/케이스 \d+개 중 \d+개에 false/);
});

test("if Python does not arrive the page says so, and can try again", async ({ page, context }) => {
  await context.route("**/pyodide.asm.wasm", (route) => route.fulfill({ status: 404 }));
  await check(page, "class Mine:\n    def solution(self, key, lock):\n        return None");
  await expect(results(page)).toContainText("did not arrive");
  await context.unrouteAll();
  await button(page, "Check").click();
  await expect(results(page)).toContainText("print(Mine().solution([[");
});

test("a comment does not decide the language, and a choice does", async ({ page }) => {
  const chosen = page.locator(".language :checked");
  await paste(
    page,
    "/*\ndef solution(key, lock):\n    return True\n*/\nconst solution = () => true;",
  );
  await expect(chosen).toHaveText("Auto: JavaScript");
  await paste(page, "module.exports = Boolean;");
  await button(page, "Check").click();
  await expect(page.getByRole("alert")).toContainText("choose its language");
  await page.getByLabel("Language").selectOption("JavaScript");
  await page.reload();
  await expect(chosen).toHaveText("JavaScript");
  await button(page, "Check").click();
  await expect(results(page).getByRole("status")).toHaveText("Wrong answer");
});

test("other languages are pointed to the command", async ({ page }) => {
  for (const name of [
    "untidy.cpp",
    "Untidy.java",
    "untidy.kt",
    "untidy.swift",
    "notebook.ipynb",
    "write_up.md",
  ]) {
    await paste(page, solution(`right/${name}`));
    await expect(page.getByRole("alert")).toContainText(
      `lockfit check solution.${name.split(".")[1]}`,
    );
  }
});

test("code outlasts a reload, an example and a bad file", async ({ page }) => {
  const drop = async (bytes: Buffer) => {
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "solution.txt"));
        return transfer;
      },
      [...bytes],
    );
    await editor(page).dispatchEvent("drop", { dataTransfer });
  };
  const mine = "def solution(key, lock): return 열림";
  await drop(Buffer.from(`\ufeff${mine}\r\n`, "utf16le"));
  await expect(editor(page)).toHaveText(mine);
  await drop(Buffer.from([0x50, 0x4b, 3, 4, 0, 0]));
  await expect(page.getByRole("alert")).toContainText("not text");
  await page.reload();
  await expect(editor(page)).toHaveText(mine);

  await button(page, "Wrong example: JavaScript").click();
  await page.reload();
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText(mine);
});

test("the keyboard alone runs a check, and is not trapped in the editor", async ({ page }) => {
  await editor(page).focus();
  await page.keyboard.type("solution = (key, lock) => false");
  await page.keyboard.press("Tab");
  await expect(button(page, "Check")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(results(page).getByRole("status")).toHaveText("Wrong answer");
});

test.describe("on a Korean phone", () => {
  test.use({ locale: "ko-KR", viewport: { width: 320, height: 640 } });

  test("nothing is too wide or inaccessible, and the switch is remembered", async ({ page }) => {
    const expectSound = async () => {
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        320,
      );
      expect(await violations(page)).toEqual([]);
    };
    await expect(page.locator("html")).toHaveAttribute("lang", "ko");
    await expectSound();
    await check(page, solution("right/untidy.js"));
    await expect(results(page).getByRole("status")).toHaveText("통과");
    await expect(results(page)).toContainText("건너뛰었습니다");
    await expectSound();
    await check(
      page,
      solution("right/untidy.js").replace("process.stdout", "lock.length > 11 && lock[99][0];\n$&"),
    );
    await expect(results(page).getByRole("status")).toHaveText("런타임 에러");
    await expectSound();
    await page.getByRole("link", { name: "탐색에서 열기" }).click();
    await expectSound();

    await button(page, "English").click();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Does the key open the lock?");
  });
});
