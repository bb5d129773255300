import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { check, counterexamples, CRATE, expect, solution, SOLUTIONS, test } from "./page";

interface Verdict {
  faults: { key: unknown; lock: unknown; opens: unknown }[];
}

/** What `lockfit check --json` says of each file. */
function command(files: string[]): Promise<Verdict[]> {
  const program = process.env.LOCKFIT ?? resolve(CRATE, "target/debug/lockfit");
  return new Promise((done, fail) => {
    execFile(program, ["check", "--json", ...files], { cwd: SOLUTIONS }, (error, output) => {
      if (error?.code !== 1) return fail(error ?? new Error("no fault was found"));
      done(
        output
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line) as Verdict),
      );
    });
  });
}

test("each faulty Python solution gets the command's counterexamples", async ({ page }) => {
  test.setTimeout(900_000);
  const names = readdirSync(resolve(SOLUTIONS, "faulty")).filter((name) => name.endsWith(".py"));
  const files = names.map((name) => `faulty/${name}`);
  const verdicts = await command(files);
  expect(verdicts).toHaveLength(files.length);
  for (const [index, file] of files.entries()) {
    await check(page, solution(file));
    const expected = verdicts[index]?.faults.map(({ key, lock, opens }) => ({ key, lock, opens }));
    expect.soft(await counterexamples(page), file).toEqual(expected);
  }
});
