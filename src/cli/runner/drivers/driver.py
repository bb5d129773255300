"""Calls a Python solution. README.md has the protocol."""

import __future__

import ast
import builtins
import io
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
# To print all of an endless recursion would take longer than the timeout.
MOST_FRAMES = 100

# The errors that a newer Python might not raise: it has more in its modules and built-in types.
NEEDS_NEWER = re.compile(
    r"module '[\w.]+' has no attribute"
    r"|'(int|bool)' object has no attribute '(bit_count|is_integer)'"
    r"|'str' object has no attribute 'remove(prefix|suffix)'"
    r"|(zip|map)\(\) takes no keyword arguments"
    r"|'type' object is not subscriptable"
)
# A line of IPython's own: a magic or a shell command, assigned or not, or a call for help.
MAGIC = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!?]|[\w.]+\?+\s*$)")
# The magics that run the rest of their line as if they were not there.
TRANSPARENT = re.compile(r"%(time|prun)\s+(?=[^-\s])")

# A copy, which the solution can neither close nor redirect.
REPLIES = os.dup(2)


def reply(line: str, to: int = REPLIES) -> None:
    line = line.replace("\n", " ")
    os.write(to, f"\n\x1elockfit {line}\n".encode(errors="replace"))


def print_error(error: BaseException) -> None:
    """Prints a traceback without the driver's own frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames, -MOST_FRAMES))
    os.write(REPLIES, text.encode(errors="replace"))


class Part:
    """A source file, compiled statement by statement, so that a failure can be passed over."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.role = re.split(r"[-.]", os.path.basename(path))[0]
        with open(path, encoding="utf-8") as file:
            self.text = file.read()
        self.skipped: list[str] = []
        self.statements: list[tuple[ast.stmt, types.CodeType]] = []
        self.error: BaseException | None = None
        try:
            flags = 0
            for statement in self.parse():
                code = compile(ast.Module([statement], []), path, "exec", flags)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                self.statements.append((statement, code))
        except (SyntaxError, ValueError) as error:
            self.statements, self.error = [], error.with_traceback(None)

    def parse(self) -> "list[ast.stmt]":
        lines = self.text.split("\n")
        if self.role == "cell":
            # IPython takes the first line's indentation off them all.
            first = next(filter(str.strip, lines), "")
            indent = first[: len(first) - len(first.lstrip())]
            lines = [line[len(indent) :] if line.startswith(indent) else line for line in lines]
        while True:
            try:
                return ast.parse("\n".join(lines), self.path).body
            except SyntaxError as error:
                # Only where Python balks, since a line of an expression can start with `%` too.
                at = min(error.lineno or 1, len(lines)) - 1
                magic = MAGIC.match(lines[at])
                if not (self.role == "cell" and magic):
                    raise
                if TRANSPARENT.match(lines[at], magic.end() - 1):
                    lines[at] = TRANSPARENT.sub("", lines[at], count=1)
                    continue
                self.skipped.append(lines[at].strip())
                # A cell magic below the first line is an error, which ends the cell.
                end = len(lines) if self.skipped[-1].startswith("%%") else at + 1
                lines[at:end] = [f"{magic[1]}pass"]


def is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))


