"""C and Python from flat bytes, on the same 20x20 puzzles.

    pip install . pyarrow && python benches/python_overhead.py

Each figure is nanoseconds a puzzle, in the best of several alternating passes on one thread. The C
library is called through ctypes, once for a whole batch.
"""

import ctypes
import json
import statistics
import subprocess
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa

import lockfit

SIDE = 20
PUZZLES = 200_000
FAMILIES = ["random", "planted", "near-miss", "sparse", "periodic"]
PASSES = 8
ONE_BY_ONE = 20_000
RATIOS = [("uint8", "C"), ("int64", "uint8"), ("Fortran", "uint8")]


def build_c() -> ctypes.CDLL:
    command = "cargo rustc --quiet --release --lib --no-default-features --features=capi".split()
    command += ["--crate-type=cdylib", "--message-format=json"]
    output = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    messages = map(json.loads, output.splitlines())
    files = [message["filenames"] for message in messages if "filenames" in message]
    return ctypes.CDLL(files[-1][0])


def generate(family: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keys, locks and answers."""
    table = pa.table(lockfit.generate(PUZZLES, family, key_size=SIDE, lock_size=SIDE))
    cells = (table[name].combine_chunks().flatten().flatten() for name in ("key", "lock"))
    keys, locks = (np.array(it, np.uint8).reshape(-1, SIDE, SIDE) for it in cells)
    return keys, locks, table["opens"].to_numpy()


def time_bindings(c: ctypes.CDLL, family: str) -> dict[str, float]:
    """Time each way in, after checking its answers."""
    keys, locks, right = generate(family)
    wide_keys, wide_locks = keys.astype(np.int64), locks.astype(np.int64)
    fortran = np.asfortranarray(keys), np.asfortranarray(locks)
    bits = 1 << np.arange(SIDE)
    key_masks, lock_masks = wide_keys @ bits, wide_locks @ bits
    puzzles = list(zip(keys[:ONE_BY_ONE], locks[:ONE_BY_ONE], strict=True))
    opens, placements = np.zeros(len(right), np.int8), np.zeros((len(right), 3), np.int32)

    def in_c(function: Callable[..., int], *grids: np.ndarray) -> object:
        side, count = ctypes.c_size_t(SIDE), ctypes.c_size_t(len(right))
        inputs = [argument for array in grids for argument in (array.ctypes, side, side)]
        opens.fill(-1)
        assert function(*inputs, count, opens.ctypes, placements.ctypes) == 0
        return opens

    def in_python(*grids: np.ndarray, cols: int | None = None) -> object:
        return lockfit.solve_batch(grids[0], grids[1], key_mask_cols=cols, lock_mask_cols=cols)[
            "opens"
        ]

    runs: dict[str, Callable[[], object]] = {
        "C": lambda: in_c(c.lockfit_solve_batch, keys, locks),
        "C masks": lambda: in_c(c.lockfit_solve_batch_masks, key_masks, lock_masks),
        "uint8": lambda: in_python(keys, locks),
        "int64": lambda: in_python(wide_keys, wide_locks),
        "Fortran": lambda: in_python(*fortran),
        "masks": lambda: in_python(key_masks, lock_masks, cols=SIDE),
        "solve": lambda: [lockfit.solve(key, lock) is not None for key, lock in puzzles],
    }
    counts = {name: ONE_BY_ONE if name == "solve" else PUZZLES for name in runs}
    for name, run in runs.items():
        assert np.array_equal(np.asarray(run()), right[: counts[name]]), name
    passes = [{name: timeit.timeit(runs[name], number=1) for name in runs} for _ in range(PASSES)]
    return {name: min(times[name] for times in passes) * 1e9 / counts[name] for name in runs}


def main() -> None:
    c = build_c()
    table = {family: time_bindings(c, family) for family in FAMILIES}
    rows = list(table.values())
    mean = {name: statistics.geometric_mean(row[name] for row in rows) for name in rows[0]}
    print(f"{'family':<10}" + "".join(f"{name:>9}" for name in mean))
    for family, row in (table | {"mean": mean}).items():
        print(f"{family:<10}" + "".join(f"{time:9.0f}" for time in row.values()))
    for over, under in RATIOS:
        print(f"{over} / {under}: {mean[over] / mean[under]:.2f}")


if __name__ == "__main__":
    main()
