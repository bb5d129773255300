"""Calls a function for `lockfit.check`, in the caller's own process.

The command gives each case a fork. Here the nearest thing is to note the state that the function
can reach before its first call, and to put that back whenever a failure may be due to an earlier
call. A function whose answers do not depend on its state keeps it, so it can count or log calls.
"""

import contextlib
import io
import operator
import signal
import sys
import time
import traceback
import types
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

Rows = list[list[int]]
# "true" or "false"; or "returned" or "crash", with a text.
Reply = tuple[str, str]

# State past so many values is left alone, since it would slow every call.
MOST_VALUES = 200_000
MOST_PRINTED = 1000
UNSET = object()
# The flag of a class that is not compiled into Python.
HEAP_TYPE = 1 << 9


class Place(NamedTuple):
    """Something mutable, as a flat list of the values that it holds."""

    read: Callable[[], list[Any]]
    write: Callable[[list[Any]], object]


def variables(owner: Any, names: list[str]) -> Place:
    """Some entries of a module's globals, or attributes of a class, an object or a cell."""
    is_dict = isinstance(owner, dict)

    def read() -> list[Any]:
        get = owner.get if is_dict else partial(getattr, owner)
        get = vars(owner).get if isinstance(owner, type) else get
        return [get(name, UNSET) for name in names]

    def write(values: list[Any]) -> None:
        for name, now, value in zip(names, read(), values, strict=True):
            if value is UNSET and now is not UNSET:
                (operator.delitem if is_dict else delattr)(owner, name)
            elif value is not now:
                (operator.setitem if is_dict else setattr)(owner, name, value)

    return Place(read, write)


def contents(item: Any) -> Place:
    def read() -> list[Any]:
        return [*item, *item.values()] if isinstance(item, dict) else [*item]

    def write(values: list[Any]) -> None:
        item.clear()
        if isinstance(item, dict):
            half = len(values) // 2
            item.update(dict(zip(values[:half], values[half:], strict=True)))
        else:
            (item.update if isinstance(item, set) else item.extend)(values)

    return Place(read, write)


def is_users(module: object) -> bool:
    """Whether the module of this name is neither Python's nor an installed package's."""
    file = str(getattr(sys.modules.get(str(module)), "__file__", ""))
    return str(module).partition(".")[0] not in sys.stdlib_module_names and "-packages" not in file


def is_users_class(kind: type) -> bool:
    """One that `exec` made in an empty namespace claims to be built in."""
    is_nameless = kind.__module__ == "builtins" and bool(kind.__flags__ & HEAP_TYPE)
    return is_nameless or is_users(kind.__module__)


def slots(kind: type) -> list[str]:
    members = (pair for base in kind.__mro__ if is_users_class(base) for pair in vars(base).items())
    return [name for name, member in members if type(member) is types.MemberDescriptorType]


def names_in(code: types.CodeType) -> set[str]:
    inner = (names_in(item) for item in code.co_consts if isinstance(item, types.CodeType))
    return set(code.co_names).union(*inner)


