"""Calls a Python solution. README.md has the protocol."""

import __future__

import ast
import os
import sys
import time
import traceback
import types

# Unlike 0, no solution is likely to exit with this status by itself.
REPLIED = 113


def print_error(error: BaseException) -> None:
    """Prints a traceback without the driver's own frame."""
    frames = error.__traceback__
    traceback.print_exception(type(error), error, frames and frames.tb_next, file=sys.__stderr__)


class Solution:
    """A loaded file."""

    def __init__(self, path: str) -> None:
        self.module = sys.modules["submitted"] = types.ModuleType("submitted")
        self.module.__file__ = path
        self.passed_over: list[BaseException] = []
        try:
            with open(path, encoding="utf-8") as file:
                statements = ast.parse(file.read(), path).body
        except (SyntaxError, ValueError) as error:
            sys.exit("".join(traceback.format_exception_only(type(error), error)))
        self.run_top_level(statements, path)
        if not callable(getattr(self.module, "solution", None)):
            sys.exit("it has no function solution(key, lock)")

    def run_top_level(self, statements: "list[ast.stmt]", path: str) -> None:
        """One by one, since a helper may be defined below a trial run that fails."""
        flags = 0
        for statement in statements:
            try:
                code = compile(ast.Module([statement], []), path, "exec", flags)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                exec(code, vars(self.module))  # noqa: S102
            except BaseException as error:  # noqa: BLE001
                if not hasattr(self.module, "solution"):
                    print_error(error)
                    sys.exit(1)
                self.passed_over.append(error)

    def answer(self, request: str) -> str:
        key, lock = ([list(map(int, row)) for row in grid.split(",")] for grid in request.split())
        try:
            start = time.perf_counter_ns()
            value = self.module.solution(key, lock)
            took = time.perf_counter_ns() - start
            # By equality, so that 0, 1 and numpy's booleans count.
            if value in (True, False):
                return f"{'true' if value else 'false'} {took}"
            return f"returned {value!a:.200}"
        except BaseException as error:  # noqa: BLE001
            if isinstance(error, NameError) and self.passed_over:
                # The name may be one that the failed statement would have bound.
                print_error(self.passed_over[0])
                print_error(error)
                return "unloadable"
            print_error(error)
            return "crash"


def main() -> None:
    _, path, requests_path, replies_path, mode = sys.argv
    sys.argv = [path]
    with open(requests_path) as requests, open(replies_path, "wb", buffering=0) as replies:

        def reply(line: str) -> None:
            replies.write(line.replace("\n", " ").encode(errors="replace") + b"\n")

        solution = Solution(path)
        reply(" ".join(["ready", *(f"{error!r:.200}" for error in solution.passed_over[:1])]))
        for request in requests:
            if mode == "shared":
                reply(solution.answer(request))
            elif child := os.fork():
                _, status = os.waitpid(child, 0)
                if not os.WIFEXITED(status) or os.WEXITSTATUS(status) != REPLIED:
                    reply("crash")
            else:
                reply(solution.answer(request))
                os._exit(REPLIED)


if __name__ == "__main__":
    main()