def names_bound_by(statement: ast.stmt) -> "set[str]":
    """`*` stands for any name."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
    return names


def takes_two(function: object) -> bool:
    count = 2
    if isinstance(function, types.MethodType):
        function, count = function.__func__, 3
    if not isinstance(function, types.FunctionType):
        return callable(function)
    code = function.__code__
    required = code.co_argcount - len(function.__defaults__ or ())
    return required <= count and (code.co_argcount >= count or bool(code.co_flags & CO_VARARGS))


class Solution:
    """The parts, run in a new module."""

    def __init__(self, parts: "list[Part]", name: str) -> None:
        # The site imports a file, but a notebook's cells run as the main program.
        self.module = "__main__" if parts[0].role == "cell" else "submitted"
        module = sys.modules[self.module] = types.ModuleType(self.module)
        module.__file__ = parts[-1].path
        self.globals = vars(module)
        self.name = name
        self.passed_over: list[BaseException] = []
        # The names that would have been bound but for those failures.
        self.unbound: set[str] = set()
        self.called: set[str] = set()
        self.builtins_in_use: set[str] = set()
        loaders = {"extra": self.load_extra, "cell": self.load_cell, "submitted": self.load_main}
        for role, load in loaders.items():
            for part in parts:
                if part.role == role:
                    load(part)
        # A later cell's `sum = 0` was not there when the solution was tried.
        for builtin in self.builtins_in_use:
            if not callable(self.globals.get(builtin)):
                self.globals.pop(builtin, None)
        self.function = self.find()

    def load_main(self, part: Part) -> None:
        if part.error:
            print_error(part.error)
            sys.exit(1)
        for statement, code in part.statements:
            # Later statements still run, since a helper may be defined below a trial that fails.
            if not self.run(statement, code) and not (self.name in self.globals or self.owners()):
                print_error(self.passed_over[-1])
                sys.exit(1)

    def load_cell(self, part: Part) -> None:
        is_attempt = re.search(rf"^\s*def\s+{re.escape(self.name)}\b", part.text, re.MULTILINE)
        if is_attempt:
            # If this attempt is broken, an earlier one must not be checked in its place.
            self.forget_attempts()
        if part.error:
            self.passed_over.append(part.error)
            self.unbound.update(re.findall(r"\w+", part.text))
        if any(line.startswith(("%run", "%pylab", "%store")) for line in part.skipped):
            self.unbound.add("*")
        for statement, code in part.statements:
            self.run(statement, code)
        self.called.update(re.findall(r"\b(\w+)\(", part.text))
        if is_attempt:
            self.builtins_in_use = (self.called & vars(builtins).keys()) - self.globals.keys()

    def load_extra(self, part: Part) -> None:
        """An excerpt may be anything, so only its definitions are run, and its errors ignored."""
        for statement, code in part.statements:
            if is_definition(statement) and not self.run(statement, code):
                self.passed_over.pop()
        self.forget_attempts()
        for name in vars(builtins):
            if not name.startswith("__"):
                self.globals.pop(name, None)

    def forget_attempts(self) -> None:
        self.globals.pop(self.name, None)
        for owner in self.owners():
            delattr(owner, self.name)

    def run(self, statement: ast.stmt, code: types.CodeType) -> bool:
        try:
            exec(code, self.globals)
        except BaseException as error:
            self.passed_over.append(error)
            # What a trial of the solution would have bound is no excuse for that solution.
            frames = traceback.walk_tb(error.__traceback__)
            if all(frame.f_code.co_name != self.name for frame, _ in frames):
                self.unbound |= names_bound_by(statement)
            return False
        return True

    def owners(self) -> "list[type]":
        """The solution's own classes that have the function as a method."""
        classes = {it: None for it in self.globals.values() if isinstance(it, type)}
        return [it for it in classes if it.__module__ == self.module and self.name in vars(it)]

    def find(self) -> "types.FunctionType | None":
        candidates = [self.globals.get(self.name)]
        for owner in [] if takes_two(candidates[0]) else self.owners()[-1:]:
            try:
                candidates.append(getattr(owner(), self.name))
            except Exception as error:
                self.passed_over.append(error)
            candidates.append(getattr(owner, self.name))
        return next(filter(takes_two, candidates), None)

    def print_passed_over(self) -> None:
        for error in self.passed_over[-3:]:
            print_error(error)

    def answer(self, request: str) -> str:
        if not self.function:
            self.print_passed_over()
            return "unloadable"
        key, lock = ([list(map(int, row)) for row in grid.split(",")] for grid in request.split())
        try:
            cpu, wall = time.process_time_ns(), time.perf_counter_ns()
            value = self.function(key, lock)
            wall, cpu = time.perf_counter_ns() - wall, time.process_time_ns() - cpu
            # By equality, so that 0, 1 and numpy's booleans count.
            if value in (True, False):
                return f"{'true' if value else 'false'} {wall} {cpu}"
            return f"returned {value!a:.200}"
        except BaseException as error:
            lacked = type(error) is NameError and re.match(r"name '(\w+)'", str(error))
            is_unbound = lacked and self.unbound & {lacked[1], "*"}
            is_newer = type(error) in (AttributeError, TypeError) and NEEDS_NEWER.match(str(error))
            if is_unbound:
                self.print_passed_over()
            print_error(error)
            is_unloadable = is_unbound or is_newer or isinstance(error, ImportError)
            return "unloadable" if is_unloadable else "crash"


def open_output(number: int, watched: bool) -> io.TextIOWrapper:
    file = open(number, "wb", buffering=0 if watched or number == 2 else -1, closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)


def take_streams(watched: bool) -> io.TextIOWrapper:
    """Gives the requests, and leaves the solution no input, and outputs that take any character."""
    requests = open(os.dup(0), encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout, sys.stderr = open_output(1, watched), open_output(2, watched)
    return requests


def main() -> None:
    _, *paths, name, mode = sys.argv
    sys.argv = paths[-1:]
    requests, output = take_streams(mode == "watched"), os.dup(1)
    parts = [Part(path) for path in paths]
    solution = Solution(parts, name)
    if not solution.function:
        solution.print_passed_over()
        reply("missing")
        return
    if skipped := [line for part in parts for line in part.skipped]:
        reply(f"note skipping what only IPython runs: {'; '.join(skipped):.200}")
    for error in solution.passed_over[:1]:
        reply(f"note passing over a top-level statement that failed: {error!r:.200}")
    reply("ready", to=output)
    reply("ready")
    for request in requests:
        if mode != "isolated":
            reply(solution.answer(request))
        elif not hasattr(os, "fork"):
            reply(Solution(parts, name).answer(request))
        elif child := os.fork():
            _, status = os.waitpid(child, 0)
            if not os.WIFEXITED(status) or os.WEXITSTATUS(status) != REPLIED:
                reply(f"ended {status}")
        else:
            reply(solution.answer(request))
            os._exit(REPLIED)


if __name__ == "__main__":
    if hasattr(os, "fork"):
        main()
    else:
        # On Windows only a new thread can have a larger stack. It must be under 256 MiB.
        import threading

        threading.stack_size(255 << 20)
        thread = threading.Thread(target=main)
        thread.start()
        thread.join()
