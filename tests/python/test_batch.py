"""`solve_batch`: its result, its errors, its threads, the GIL and fork."""

import multiprocessing
import os
import sys
import threading

import numpy as np
import pytest
from puzzles import KEY, LOCK, placements, random_batch

import lockfit


def test_the_result_is_a_structured_array():
    locks = np.array([LOCK, np.zeros((3, 3), int), np.ones((3, 3), int)])
    answers = lockfit.solve_batch(np.broadcast_to(KEY, locks.shape), locks)
    assert answers.dtype == [("opens", "?"), ("turns", "u1"), ("row", "i4"), ("col", "i4")]
    assert answers.tolist() == [(True, 1, 1, 1), (False, 0, 0, 0), (True, 0, -3, -3)]
    assert answers.flags.writeable


@pytest.mark.parametrize("workers", [1, 2, 10**6])
@pytest.mark.parametrize("count", [0, 1, 2, 1001])
def test_workers_do_not_change_the_answers(count, workers):
    keys, locks = random_batch(count)
    answers = lockfit.solve_batch(keys, locks, workers=workers)
    assert placements(answers) == list(map(lockfit.solve, keys, locks))


@pytest.mark.parametrize("workers", [1, 2])
def test_the_first_bad_puzzle_is_named(workers):
    keys, locks = random_batch(10_000)
    locks[4_999, 1, 0] = 7
    keys[5_000:] = 8
    with pytest.raises(ValueError, match="^puzzle at index 4999: lock row 2, column 1 is 7,"):
        lockfit.solve_batch(keys, locks, workers)


def test_bad_arguments_name_their_cause():
    keys, locks = random_batch(3)
    with pytest.raises(ValueError, match="number of keys is 3, but the number of locks is 2"):
        lockfit.solve_batch(keys, locks[:2])
    with pytest.raises(ValueError, match="key batch must be a 3-D array, not a 2-D array"):
        lockfit.solve_batch(keys[0], locks)
    with pytest.raises(TypeError, match="lock batch must be a 3-D array .*, not list"):
        lockfit.solve_batch(keys, locks.tolist())
    for workers in (0, -1):
        with pytest.raises(ValueError, match=f"workers is {workers}, but must be 1 or more"):
            lockfit.solve_batch(keys, locks, workers)


def watch_batches(workers, look, enough):
    """What `look` saw from this thread while another was inside `solve_batch`.

    With forced switches put off, this thread runs only when the other lets go of the GIL.
    """
    keys, locks = random_batch(20_000, (20, 20), (20, 20))
    lockfit.solve_batch(keys[:1], locks[:1])  # A first call imports, which may release the GIL.
    seen, done = [], threading.Event()

    def solve():
        for _ in range(200):
            if not enough(seen):
                lockfit.solve_batch(keys, locks, workers)
        done.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        solver = threading.Thread(target=solve)
        solver.start()
        while not done.wait(0.001):
            seen.append(look())
        solver.join()
    finally:
        sys.setswitchinterval(interval)
    return seen


def test_other_threads_run_meanwhile():
    assert watch_batches(1, look=lambda: True, enough=any)


@pytest.mark.skipif(sys.platform != "linux", reason="lists threads in /proc")
def test_threads_start_only_when_workers_asks():
    before = set(os.listdir("/proc/self/task"))

    def started():
        return len(set(os.listdir("/proc/self/task")) - before) - 1  # One is the test's own.

    assert max(watch_batches(1, started, enough=lambda seen: len(seen) >= 30)) == 0
    if len(os.sched_getaffinity(0)) > 1:
        assert max(watch_batches(2, started, enough=lambda seen: 2 in seen)) >= 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_workers_still_work_after_fork():
    keys, locks = random_batch(1000)
    in_parent = lockfit.solve_batch(keys, locks, 2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        in_child = pool.apply_async(lockfit.solve_batch, (keys, locks, 2)).get(timeout=120)
    assert in_child.tolist() == in_parent.tolist()
