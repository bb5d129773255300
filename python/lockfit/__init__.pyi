"""A fast, exact solver for the Lock and Key puzzle."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "ArrowAnswers",
    "ArrowTable",
    "Fault",
    "Key",
    "Keyring",
    "Lock",
    "Pattern",
    "Placement",
    "Report",
    "Score",
    "__version__",
    "check",
    "generate",
    "nearest",
    "placements",
    "score",
    "score_arrow",
    "solution",
    "solve",
    "solve_arrow",
    "solve_batch",
]
__version__: str

@type_check_only
class _ArrowArray(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...

@type_check_only
class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

@type_check_only
class _SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...

@type_check_only
class _HasArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> dict[str, Any]: ...

_Array: TypeAlias = _SupportsArray | _HasArrayInterface
_Grid: TypeAlias = _Array | Sequence[Sequence[SupportsIndex | np.bool_] | str | _Array]
_Column: TypeAlias = _ArrowArray | _ArrowStream
_Keys: TypeAlias = _Array | Sequence[_Grid | Key] | _Column
_Locks: TypeAlias = _Array | Sequence[_Grid | Lock] | _Column

@final
class Placement:
    """Turn the key clockwise `turns` times, then put its top-left cell on the lock's (row, col)."""

    def __new__(cls, turns: int, row: int, col: int) -> Placement: ...
    @property
    def turns(self) -> int: ...
    @property
    def row(self) -> int: ...
    @property
    def col(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Placement, /) -> bool: ...
    def __le__(self, other: Placement, /) -> bool: ...
    def __gt__(self, other: Placement, /) -> bool: ...
    def __ge__(self, other: Placement, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Key:
    """A key with its four turns computed once, ready for any number of locks."""

    def __new__(cls, key: _Grid | Key) -> Key: ...
    def fit(self, lock: _Grid | Lock) -> Placement | None:
        """Find the first placement that opens the lock, or None."""

@final
class Lock:
    """A lock with its holes located once, ready for any number of keys."""

    def __new__(cls, lock: _Grid | Lock) -> Lock: ...

@final
class Keyring:
    """An index of many keys, which tells which of them open a lock without trying each.

    Takes a list of grids of any sizes, a 3-D array or an Arrow column; or, given key_mask_cols, a
    2-D array with an integer a row. It is built without the GIL, on up to `workers` threads.
    """

    def __new__(
        cls, keys: _Keys, workers: int = 1, *, key_mask_cols: int | None = None
    ) -> Keyring: ...
    def __len__(self) -> int: ...
    def matches(
        self, lock: _Grid | Lock, start: int = 0, stop: int | None = None
    ) -> list[tuple[int, Placement]]:
        """List each key that opens the lock, by rising index, with its first placement.

        Only the keys from index start up to but not including stop are considered. Whatever the
        lock, that takes about as long as solving with each of them at worst.
        """

    def matches_batch(
        self, locks: _Locks, workers: int = 1, *, lock_mask_cols: int | None = None
    ) -> NDArray[np.void]:
        """Find the matches of many locks without the GIL, on up to `workers` threads.

        Takes locks in any form that Keyring takes keys in. Returns a structured array with the
        fields lock_index, key_index, turns, row and col: an item for each key that opens a
        lock, in order.
        """

@final
class ArrowAnswers:
    """The answers of solve_arrow, for any library that takes an Arrow stream."""

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...
    def __len__(self) -> int: ...

@final
class ArrowTable:
    """A table, for any library that takes an Arrow stream."""

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...
    def __len__(self) -> int: ...

@final
class Score:
    """The wrong cells of a placement. It is true if there are none."""

    def __new__(cls, clashes: int, unfilled: int) -> Score: ...
    @property
    def clashes(self) -> int: ...
    @property
    def unfilled(self) -> int: ...
    @property
    def opens(self) -> bool: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def solution(key: _Grid | Key, lock: _Grid | Lock) -> bool:
    """Tell whether the key, turned and shifted, opens the lock."""

def solve(key: _Grid | Key, lock: _Grid | Lock) -> Placement | None:
    """Find the first placement of the key that opens the lock, or None."""

def placements(key: _Grid | Key, lock: _Grid | Lock) -> Iterator[Placement]:
    """Iterate over every placement of the key that opens the lock, in order."""

def solve_batch(
    keys: _Keys,
    locks: _Locks,
    workers: int = 1,
    *,
    key_mask_cols: int | None = None,
    lock_mask_cols: int | None = None,
) -> NDArray[np.void]:
    """Solve keys[i] against locks[i] for every i, without the GIL.

    Takes two 3-D arrays, or two lists of grids of any sizes, and returns a structured array with
    the fields opens, turns, row and col. Given key_mask_cols or lock_mask_cols, that batch is a
    2-D array with an integer a row, whose bit c is column c. With workers above 1, up to that many
    threads run until the call returns.
    """

def solve_arrow(keys: _Column, locks: _Column, workers: int = 1) -> ArrowAnswers:
    """Solve keys[i] against locks[i] for every i, without the GIL.

    Takes two Arrow columns of grids of any sizes. Returns what pyarrow.table() and
    polars.DataFrame() take, with the columns opens, turns, row, col and error, null where they do
    not apply. A bad puzzle gets its error, and the others are still answered.
    """

def score(
    key: _Grid | Key, lock: _Grid | Lock, placement: Placement | Sequence[SupportsIndex]
) -> Score:
    """Count the clashes and the unfilled holes of a Placement, or of (turns, row, col)."""

def nearest(key: _Grid | Key, lock: _Grid | Lock) -> tuple[Placement, Score]:
    """Find the placement with the fewest wrong cells, and its score. It takes sides up to 64."""

def score_arrow(
    keys: _Column, locks: _Column, turns: _Column, rows: _Column, cols: _Column, workers: int = 1
) -> ArrowTable:
    """Judge the placement (turns[i], rows[i], cols[i]) of keys[i] on locks[i], without the GIL.

    Takes Arrow columns, and returns a table with the columns opens, clashes, unfilled and error.
    Where all three numbers are null no placement is claimed, and all four columns are null. A bad
    record gets its error, and the others are still judged.
    """

def generate(
    count: int,
    family: str = "mixed",
    seed: int = 1,
    key_size: int | tuple[int, int] | None = None,
    lock_size: int | tuple[int, int] | None = None,
) -> ArrowTable:
    """Make the puzzles of `lockfit gen`, as a table with the columns id, key, lock and opens.

    A size is one side, or (rows, cols). One that is left out is drawn for each puzzle.
    """

@final
class Fault:
    """A puzzle on which the function is wrong or crashes, and its right answer."""

    @property
    def kind(self) -> str: ...
    @property
    def key(self) -> list[list[int]]: ...
    @property
    def lock(self) -> list[list[int]]: ...
    @property
    def opens(self) -> bool: ...

@final
class Pattern:
    """Something that is true of all the function's failures of one direction."""

    @property
    def kind(self) -> str: ...
    @property
    def text(self) -> str: ...

@final
class Report:
    """What check() found. It prints as the command's report, and is true if it passed."""

    @property
    def passed(self) -> bool: ...
    @property
    def complete(self) -> bool: ...
    @property
    def faults(self) -> list[Fault]: ...
    @property
    def patterns(self) -> list[Pattern]: ...
    def __bool__(self) -> bool: ...

def check(
    solution: Callable[[list[list[int]], list[list[int]]], object],
    seed: int = 1,
    budget: float = 20.0,
) -> Report:
    """Look for a small puzzle that breaks solution(key, lock), and for what its failures share.

    The function runs in forks of this process, where there are any. The search gets budget seconds
    of CPU time, and Ctrl-C stops it. Print the report, or leave it as the value of a notebook's
    cell. RuntimeError says why a function cannot be judged.
    """
