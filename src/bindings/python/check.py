"""Calls a function for `lockfit.check`, so that each case meets it as it was at the start.

The calls are made in a fork, which is replaced once a call is seen to leave anything behind. What
is not seen shows when the hunt confirms a failure, since that is always done in a new fork.

With no fork they are made in this process, and nothing can be put back. There an answer counts
only if nothing is seen to have changed, and a failure only if earlier cases can be replayed too.
"""

import contextlib
import gc
import inspect
import io
import operator
import os
import signal
import sys
import time
import traceback
import types
import warnings
from collections.abc import Callable, Iterator
from multiprocessing import Pipe
from typing import Any, NoReturn

Rows = list[list[int]]
# "true" or "false"; or "returned", "crash" or "obstacle", with a text.
Reply = tuple[str, str]

# To compare more values would cost more than a new fork.
MOST_VALUES = 10_000
MOST_PRINTED = 1000
MOST_MEMORY = 2 << 30
# A fork that takes so many seconds over one case may be waiting for a thread that it lacks.
STALL = 10
# The flag of a class that is not compiled into Python.
HEAP_TYPE = 1 << 9
KEEPS_STATE = (
    "obstacle",
    "its answers may depend on what earlier calls left in a global, a default argument or an "
    "object, and here a call cannot be given a fork of its own. Save it in a file, and run "
    "`lockfit check FILE`",
)


def is_users(module: object) -> bool:
    """Whether the module of this name is neither Python's nor an installed package's."""
    file = str(getattr(sys.modules.get(str(module)), "__file__", ""))
    return str(module).partition(".")[0] not in sys.stdlib_module_names and "-packages" not in file


def names_in(code: types.CodeType) -> list[str]:
    inner = (item for item in code.co_consts if isinstance(item, types.CodeType))
    return [*code.co_names, *(name for item in inner for name in names_in(item))]


