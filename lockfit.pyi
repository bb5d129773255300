"""A fast, exact solver for the Lock and Key puzzle."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Key", "Placement", "solution", "solve", "solve_batch"]

_Array: TypeAlias = NDArray[np.bool_ | np.integer[Any]]
_Grid: TypeAlias = _Array | Sequence[Sequence[SupportsIndex | np.bool_] | _Array]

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

    def __new__(cls, key: _Grid) -> Key: ...
    def fit(self, lock: _Grid) -> Placement | None:
        """Find the first placement that opens the lock, or None."""

def solution(key: _Grid, lock: _Grid) -> bool:
    """Tell whether the key, turned and shifted, opens the lock."""

def solve(key: _Grid, lock: _Grid) -> Placement | None:
    """Find the first placement of the key that opens the lock, or None."""

def solve_batch(keys: _Array, locks: _Array, workers: int = 1) -> NDArray[np.void]:
    """Solve keys[i] against locks[i] for every i, without the GIL.

    Takes two 3-D arrays, and returns a structured array with the fields opens, turns, row and col.
    With workers above 1, up to that many threads run until the call returns.
    """
