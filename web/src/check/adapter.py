"""Adapts the command's own driver to the page, which has no processes and no pipes."""

import builtins
import contextlib
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import driver

FILE = "/tmp/submitted.py"
BUILTINS = dict(vars(builtins))
RECURSION_LIMIT = sys.getrecursionlimit()

# Copies, since a solution may close the standard streams.
STREAMS = [os.dup(number) for number in range(3)]


def open_streams(watched: bool) -> None:
    for number, copy in enumerate(STREAMS):
        os.dup2(copy, number)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = driver.open_output(1, watched)  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = driver.open_output(2, watched)  # type: ignore[misc]


def flush() -> None:
    for stream in sys.stdout, sys.stderr:
        # The solution may have closed it, or put anything in its place.
        with contextlib.suppress(Exception):
            stream.flush()


def describe(error: BaseException) -> dict[str, object]:
    """The traceback's last few frames in the solution, and the line of the very last."""
    summary = traceback.TracebackException.from_exception(error, limit=-8)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename == FILE]
    line = summary.stack[-1].lineno if summary.stack else getattr(error, "lineno", None)
    text = "".join(summary.format(chain=False)).replace(FILE, "solution.py").rstrip()[:4000]
    return {"text": text.encode(errors="replace").decode(), **({"line": line} if line else {})}


def lacking(error: BaseException) -> dict[str, str]:
    """What a browser lacks: it has only the standard library, one thread, and little room."""
    if isinstance(error, ModuleNotFoundError):
        return {"kind": "module", "text": str(error.name)}
    if error.args == ("can't start new thread",):
        return {"kind": "module", "text": "threading"}
    if isinstance(error, MemoryError):
        return {"kind": "memory", "text": ""}
    # Python's own limit is the same on the site, and has another message.
    if isinstance(error, RecursionError) and "Stack overflow" in str(error):
        return {"kind": "stack", "text": ""}
    return {}


def obstacle(error: BaseException) -> str:
    kind = "syntax" if isinstance(error, SyntaxError) else "error"
    return json.dumps({"obstacle": {"kind": kind, **describe(error), **lacking(error)}})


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

    def fresh_solution(self, watched: bool = False) -> driver.Solution:
        """With no `fork`, the top level runs again, after what it may have changed is put back."""
        vars(builtins).update(BUILTINS)
        for name in vars(builtins).keys() - BUILTINS.keys():
            delattr(builtins, name)
        sys.setrecursionlimit(RECURSION_LIMIT)
        # Left to the collector, a file of the last run would close its stream during this one.
        sys.stdin = sys.stdout = sys.stderr = None
        if last := sys.modules.get("submitted"):
            vars(last).clear()
        open_streams(watched)
        self.errors: list[BaseException] = []
        driver.print_error = lambda error: self.errors.append(error)
        return driver.Solution(self.parts, "solution")

    def call(self, request: str, listen: Callable[[], None] | None = None) -> str:
        solution = self.fresh_solution(watched=bool(listen))
        if listen:
            flush()
            listen()
        word, _, rest = solution.answer(request).partition(" ")
        flush()
        if word in ("true", "false"):
            took = int(rest.split()[0]) / 1e9
            return json.dumps({"outcome": {"answer": word == "true"}, "took": took})
        if word == "returned":
            return json.dumps({"outcome": {"wrong": rest}, "took": 0})
        if word == "unloadable" or lacking(self.errors[0]):
            return obstacle(self.errors[0])
        details = describe(self.errors[0])
        return json.dumps({"outcome": {"crash": details.pop("text")}, "took": 0, **details})