def held_by(item: Any) -> list[Any]:
    """What `item` leads to, short of a library's code."""
    kind = type(item)
    if kind is types.FunctionType:
        names = names_in(item.__code__) if is_users(item.__module__) else []
        own = [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
        return own + [item.__globals__.get(name) for name in names]
    if issubclass(kind, types.ModuleType):
        entries = vars(item).items() if is_users(item.__name__) else ()
        return [value for name, value in entries if not name.startswith("__")]
    if issubclass(kind, type):
        # One that `exec` made in an empty namespace claims to be built in.
        is_nameless = item.__module__ == "builtins" and item.__flags__ & HEAP_TYPE
        is_own = is_nameless or is_users(item.__module__)
        return [*vars(item).values(), *item.__bases__] if is_own else []
    # An iterator does not show how far it has come, so it equals nothing.
    return [object()] if hasattr(kind, "__next__") else gc.get_referents(item)


class Snapshot:
    """What a function can reach of its author's globals, defaults, closures and objects."""

    def __init__(self, function: object) -> None:
        self.values, self.buffers, seen = [function], list[bytes](), set[int]()
        for item in self.values:
            if len(self.values) > MOST_VALUES:
                self.values.append(object())
                break
            if id(item) not in seen:
                seen.add(id(item))
                self.values += held_by(item)
                with contextlib.suppress(TypeError, ValueError, BufferError):
                    self.buffers.append(memoryview(item).tobytes())  # type: ignore[arg-type]

    def is_current(self) -> bool:
        now = Snapshot(self.values[0])
        is_same = len(now.values) == len(self.values) and now.buffers == self.buffers
        return is_same and all(map(operator.is_, now.values, self.values))


class Printed(io.BytesIO):
    """The start of an output of any length."""

    def write(self, data: Any) -> int:
        # A character has up to four bytes.
        super().write(data[: max(0, 4 * MOST_PRINTED + 1 - self.tell())])
        return len(data)

    def close(self) -> None:
        """It is read after the call, whatever the function did with it."""

    def __str__(self) -> str:
        text = self.getvalue().decode(errors="replace")
        return text if len(text) <= MOST_PRINTED else text[:MOST_PRINTED] + "\n[...]"


def call(function: Callable[..., object], grids: list[Rows]) -> tuple[Reply, str]:
    """Also gives what it printed."""
    printed = Printed()
    out = io.TextIOWrapper(printed, "utf-8", "backslashreplace", "", write_through=True)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
            value = function(*([row[:] for row in grid] for grid in grids))
            # By equality, so that 0, 1 and numpy's booleans count.
            is_answer = value in (True, False)
            reply = answer(bool(value)) if is_answer else ("returned", f"{value!a:.200}")
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        # This frees what a runaway has taken.
        traceback.clear_frames(frames)
        text = "".join(traceback.format_exception(type(error), error, frames, -100)).rstrip()
        is_lacking = isinstance(error, ImportError)
        reply = ("obstacle", f"it lacks a module:\n{text}") if is_lacking else ("crash", text)
    return reply, str(printed)


def answer(opens: bool) -> Reply:
    return "true" if opens else "false", ""


class Fork:
    """A copy of this process. It answers each request with a call's result, its CPU time, and
    whether it is still as it was."""

    def __init__(self, function: Callable[..., object], first: Snapshot) -> None:
        self.pipe, theirs = Pipe()
        with warnings.catch_warnings():
            # Python warns of other threads, which `STALL` sees to.
            warnings.simplefilter("ignore", DeprecationWarning)
            self.id = os.fork()
        if self.id == 0:
            self.serve(function, first, theirs)
        theirs.close()

    def serve(self, function: Callable[..., object], first: Snapshot, pipe: Any) -> NoReturn:
        try:
            import resource

            self.pipe.close()
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            with contextlib.suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
                most = int(sizes.read().split()[5]) * resource.getpagesize() + MOST_MEMORY
                resource.setrlimit(resource.RLIMIT_DATA, (most, most))
            while True:
                grids, start = pipe.recv(), time.process_time()
                signal.alarm(STALL)
                result = call(function, grids)
                signal.alarm(0)
                pipe.send((result, first.is_current(), time.process_time() - start))
        finally:
            os._exit(0)

    def end(self) -> int:
        """Gives its exit code."""
        self.pipe.close()
        # A caller that ignores SIGCHLD has no children to wait for.
        with contextlib.suppress(ChildProcessError, ProcessLookupError):
            os.kill(self.id, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(self.id, 0)[1])
        return 0


class Caller:
    """The Python half of the `Subject` in check.rs."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self.name = str(getattr(function, "__name__", "solution")).replace("<lambda>", "solution")
        self.parameters: list[str] = []
        with contextlib.suppress(TypeError, ValueError):
            self.parameters += inspect.signature(function).parameters
        self.first = Snapshot(function)
        self.forks, self.interrupted = hasattr(os, "fork"), False
        self.fork: Fork | None = None
        # For each answer, the first and the last puzzle that rightly got it in this process.
        self.witnesses: dict[Reply, list[list[Rows]]] = {}
        self.printed = ""
        self.cpu = self.wall = 0.0

    @contextlib.contextmanager
    def session(self) -> Iterator[None]:
        """Notes Ctrl-C, which a bare `except:` in the function would swallow."""

        def interrupt(*_: object) -> None:
            self.interrupted = True
            raise KeyboardInterrupt

        with contextlib.ExitStack() as stack:
            # Only the main thread may set a handler, and only it gets the signal.
            with contextlib.suppress(ValueError):
                if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                    usual = signal.signal(signal.SIGINT, interrupt)
                    stack.callback(signal.signal, signal.SIGINT, usual)
            stack.callback(self.end_fork)
            yield

    def spent(self) -> float:
        """As in the command, a sleeping function has three times the budget."""
        return max(self.cpu, self.wall / 3)

    def ask(self, grids: list[Rows], opens: bool) -> Reply:
        cpu, wall = time.thread_time(), time.perf_counter()
        try:
            forked = self.call_in_fork(grids) if self.forks else None
            reply, self.printed = forked or call(self.function, grids)
            if self.interrupted:
                raise KeyboardInterrupt
        except KeyboardInterrupt as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"lockfit.check was in the call {self.name}{tuple(grids)}")
            raise
        self.cpu += time.thread_time() - cpu
        self.wall += time.perf_counter() - wall
        if not forked and not self.first.is_current():
            return KEEPS_STATE
        if not forked and reply == answer(opens):
            self.witnesses.setdefault(reply, [])[1:] = [grids]
        return reply

    def ask_alone(self, grids: list[Rows], opens: bool) -> Reply:
        self.end_fork()
        replays = [(it, reply) for reply, some in self.witnesses.items() for it in some]
        if self.forks or all(self.ask(it, reply == answer(True)) == reply for it, reply in replays):
            return self.ask(grids, opens)
        return KEEPS_STATE

    def call_in_fork(self, grids: list[Rows]) -> tuple[Reply, str] | None:
        """`None` if forks are of no use to this function."""
        self.fork = self.fork or Fork(self.function, self.first)
        try:
            self.fork.pipe.send(grids)
            (reply, printed), is_unchanged, cpu = self.fork.pipe.recv()
        except (EOFError, ConnectionError):
            code = self.end_fork()
            self.forks = code != -signal.SIGALRM
            cause = f"it ended its process with code {code}; `lockfit check FILE` can tell why"
            return (("obstacle", cause), "") if self.forks else None
        self.cpu += cpu
        if not is_unchanged:
            self.end_fork()
        return reply, printed

    def end_fork(self) -> int:
        fork, self.fork = self.fork, None
        return fork.end() if fork else 0
