"""What C and Python add to the Rust time from flat bytes, on the same 20x20 puzzles.

    pip install . && python benches/python_overhead.py

Each figure is nanoseconds a puzzle, in the best of several passes on one thread. The C library is
called through ctypes, once for a whole batch.
"""

import ctypes
import json
import statistics
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import lockfit

SIDE = 20
PASSES = 8
ONE_BY_ONE = 20_000
RATIOS = [("C", "Rust"), ("uint8", "Rust"), ("int64", "uint8"), ("Fortran", "uint8")]


def cargo(command: str, *arguments: str) -> str:
    line = ["cargo", command, "--quiet", "--no-default-features", *arguments]
    return subprocess.check_output(line, cwd=Path(__file__).parent, text=True)


def build_c() -> ctypes.CDLL:
    options = ["--features=capi", "--crate-type=cdylib", "--message-format=json"]
    messages = map(json.loads, cargo("rustc", "--release", "--lib", *options).splitlines())
    files = [message["filenames"] for message in messages if "filenames" in message]
    return ctypes.CDLL(files[-1][0])


def time_rust(folder: Path) -> dict[str, float]:
    """Time each family in Rust, which leaves its puzzles in the folder."""
    output = cargo("bench", "--features=generate", "--bench=flat_bytes", "--", str(folder))
    return {family: float(time) for family, time, _ in map(str.split, output.splitlines())}


def time_bindings(c: ctypes.CDLL, folder: Path, family: str) -> dict[str, float]:
    """Time each way in, after checking its answers."""
    keys = np.fromfile(folder / f"{family}.keys", np.uint8).reshape(-1, SIDE, SIDE)
    locks = np.fromfile(folder / f"{family}.locks", np.uint8).reshape(-1, SIDE, SIDE)
    right = np.fromfile(folder / f"{family}.opens", np.bool_)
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
    times = {}
    for name, run in runs.items():
        found = np.asarray(run())
        assert np.array_equal(found, right[: ONE_BY_ONE if name == "solve" else None]), name
        times[name] = min(timeit.repeat(run, repeat=PASSES, number=1)) * 1e9 / len(found)
    return times


def main() -> None:
    c = build_c()
    with tempfile.TemporaryDirectory() as folder:
        table = {
            family: {"Rust": rust} | time_bindings(c, Path(folder), family)
            for family, rust in time_rust(Path(folder)).items()
        }
    rows = list(table.values())
    mean = {name: statistics.geometric_mean(row[name] for row in rows) for name in rows[0]}
    print(f"{'family':<10}" + "".join(f"{name:>9}" for name in mean))
    for family, row in (table | {"mean": mean}).items():
        print(f"{family:<10}" + "".join(f"{time:9.0f}" for time in row.values()))
    for over, under in RATIOS:
        print(f"{over} / {under}: {mean[over] / mean[under]:.2f}")


if __name__ == "__main__":
    main()
