"""How long Ctrl-C may have to wait, in each kind of long call.

    pip install . pyarrow && python benches/interrupt.py

A timer raises a signal every 5 ms through the whole of each call. The wait is the longest time
between two runs of its handler. The CPU time of that wait is what counts on a busy machine.
"""

import pickle
import signal
import time
from collections.abc import Callable
from itertools import islice, pairwise

import numpy as np
import pyarrow as pa

import lockfit

KEYS = 1_000_000


def longest_wait(call: Callable[[], object]) -> tuple[float, float, float]:
    """The seconds of the whole call, of its longest wait, and of the most CPU time in one."""
    runs: list[tuple[float, float]] = []

    def note(*_: object) -> None:
        runs.append((time.perf_counter(), time.process_time()))

    signal.signal(signal.SIGALRM, note)
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    note()
    result = call()
    note()
    signal.setitimer(signal.ITIMER_REAL, 0)
    del result
    wall, cpu = (max(b - a for a, b in pairwise(clock)) for clock in zip(*runs, strict=True))
    return runs[-1][0] - runs[0][0], wall, cpu


def main() -> None:
    dice = np.random.default_rng(1)
    keys = dice.integers(0, 2, (KEYS, 20, 20), np.uint8)
    many = np.broadcast_to(keys[0], (10 * KEYS, 20, 20))
    column = pa.chunked_array([pa.FixedShapeTensorArray.from_numpy_ndarray(keys)] * 10)
    answers, ring = lockfit.solve_arrow(column, column), lockfit.Keyring(keys)
    huge, lock = dice.integers(0, 2, (8192, 8192), np.uint8), keys[0, :19, :19]
    wide = huge.astype(np.int64)
    calls: dict[str, Callable[[], object]] = {
        "solve_batch": lambda: lockfit.solve_batch(many, many),
        "solve_batch, 2 workers": lambda: lockfit.solve_batch(many, many, 2),
        "solve_arrow": lambda: lockfit.solve_arrow(column, column),
        "pickling its answers": lambda: pickle.loads(pickle.dumps(answers)),
        "Keyring": lambda: lockfit.Keyring(keys),
        "Keyring, 2 workers": lambda: lockfit.Keyring(keys, 2),
        "matches, all keys open": lambda: ring.matches([[1]]),
        "matches_batch, scanned": lambda: ring.matches_batch([lock] * 10),
        "placements": lambda: list(islice(lockfit.placements(huge, [[0]]), 2 * KEYS)),
        "solve 8192, uint8": lambda: lockfit.solve(huge, lock),
        "solve 8192, lists": lambda: lockfit.solve([(0, 1) * 4096] * 8192, lock),
        "solve 8192, int64": lambda: lockfit.solve(wide, wide),
        "solve 8192, transposed": lambda: lockfit.solve(huge.T, wide.T),
        "solve_batch 8192, transposed": lambda: lockfit.solve_batch(huge.T[None], wide.T[None]),
    }
    print(f"{'call':<30}{'seconds':>8}{'wait':>8}{'its CPU':>8}")
    for name, call in calls.items():
        print(f"{name:<30}" + "".join(f"{time:8.2f}" for time in longest_wait(call)), flush=True)


if __name__ == "__main__":
    main()
