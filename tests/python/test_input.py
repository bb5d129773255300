"""What is taken as a grid, and what is refused."""

from collections import UserList, deque

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from puzzles import KEY, LOCK, placements, random_batch, to_masks

import lockfit

INTEGERS = ["i1", "u1"] + [order + kind + size for order in "<>" for kind in "iu" for size in "248"]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def read_only(array):
    array.flags.writeable = False
    return array


def inside_bad_cells(array):
    return np.pad(array, 1, constant_values=9)[1:-1, 1:-1, 1:-1]


# Each holds the same values in other memory.
LAYOUTS = {
    "contiguous": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "by-columns": lambda array: array.swapaxes(1, 2).copy().swapaxes(1, 2),
    "part-of-fortran": lambda array: np.asfortranarray(np.pad(array, 1))[1:-1, 1:-1, 1:-1],
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "every-other-grid": lambda array: array.repeat(2, axis=0)[::2],
    "every-other-column": lambda array: array.repeat(2, axis=2)[:, :, ::2],
    "window": inside_bad_cells,
    "unaligned": unaligned,
    "read-only": read_only,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", "longlong", *INTEGERS])
def test_any_integer_type_in_any_layout(dtype, layout):
    batch = random_batch(50)
    expected = list(map(lockfit.solve, *(grids.tolist() for grids in batch)))
    keys, locks = (LAYOUTS[layout](grids.astype(dtype)) for grids in batch)
    assert list(map(lockfit.solve, keys, locks)) == expected
    assert placements(lockfit.solve_batch(keys, locks)) == expected


def test_a_repeated_grid_is_converted_only_once():
    keys = np.broadcast_to(np.array(KEY, ">i2")[::-1], (2**56, 3, 3))
    with pytest.raises(ValueError, match=f"the number of keys is {2**56}, but"):
        lockfit.solve_batch(keys, [LOCK])
    expected = [lockfit.solve(KEY[::-1], LOCK)] * 2
    assert placements(lockfit.solve_batch(keys[:2], [LOCK, LOCK])) == expected


@pytest.mark.parametrize("layout", ["fortran", "by-columns"])
@pytest.mark.parametrize("count", [3, 64, 700])
@pytest.mark.parametrize("cols", [2, 20, 33, 64, 65, 130])
def test_grids_that_do_not_lie_row_after_row(cols, count, layout):
    keys, _ = random_batch(count, (5, cols))
    laid_out, locks = LAYOUTS[layout](keys), 1 - keys
    expected = placements(lockfit.solve_batch(keys, locks))
    assert list(map(lockfit.solve, laid_out, locks)) == expected
    assert placements(lockfit.solve_batch(laid_out, locks)) == expected
    keys[1, 3, 0], keys[1, 2, -1] = 8, 7
    with pytest.raises(ValueError, match=f"^key at index 1: key row 3, column {cols} is 7,"):
        lockfit.Keyring(LAYOUTS[layout](keys))


@pytest.mark.parametrize(
    "row", [tuple, bytes, np.array, np.bool_, lambda cells: [cell == 1 for cell in cells]]
)
def test_any_kind_of_row(row):
    key, lock = list(map(row, KEY)), tuple(map(row, LOCK))
    assert lockfit.solve(key, lock) == lockfit.Placement(1, 1, 1)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_no_value_wraps_around_to_a_cell(dtype):
    limits = np.iinfo(dtype)
    values = {2, -1, 256, 257, 2**16, 2**24, 2**32, 2**56, limits.min, limits.max} - {0}
    for value in (value for value in values if limits.min <= value <= limits.max):
        lock = np.array(LOCK, dtype)
        lock[1, 2] = value
        for form in (lock, np.asfortranarray(lock), lock.tolist(), list(lock)):
            with pytest.raises(ValueError, match=f"^lock row 2, column 3 is {value}, but a cell"):
                lockfit.solve(KEY, form)


NOT_A_GRID = "must be a list of rows or a 2-D array"
NOT_INTEGERS = f"{NOT_A_GRID} of bool or integers, not"


@pytest.mark.parametrize(
    ("bad", "kind", "cause"),
    [
        ([], ValueError, "has no rows"),
        ([[]], ValueError, "row 1 has no cells"),
        ([[1, 0], [1]], ValueError, "row 2 has 1 cell, but row 1 has 2"),
        ([[1]] * 8193, ValueError, "has 8193 rows, but the limit is 8192"),
        ([[1, 2**70]], ValueError, f"row 1, column 2 is {2**70}, but a cell is 0 or 1"),
        ([[1.0]], TypeError, "row 1, column 1 is of type float, but a cell is 0 or 1"),
        ([["1"]], TypeError, "row 1, column 1 is of type str, but a cell is 0 or 1"),
        ([[None]], TypeError, "row 1, column 1 is of type NoneType, but a cell is 0 or 1"),
        ([[[1]]], TypeError, "row 1, column 1 is of type list, but a cell is 0 or 1"),
        ([1, 0], TypeError, "row 1 must be a list, a string or a 1-D array, not int"),
        ([[0, 1], {0, 1}], TypeError, "row 2 must be a list, a string or a 1-D array, not set"),
        (None, TypeError, f"{NOT_INTEGERS} NoneType"),
        ("10", TypeError, f"{NOT_INTEGERS} str"),
        (np.ones((2, 2)), TypeError, f"{NOT_INTEGERS} ndarray of float64"),
        (np.ones((2, 2), object), TypeError, f"{NOT_INTEGERS} ndarray of object"),
        (np.ones((2, 2), "S1"), TypeError, f"{NOT_INTEGERS} ndarray of |S1"),
        (np.ones((2, 2), "m8[s]"), TypeError, f"{NOT_INTEGERS} ndarray of timedelta64[s]"),
        (np.array(1, np.uint8), TypeError, f"{NOT_INTEGERS} a single uint8"),
        (np.ones(2, int), ValueError, f"{NOT_A_GRID}, not a 1-D array"),
        (np.ones((2, 2, 2), int), ValueError, f"{NOT_A_GRID}, not a 3-D array"),
        (np.ones((0, 2), int), ValueError, "has no rows"),
        (np.broadcast_to(1, (2, 2**40)), ValueError, f"has {2**40} columns, but the limit is 8192"),
    ],
)
def test_bad_input_names_its_cause(bad, kind, cause):
    calls = [
        ("key", lambda: lockfit.solution(bad, LOCK)),
        ("lock", lambda: lockfit.solve(KEY, bad)),
        ("key", lambda: lockfit.Key(bad)),
        ("lock", lambda: lockfit.Key(KEY).fit(bad)),
    ]
    for part, call in calls:
        with pytest.raises(kind) as raised:
            call()
        assert str(raised.value) == f"{part} {cause}"


def objects(items):
    """A 1-D array of objects, as pandas makes of a list in Parquet."""
    return np.fromiter(items, object)


@pytest.mark.parametrize("row", [list, deque, UserList, np.array, objects])
@pytest.mark.parametrize("grid", [deque, UserList, objects])
def test_any_kind_of_sequence(grid, row):
    key, lock = (grid(list(map(row, rows))) for rows in (KEY, LOCK))
    assert lockfit.solve(key, lock) == lockfit.Placement(1, 1, 1)


class Tensor:
    def __init__(self, cells):
        self.cells = cells

    def __array__(self, dtype=None, copy=None):
        return np.array(self.cells)


class Image:
    def __init__(self, cells):
        self.cells = np.array(cells)
        self.__array_interface__ = self.cells.__array_interface__


@pytest.mark.parametrize(
    "form",
    [
        Tensor,
        Image,
        pd.DataFrame,
        lambda rows: pd.DataFrame(rows).astype({0: bool, 1: "Int64"}),
        lambda rows: pl.DataFrame(rows, orient="row"),
        pl.Series,
        pa.array,
        lambda rows: list(map(Tensor, rows)),
        lambda rows: list(map(pd.Series, rows)),
    ],
)
def test_anything_that_becomes_an_array_is_a_grid(form):
    for key, lock in zip(*(grids.tolist() for grids in random_batch(20)), strict=True):
        assert lockfit.solve(form(key), form(lock)) == lockfit.solve(key, lock)


def test_and_a_batch():
    keys, locks = random_batch(50)
    answers = lockfit.solve_batch(Tensor(keys), pd.DataFrame(to_masks(locks)), lock_mask_cols=3)
    assert placements(answers) == list(map(lockfit.solve, keys, locks))


def test_what_becomes_a_bad_array_names_its_cause():
    with pytest.raises(ValueError, match="^key row 1, column 2 is 7,"):
        lockfit.Key(Tensor([[1, 7]]))
    with pytest.raises(TypeError, match="^key row 2, column 1 is of type NAType,"):
        lockfit.Key(pd.DataFrame([[1, 0], [None, 1]], dtype="Int64"))
    with pytest.raises(TypeError, match=f"^key {NOT_INTEGERS} ndarray of float64"):
        lockfit.Key(Tensor([[1.0]]))
    with pytest.raises(ValueError, match="inhomogeneous"):
        lockfit.Key(Tensor([[1], [1, 0]]))


def test_a_range_is_a_row():
    assert lockfit.solve([range(2)], [range(1, -1, -1)]) == lockfit.Placement(0, 0, 0)
    with pytest.raises(ValueError, match=f"key has {10**12} columns, but the limit is 8192"):
        lockfit.solve([range(10**12)], LOCK)


@pytest.mark.parametrize("layout", ["contiguous", "fortran", "every-other-grid"])
def test_true_may_be_any_byte_as_pillow_makes_it(layout):
    batch = random_batch(300)
    expected = list(map(lockfit.solve, *batch))
    keys, locks = (LAYOUTS[layout](grids * 255).view(bool) for grids in batch)
    assert list(map(lockfit.solve, keys, locks)) == expected
    assert list(map(lockfit.solve, map(list, keys), map(list, locks))) == expected
    assert placements(lockfit.solve_batch(keys, locks)) == expected


def test_a_row_may_be_a_string():
    assert lockfit.solve(["000", "100", "011"], ("111", [1, 1, 0], "101")) == lockfit.solve(
        KEY, LOCK
    )
    assert lockfit.solve_batch([["1"]], [["0"]])["opens"].all()
    with pytest.raises(ValueError, match="key row 2, column 1 is 'x'"):
        lockfit.solve(["01", "x1"], LOCK)
    with pytest.raises(TypeError):
        lockfit.solve("01", LOCK)


def test_an_array_with_masked_cells_is_refused():
    padded = np.ma.masked_array([[[1, 1], [0, 0]]], [[[0, 0], [1, 1]]])
    for grid in [padded[0], list(padded[0]), padded[0].astype(object), padded[0].T]:
        with pytest.raises(ValueError, match="masked"):
            lockfit.solve(grid, LOCK)
    for read in [lockfit.Keyring, lambda keys: lockfit.solve_batch(keys, [LOCK])]:
        with pytest.raises(ValueError, match="masked"):
            read(padded)
    with pytest.raises(ValueError, match="masked"):
        lockfit.solve_batch(padded[0], [LOCK] * 2, key_mask_cols=1)
    assert lockfit.solution(np.ma.masked_array(KEY, False), LOCK)
