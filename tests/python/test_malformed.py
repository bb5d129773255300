"""An Arrow array that breaks Arrow's rules raises `ValueError`, wherever a column is taken."""

import ctypes

import numpy as np
import pyarrow as pa
import pytest
from puzzles import KEY, LOCK

import lockfit

capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Exported:
    """Hands out the same capsules every time. `fields` are the words of the C structure."""

    NAMES = ["length", "null_count", "offset", "n_buffers", "n_children"]

    def __init__(self, array, schema=None, **fields):
        self.capsules = (schema or array.type).__arrow_c_schema__(), array.__arrow_c_array__()[1]
        words = (ctypes.c_int64 * 5).from_address(capsule_pointer(self.capsules[1], b"arrow_array"))
        for name, value in fields.items():
            words[self.NAMES.index(name)] = value

    def __arrow_c_array__(self, requested_schema=None):
        return self.capsules


def overwritten(array, buffer, at, value, dtype="i4"):
    np.frombuffer(array.buffers()[buffer], dtype)[at] = value
    return array


def lists(kind=None):
    return pa.array([KEY] * 3, kind)


def strings(kind=None):
    return pa.array([str(KEY)] * 3, kind)


def rows():
    return pa.array([["000", "100", "011"]] * 3)


INT = pa.int8()
MALFORMED = {
    # As polars 1.35.2 exports a slice with a null: the offset is given, and the child is cut too.
    "offset twice": lambda: Exported(lists(pa.list_(pa.list_(INT, 3), 3)), offset=1),
    "negative length": lambda: Exported(lists(), length=-1),
    "negative offset": lambda: Exported(lists(), offset=-1),
    "too few buffers": lambda: Exported(lists(), n_buffers=1),
    "too few levels": lambda: Exported(pa.array([1, 2, 3]), lists().type),
    "a table longer than its column": lambda: Exported(lists_in_a_table(), length=4),
    "falling grids": lambda: overwritten(lists(), 1, 1, 7),
    "grids past the rows": lambda: overwritten(lists(), 1, 3, 10),
    "falling rows": lambda: overwritten(lists(), 3, 4, 0),
    "negative rows": lambda: overwritten(lists(), 3, 4, -1),
    "rows past the cells": lambda: overwritten(lists(), 3, 4, 10**6),
    "a slice past the cells": lambda: overwritten(lists(), 3, 3, 10**6)[:1],
    "a view past the rows": lambda: overwritten(lists(pa.list_view(pa.list_(INT))), 1, 1, 8),
    "falling strings": lambda: overwritten(strings(), 1, 2, 5),
    "strings past the bytes": lambda: overwritten(strings(), 1, 1, 10**9),
    "a string in no buffer": lambda: overwritten(strings(pa.string_view()), 1, 2, 5),
    "a string past its buffer": lambda: overwritten(strings(pa.string_view()), 1, 3, 10**9),
    "an index past the dictionary": lambda: overwritten(strings().dictionary_encode(), 1, 1, 1),
    "a negative index": lambda: overwritten(strings().dictionary_encode(), 1, 1, -1),
    "falling lists of strings": lambda: overwritten(rows(), 1, 1, 7),
    "rows past the strings": lambda: overwritten(pa.array([[["1"], ["0"]]] * 3), 3, 1, 99),
    "falling strings in lists": lambda: overwritten(rows(), 3, 4, 0),
}


def lists_in_a_table():
    return pa.StructArray.from_arrays([lists()], ["key"])


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_array_raises_and_prints_nothing(fault, capfd):
    for call in lockfit.solve_arrow, lockfit.solve_batch, lambda keys, _: lockfit.Keyring(keys):
        with pytest.raises(ValueError, match="keys are not a valid Arrow array: "):
            call(MALFORMED[fault](), pa.array([LOCK] * (1 if "slice" in fault else 3)))
    assert capfd.readouterr() == ("", "")


def test_an_assertion_inside_arrow_becomes_a_value_error():
    with pytest.raises(ValueError, match="^keys are not a valid Arrow array: a part is missing"):
        lockfit.Keyring(Exported(pa.array([], pa.string()), n_buffers=1))


def test_a_released_array_or_schema_raises():
    once = Exported(lists())
    with pytest.raises(ValueError, match="^locks are not .*: it has already been released"):
        lockfit.solve_arrow(once, once)
    once = Exported(lists())
    assert len(pa.array(once)) == 3
    with pytest.raises(ValueError, match="^keys are not .*: its schema has already been released"):
        lockfit.Keyring(once)


def test_a_stream_that_has_been_read_raises():
    capsule = pa.chunked_array([lists()]).__arrow_c_stream__()
    once = type("Once", (), {"__arrow_c_stream__": lambda self: capsule})()
    with pytest.raises(OSError, match="the Arrow stream has already been read"):
        lockfit.solve_arrow(once, once)
