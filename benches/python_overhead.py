"""What Python adds to the Rust time from flat bytes, on the same 20x20 puzzles.

    pip install . && python benches/python_overhead.py

Each figure is nanoseconds a puzzle, in the best of many passes on one thread.
"""

import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import lockfit

SIDE = 20
PASSES = 40


def time_rust(folder: Path) -> dict[str, float]:
    """Time each family in Rust, which leaves its puzzles in the folder."""
    command = ["cargo", "bench", "--quiet", "--bench", "flat_bytes", "--", str(folder)]
    output = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    return {family: float(time) for family, time, _ in map(str.split, output.splitlines())}


def time_python(folder: Path, family: str) -> tuple[float, float]:
    """Time `solve_batch`, and `solve` in a loop, after checking their answers."""
    keys = np.fromfile(folder / f"{family}.keys", np.uint8).reshape(-1, SIDE, SIDE)
    locks = np.fromfile(folder / f"{family}.locks", np.uint8).reshape(-1, SIDE, SIDE)
    opens = np.fromfile(folder / f"{family}.opens", np.bool_).tolist()
    puzzles = list(zip(keys, locks, strict=True))
    assert lockfit.solve_batch(keys, locks)["opens"].tolist() == opens
    assert [lockfit.solve(key, lock) is not None for key, lock in puzzles] == opens

    def one_by_one() -> None:
        for key, lock in puzzles:
            lockfit.solve(key, lock)

    def best(run: Callable[[], object]) -> float:
        return min(timeit.repeat(run, repeat=PASSES, number=1)) * 1e9 / len(puzzles)

    return best(lambda: lockfit.solve_batch(keys, locks)), best(one_by_one)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rust_times = time_rust(Path(folder))
        print("family      Rust  solve_batch  / Rust  solve  - Rust")
        for family, rust in rust_times.items():
            batch, single = time_python(Path(folder), family)
            print(
                f"{family:<10} {rust:5.0f} {batch:12.0f} {batch / rust:7.2f}"
                f" {single:6.0f} {single - rust:7.0f}"
            )


if __name__ == "__main__":
    main()
