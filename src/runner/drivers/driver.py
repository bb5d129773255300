"""Calls a Python solution. README.md has the protocol."""

import __future__

import ast
import builtins
import os
import re
import sys
import time
import traceback
import types

# Unlike 0, no solution is likely to exit with this status by itself.
REPLIED = 113
# As in `inspect`, which would make every fork larger.
CO_VARARGS = 0x04

# The errors that a newer Python might not raise: it has more in its modules and built-in types.
NEEDS_NEWER = re.compile(
    r"module '[\w.]+' has no attribute"
    r"|'(int|bool)' object has no attribute '(bit_count|is_integer)'"
    r"|'str' object has no attribute 'remove(prefix|suffix)'"
    r"|(zip|map)\(\) takes no keyword arguments"
    r"|'type' object is not subscriptable"
)


def print_error(error: BaseException) -> None:
    """Prints a traceback without the driver's own frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames, file=sys.__stderr__)


def parse(path: str, with_magics: bool) -> "list[ast.stmt]":
    """The statements of a file that compiles as a whole, less IPython's `%` and `!` lines."""
    with open(path, encoding="utf-8") as file:
        lines = file.read().split("\n")
    while True:
        try:
            # Only compiling finds a `return` outside a function.
            compile("\n".join(lines), path, "exec")
            return ast.parse("\n".join(lines), path).body
        except SyntaxError as error:
            # Only where Python balks, since a line of an expression can start with `%` too.
            at = min(error.lineno or 1, len(lines)) - 1
            magic = re.match(r"(\s*)(\w+\s*=\s*)?[%!]", lines[at])
            if not (with_magics and magic):
                raise
            lines[at] = f"{magic[1]}pass"


def is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))


class Solution:
    """A loaded file."""

    def __init__(self, paths: "list[str]", function: str) -> None:
        module = sys.modules["submitted"] = types.ModuleType("submitted")
        module.__file__ = paths[-1]
        self.names = vars(module)
        self.function = function
        self.flags = 0
        self.passed_over: list[BaseException] = []
        loaders = {"extra": self.load_extra, "cell": self.load_cell, "submitted": self.load_main}
        for role, load in loaders.items():
            for path in paths:
                if os.path.basename(path).startswith(role):
                    load(path)

    def load_main(self, path: str) -> None:
        try:
            statements = parse(path, with_magics=False)
        except (SyntaxError, ValueError) as error:
            sys.exit("".join(traceback.format_exception_only(type(error), error)))
        # One by one, since a helper may be defined below a trial run that fails.
        for statement in statements:
            if failure := self.run(statement, path):
                if self.function not in self.names:
                    print_error(failure)
                    sys.exit(1)
                self.passed_over.append(failure)

    def load_cell(self, path: str) -> None:
        with open(path, encoding="utf-8") as file:
            if re.search(rf"^def\s+{re.escape(self.function)}\b", file.read(), re.MULTILINE):
                # If this attempt is broken, an earlier one must not be checked in its place.
                self.names.pop(self.function, None)
        try:
            failures = [self.run(statement, path) for statement in parse(path, with_magics=True)]
        except (SyntaxError, ValueError) as error:
            failures = [error.with_traceback(None)]
        self.passed_over.extend(filter(None, failures))

    def load_extra(self, path: str) -> None:
        """An excerpt may be anything, so only its definitions are run."""
        try:
            statements = parse(path, with_magics=False)
        except (SyntaxError, ValueError):
            return
        for statement in filter(is_definition, statements):
            self.run(statement, path)
        for name in [self.function, *vars(builtins)]:
            if not name.startswith("__"):
                self.names.pop(name, None)

    def run(self, statement: ast.stmt, path: str) -> "BaseException | None":
        try:
            code = compile(ast.Module([statement], []), path, "exec", self.flags)
            self.flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self.names)  # noqa: S102
        except BaseException as error:  # noqa: BLE001
            return error
        return None

    def print_passed_over(self) -> None:
        for error in self.passed_over[-3:]:
            print_error(error)

    def is_loaded(self) -> bool:
        """Whether the function is there. A notebook may end with another problem's."""
        function = self.names.get(self.function)
        if not isinstance(function, types.FunctionType):
            return callable(function)
        code = function.__code__
        required = code.co_argcount - len(function.__defaults__ or ())
        has_varargs = bool(code.co_flags & CO_VARARGS)
        return required <= 2 and (code.co_argcount >= 2 or has_varargs)

    def answer(self, request: str) -> str:
        key, lock = ([list(map(int, row)) for row in grid.split(",")] for grid in request.split())
        try:
            function = self.names[self.function]
            start = time.perf_counter_ns()
            value = function(key, lock)
            took = time.perf_counter_ns() - start
            # By equality, so that 0, 1 and numpy's booleans count.
            if value in (True, False):
                return f"{'true' if value else 'false'} {took}"
            return f"returned {value!a:.200}"
        except BaseException as error:  # noqa: BLE001
            # The name may be one that a failed statement would have bound.
            is_unbound = type(error) is NameError and bool(self.passed_over)
            is_newer = type(error) in (AttributeError, TypeError) and NEEDS_NEWER.match(str(error))
            if is_unbound:
                self.print_passed_over()
            print_error(error)
            is_unloadable = is_unbound or is_newer or isinstance(error, ImportError)
            return "unloadable" if is_unloadable else "crash"


def main() -> None:
    _, *paths, function, requests_path, replies_path, mode = sys.argv
    sys.argv = paths[-1:]
    with open(requests_path) as requests, open(replies_path, "wb", buffering=0) as replies:

        def reply(line: str) -> None:
            replies.write(line.replace("\n", " ").encode(errors="replace") + b"\n")

        solution = Solution(paths, function)
        if not solution.is_loaded():
            solution.print_passed_over()
            reply("missing")
            return
        reply(" ".join(["ready", *(f"{error!r:.200}" for error in solution.passed_over[:1])]))
        for request in requests:
            if mode == "shared":
                reply(solution.answer(request))
            elif child := os.fork():
                _, status = os.waitpid(child, 0)
                if not os.WIFEXITED(status) or os.WEXITSTATUS(status) != REPLIED:
                    reply(f"ended {status}")
            else:
                reply(solution.answer(request))
                os._exit(REPLIED)


if __name__ == "__main__":
    main()