def look_into(item: Any) -> tuple[list[Place], list[Any]]:
    """The places that `item` has, and what else it leads to."""
    kind = type(item)
    if issubclass(kind, (list, dict, set, deque, bytearray)):
        return [contents(item)] if len(item) < MOST_VALUES else [], []
    if issubclass(kind, tuple):
        return [], list(item[:MOST_VALUES])
    if kind.__name__ == "ndarray" and item.flags.writeable and item.size < MOST_VALUES:
        return [Place(lambda: [item.tolist()], lambda old: item.__setitem__(..., *old))], []
    if kind is types.CellType:
        return [variables(item, ["cell_contents"])] if item != types.CellType() else [], []
    if kind is types.MethodType:
        return [], [item.__func__, item.__self__]
    if kind is partial:
        return [], [item.func, item.args, item.keywords]
    if kind in (staticmethod, classmethod):
        return [], [item.__func__]
    if kind.__name__ == "_lru_cache_wrapper":
        # It cannot be read, so it always counts as changed.
        return [Place(lambda: [object()], lambda _: item.cache_clear())], [item.__wrapped__]
    if kind is types.FunctionType and is_users(item.__module__):
        rest = [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
        return [variables(item.__globals__, sorted(names_in(item.__code__)))], rest
    if kind is types.ModuleType and is_users(item.__name__):
        return [variables(vars(item), [name for name in vars(item) if name[:2] != "__"])], []
    if issubclass(kind, type):
        is_own = is_users_class(item)
        return ([variables(item, list(vars(item)))], [item.__bases__]) if is_own else ([], [])
    if is_users_class(kind) or kind is types.SimpleNamespace:
        return [variables(item, slots(kind))], [kind, getattr(item, "__dict__", None)]
    return [], []


class State:
    """What a function can reach of its author's globals, defaults, closures and objects."""

    def __init__(self, function: object) -> None:
        self.places: list[Place] = []
        waiting, seen = deque([function]), dict[int, object]()
        while waiting and len(seen) + len(waiting) < MOST_VALUES:
            item = waiting.popleft()
            if id(item) not in seen:
                seen[id(item)] = item
                places, rest = look_into(item)
                self.places += places
                waiting += rest + [value for place in places for value in place.read()]
        self.first = self.save()

    def save(self) -> list[list[Any]]:
        return [place.read() for place in self.places]

    def restore(self, saved: list[list[Any]]) -> bool:
        """Tells whether anything had changed."""
        changed = False
        for place, old in zip(self.places, saved, strict=True):
            now = place.read()
            if len(now) != len(old) or not all(map(operator.is_, now, old)):
                place.write(old)
                changed = True
        return changed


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


class Caller:
    """The Python half of the `Subject` in check.rs."""

    def __init__(self, function: Callable[[Rows, Rows], object]) -> None:
        self.function = function
        self.name = str(getattr(function, "__name__", "solution")).replace("<lambda>", "solution")
        self.state = State(function)
        self.depends_on_calls = self.interrupted = False
        # For each answer, the first puzzle that rightly got it.
        self.witnesses: dict[Reply, tuple[Rows, Rows]] = {}
        self.printed = Printed()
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
            stack.callback(lambda: self.depends_on_calls and self.state.restore(self.state.first))
            yield

    def spent(self) -> float:
        """As in the command, time asleep counts at a third."""
        return max(self.cpu, self.wall / 3)

    def ask(self, key: Rows, lock: Rows, opens: bool) -> Reply:
        if self.depends_on_calls:
            self.state.restore(self.state.first)
        reply = self.call(key, lock)
        if reply == answer(opens):
            self.witnesses.setdefault(reply, (key, lock))
        elif not self.depends_on_calls:
            with self.as_at_first() as changed:
                alone = self.call(key, lock) if changed else reply
            self.depends_on_calls = alone[0] != reply[0]
            return alone
        return reply

    def ask_alone(self, key: Rows, lock: Rows, opens: bool) -> Reply:
        right = answer(opens)
        if right in self.witnesses:
            # State that is out of reach shows in that what once went right no longer does.
            with self.as_at_first():
                if self.call(*self.witnesses[right]) != right:
                    return right
        with self.as_at_first():
            return self.call(key, lock)

    def inspect(self, key: Rows, lock: Rows) -> str:
        with self.as_at_first():
            self.call(key, lock)
        return str(self.printed)

    @contextlib.contextmanager
    def as_at_first(self) -> Iterator[bool]:
        now = self.state.save()
        try:
            yield self.state.restore(self.state.first)
        finally:
            self.state.restore(now)

    def call(self, key: Rows, lock: Rows) -> Reply:
        self.printed = Printed()
        out = io.TextIOWrapper(self.printed, "utf-8", "backslashreplace", "", write_through=True)
        cpu, wall = time.thread_time(), time.perf_counter()
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
                value = self.function([row[:] for row in key], [row[:] for row in lock])
                # By equality, so that 0, 1 and numpy's booleans count.
                is_answer = value in (True, False)
                reply = answer(bool(value)) if is_answer else ("returned", f"{value!a:.200}")
        except (Exception, SystemExit) as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            reply = "crash", "".join(traceback.format_exception(type(error), error, frames))
        except KeyboardInterrupt as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"lockfit.check was in the call {self.name}({key}, {lock})")
            raise
        if self.interrupted:
            raise KeyboardInterrupt
        self.cpu += time.thread_time() - cpu
        self.wall += time.perf_counter() - wall
        return reply


def answer(opens: bool) -> Reply:
    return "true" if opens else "false", ""
