// Neither the code nor the drawing is ever lost.

import type { Page } from "@playwright/test";
import {
  button,
  cell,
  check,
  editor,
  expect,
  expectGrid,
  literal,
  paste,
  pasteInto,
  results,
  test,
} from "./page";

const example = (page: Page) => button(page, "Wrong example: JavaScript").click();
const earlier = (page: Page) => page.getByLabel("Earlier code");
const open = (page: Page, code: string) =>
  page
    .locator("[type=file]")
    .setInputFiles({ name: "a.js", mimeType: "text/plain", buffer: Buffer.from(code) });

async function pickEarlier(page: Page, start: string) {
  const label = await earlier(page).getByText(start).first().textContent();
  await earlier(page).selectOption({ label: String(label) });
}

test("the editor outlives the line that it marked", async ({ page }) => {
  const crashing = "function solution(key, lock) {\n  const n = 99;\n  return lock[n][n];\n}";
  for (const keys of [["ControlOrMeta+a", "Delete"], []]) {
    await check(page, crashing);
    await expect(page.locator(".at-fault")).toHaveCount(1);
    for (const key of keys) await editor(page).press(key);
    await paste(page, "def solution(): 1");
    await expect(editor(page)).toHaveText("def solution(): 1");
    await page.reload();
    await expect(editor(page)).toHaveText("def solution(): 1");
  }
});

test("one's own code comes back after any run of examples and files", async ({ page }) => {
  await paste(page, "// mine");
  await example(page);
  await editor(page).press("x");
  await example(page);
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText("// mine");

  for (const code of ["// first file", "// second file"]) {
    await open(page, code);
    await expect(editor(page)).toHaveText(code);
  }
  await page.reload();
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText("// mine");
  await pickEarlier(page, "// first file");
  await expect(editor(page)).toHaveText("// first file");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("// mine");
});

test("only the last 30 drafts are listed, and one's own code outlasts them", async ({ page }) => {
  await paste(page, "// mine");
  for (let file = 1; file <= 32; file++) {
    await open(page, `// file ${file}`);
    await expect(editor(page)).toHaveText(`// file ${file}`);
  }
  await expect(earlier(page).getByText("// file")).toHaveCount(30);
  await expect(earlier(page).locator("option").last()).toHaveText(/file 2$/);
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText("// mine");
});

test("two tabs keep their own code, and a third finds both", async ({ page, context }) => {
  await paste(page, "// tab ");
  const second = await context.newPage();
  await second.goto(".");
  await editor(second).press("End");
  await editor(second).press("2");
  await editor(page).press("1");
  for (const [index, tab] of [page, second].entries()) {
    await tab.reload();
    await expect(editor(tab)).toHaveText(`// tab ${index + 1}`);
  }
  await second.close();
  const third = await context.newPage();
  await third.goto(".");
  await expect(editor(third)).toHaveText("// tab 1");
  await pickEarlier(third, "// tab 2");
  await expect(editor(third)).toHaveText("// tab 2");
});

test("what the page stored before it had drafts still opens", async ({ page, context }) => {
  await page.evaluate(() => {
    localStorage.setItem("lockfit.code", "// 보이던 코드");
    localStorage.setItem("lockfit.replaced", "// set aside");
  });
  const later = await context.newPage();
  await later.goto(".");
  await expect(editor(later)).toHaveText("// 보이던 코드");
  await later.reload();
  await button(later, "Bring my code back").click();
  await expect(editor(later)).toHaveText("// set aside");
  await pickEarlier(later, "// 보이던 코드");
  await expect(editor(later)).toHaveText("// 보이던 코드");
});

test("a full storage is reported, and costs no earlier code", async ({ page }) => {
  await paste(page, "// stored");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, "// too much");
  await expect(page.getByRole("alert")).toContainText("would not store");
  await example(page);
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText("// too much");
  await page.reload();
  await expect(editor(page)).toHaveText("// stored");
});

test("random edits, pastes, checks and reloads lose nothing", async ({ page }) => {
  let seed = Number(process.env.SEED ?? 1);
  const below = (count: number) => (seed = (seed * 48271) % 0x7fffffff) % count;
  const tab = (name: string) => page.getByRole("link", { name, exact: true }).click();

  let code = "";
  const replaced: string[] = [];
  const replaceBy = (next: string) => {
    if (code) replaced.push(code);
    code = next;
  };
  let written = 0;
  const fresh = () => `/* ${++written} */\n${"\n".repeat(below(3))}solution = (key) => key[99][0];`;

  // The key's steps, as text.
  const keys = ["[[0,0,0],[1,0,0],[0,1,1]]"];
  let at = 0;
  const draw = (key: string) => key !== keys[at] && keys.splice(++at, Infinity, key);

  const inCheck: Record<string, () => Promise<unknown>> = {
    paste: () => (replaceBy(fresh()), paste(page, code)),
    file: () => (replaceBy(fresh()), open(page, code)),
    async type() {
      if (!code) return;
      await editor(page).press("ControlOrMeta+End");
      await editor(page).press(";");
      code += ";";
    },
    async clear() {
      replaceBy("");
      await editor(page).press("ControlOrMeta+a");
      await editor(page).press("Delete");
    },
    async check() {
      if (!code) return;
      await button(page, "Check").click();
      await expect(results(page).getByRole("status")).toHaveText("Crash");
    },
    async earlier() {
      if (replaced.length === 0) return;
      replaceBy(String(replaced.splice(below(replaced.length), 1)));
      await pickEarlier(page, String(code.split("\n")[0]));
    },
    reload: () => page.reload(),
  };
  const inExplore: typeof inCheck = {
    flip() {
      draw(String(keys[at]).replace(/\d/, (bump) => (bump === "1" ? "0" : "1")));
      return cell(page, "Key", 0, 0).click();
    },
    paste() {
      draw(JSON.stringify([0, 1].map(() => [below(2), below(2), below(2)])));
      return pasteInto(literal(page, "key"), `key = ${keys[at]}`);
    },
    undo: () => ((at = Math.max(at - 1, 0)), page.keyboard.press("ControlOrMeta+z")),
    redo: () => ((at = Math.min(at + 1, keys.length - 1)), page.keyboard.press("ControlOrMeta+y")),
    reload: () => page.reload(),
  };

  const done: string[] = [];
  for (let visit = 0; visit < 8; visit++) {
    const isCheck = visit % 2 === 0;
    const actions = Object.entries(isCheck ? inCheck : inExplore);
    await tab(isCheck ? "Check" : "Explore");
    await expect(isCheck ? editor(page) : literal(page, "key")).toBeVisible();
    for (let step = 0; step < 7; step++) {
      const [name, act] = actions[below(actions.length)] ?? [];
      done.push(String(name));
      await act?.();
      if (!isCheck) await expectGrid(page, "key", String(keys[at]));
      await expect(page.locator(".cm-line"), done.join()).toHaveText(
        code ? code.split("\n") : [/^Paste/],
      );
    }
  }
});
