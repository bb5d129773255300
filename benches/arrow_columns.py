"""`solve_arrow` beside the command, on the same puzzles of mixed contest sizes and one thread.

    pip install . pyarrow && python benches/arrow_columns.py [LOCKFIT]

LOCKFIT is the command. It reads compact JSON Lines from the page cache, and its answers are
thrown away. Each figure is the best of several passes, taken in turn.
"""

import json
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

import lockfit

PUZZLES = 400_000
PASSES = 9


def as_lists(cell: pa.DataType, grids: pa.ChunkedArray) -> pa.ChunkedArray:
    return grids.cast(pa.list_(pa.list_(cell)))


def as_rows(grids: pa.ChunkedArray, comma: str = "") -> pa.ChunkedArray:
    """Each grid as a list of strings, such as `011`."""
    return pa.chunked_array(
        pa.ListArray.from_arrays(chunk.offsets, pc.binary_join(chunk.values, comma))
        for chunk in as_lists(pa.string(), grids).chunks
    )


def as_literals(grids: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each grid as compact JSON."""
    return pc.binary_join_element_wise("[[", pc.binary_join(as_rows(grids, ","), "],["), "]]", "")


FORMS: dict[str, Callable[[pa.ChunkedArray], pa.ChunkedArray]] = {
    "int64": partial(as_lists, pa.int64()),
    "int8": partial(as_lists, pa.int8()),
    "bool": partial(as_lists, pa.bool_()),
    "strings": as_literals,
    "rows": as_rows,
}


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "lockfit"
    with tempfile.TemporaryDirectory() as folder:
        lines = Path(folder, "puzzles.jsonl")
        with lines.open("wb") as file:
            subprocess.check_call([command, "gen", f"--count={PUZZLES}", "--seed=1"], stdout=file)
        solve = [command, "solve", "--threads=1", str(lines)]
        answers = pa.array(map(json.loads, subprocess.check_output(solve).splitlines()))
        right = pa.Table.from_struct_array(answers).drop_columns("id")

        runs: dict[str, Callable[[], object]] = {
            "lockfit solve": partial(subprocess.check_call, solve, stdout=subprocess.DEVNULL)
        }
        puzzles = pyarrow.json.read_json(lines)
        for name, convert in FORMS.items():
            columns = [convert(puzzles[part]) for part in ("key", "lock")]
            run = runs[f"solve_arrow, {name}"] = partial(lockfit.solve_arrow, *columns)
            assert pa.table(run()).select(right.column_names).cast(right.schema) == right

        passes = [[timeit.timeit(run, number=1) for run in runs.values()] for _ in range(PASSES)]
    best = [min(seconds) for seconds in zip(*passes, strict=True)]
    print("route                 ns a puzzle  time / the command's")
    for name, seconds in zip(runs, best, strict=True):
        print(f"{name:<22}{seconds * 1e9 / PUZZLES:11.0f}{seconds / best[0]:8.2f}")


if __name__ == "__main__":
    main()
