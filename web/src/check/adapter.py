"""Adapts the command's own driver to the page, which has no processes and no pipes."""

import builtins
import io
import json
import linecache
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import driver

FILE = "/tmp/submitted.py"
BUILTINS = dict(vars(builtins))
RECURSION_LIMIT = sys.getrecursionlimit()

Print = Callable[[str], None] | None


class Output(io.TextIOBase):
    print: Print = None

    def write(self, text: str) -> int:
        if self.print:
            self.print(text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """It takes any character as it is."""


def describe(error: BaseException) -> dict[str, object]:
    """The traceback's last few frames in the solution, and the line of the very last."""
    summary = traceback.TracebackException.from_exception(error, limit=-8)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename == FILE]
    line = summary.stack[-1].lineno if summary.stack else getattr(error, "lineno", None)
    text = "".join(summary.format(chain=False)).replace(FILE, "solution.py").rstrip()[:4000]
    return {"text": text.encode(errors="replace").decode(), **({"line": line} if line else {})}


def lacking(error: BaseException) -> str | None:
    """The module that a browser lacks: it has only the standard library, and one thread."""
    if isinstance(error, ModuleNotFoundError):
        return error.name
    return "threading" if error.args == ("can't start new thread",) else None


def obstacle(error: BaseException) -> str:
    details = {"kind": "syntax" if isinstance(error, SyntaxError) else "error", **describe(error)}
    if module := lacking(error):
        details |= {"kind": "module", "text": module}
    return json.dumps({"obstacle": details})


class Adapter:
    def load(self, code: str) -> str:
        Path(FILE).write_text(code, encoding="utf-8", errors="replace")
        linecache.clearcache()
        self.parts = [driver.Part(FILE)]
        try:
            solution = self.fresh_solution()
        except SystemExit:
            return obstacle(self.errors[0])
        if not solution.function:
            return json.dumps({"obstacle": {"kind": "noFunction", "text": ""}})
        owner = getattr(solution.function, "__self__", None)
        loaded = {"callee": f"{type(owner).__name__}().solution" if owner else "solution"}
        if solution.passed_over:
            loaded["passedOver"] = f"{solution.passed_over[0]!r:.200}"
        return json.dumps(loaded)

    def fresh_solution(self) -> driver.Solution:
        """With no `fork`, the top level runs again, after what it may have changed is put back."""
        vars(builtins).update(BUILTINS)
        for name in vars(builtins).keys() - BUILTINS.keys():
            delattr(builtins, name)
        sys.setrecursionlimit(RECURSION_LIMIT)
        sys.stdin = io.TextIOWrapper(io.BytesIO())
        sys.stdout = sys.stderr = self.output = Output()
        self.errors: list[BaseException] = []
        driver.print_error = lambda error: self.errors.append(error)
        return driver.Solution(self.parts, "solution")

    def call(self, request: str, print_: Print = None) -> str:
        solution = self.fresh_solution()
        self.output.print = print_
        word, _, rest = solution.answer(request).partition(" ")
        if word in ("true", "false"):
            took = int(rest.split()[0]) / 1e9
            return json.dumps({"outcome": {"answer": word == "true"}, "took": took})
        if word == "returned":
            return json.dumps({"outcome": {"wrong": rest}, "took": 0})
        if word == "unloadable" or lacking(self.errors[0]):
            return obstacle(self.errors[0])
        details = describe(self.errors[0])
        return json.dumps({"outcome": {"crash": details.pop("text")}, "took": 0, **details})
