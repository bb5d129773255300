"""`solve_batch`: its result, its errors, its threads, the GIL and fork."""

import multiprocessing
import os
import sys
import threading

import numpy as np
import pytest
from puzzles import KEY, LOCK, mixed_puzzles, placements, random_batch, to_masks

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
    for workers in (0, -1):
        with pytest.raises(ValueError, match=f"workers is {workers}, but must be 1 or more"):
            lockfit.solve_batch(keys, locks, workers)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("count", "largest"), [(0, 1), (1000, 6), (100, 130)])
def test_lists_of_mixed_sizes(count, largest, workers):
    keys, locks = mixed_puzzles(count, largest)
    answers = lockfit.solve_batch(keys, tuple(map(np.array, locks)), workers)
    assert placements(answers) == list(map(lockfit.solve, keys, locks))


def test_an_array_pairs_with_a_list():
    keys, locks = random_batch(50)
    expected = lockfit.solve_batch(keys, locks).tolist()
    assert lockfit.solve_batch(keys, locks.tolist()).tolist() == expected
    assert lockfit.solve_batch(keys.tolist(), locks).tolist() == expected


def test_the_first_bad_puzzle_of_two_lists_is_named():
    keys, locks = mixed_puzzles(500)
    keys[300], locks[200] = [[2]], [[1.0]]
    with pytest.raises(TypeError, match="^puzzle at index 200: lock row 1, column 1 is of type"):
        lockfit.solve_batch(keys, locks)
    keys[200] = [[0], []]
    with pytest.raises(ValueError, match="^puzzle at index 200: key row 2 has 0 cells"):
        lockfit.solve_batch(keys, locks)


@pytest.mark.parametrize("dtype", ["i2", "u4", "i8"])
@pytest.mark.parametrize("cols", [1, 31, 32, 33, 56, 57, 63, 64, 65, 129])
def test_wide_cells_at_every_kind_of_width(cols, dtype):
    keys, _ = random_batch(150, (3, cols))
    locks = 1 - keys[:, ::-1, ::-1]
    locks[::3, 1, -1] ^= 1
    answers = lockfit.solve_batch(keys.astype(dtype), locks.astype(dtype))
    assert placements(answers) == list(map(lockfit.solve, keys, locks))


@pytest.mark.parametrize("value", [2, -1, 256, 2**32, -(2**63)])
def test_a_bad_wide_cell_is_found_anywhere(value):
    for position in (0, 0, 0), (511, 1, 2), (512, 0, 0), (600, 1, 2):
        keys, locks = (grids.astype("i8") for grids in random_batch(601))
        locks[position] = value
        index, row, col = np.add(position, (0, 1, 1))
        cause = f"^puzzle at index {index}: lock row {row}, column {col} is {value},"
        with pytest.raises(ValueError, match=cause):
            lockfit.solve_batch(keys, locks)


@pytest.mark.parametrize(("dtype", "cols"), [("u1", 3), ("i1", 8), (">u4", 20), ("i8", 64)])
def test_masks_equal_cells(dtype, cols):
    keys, locks = random_batch(300, (3, cols))
    expected = lockfit.solve_batch(keys, locks).tolist()
    key_masks, lock_masks = to_masks(keys, dtype), np.asfortranarray(to_masks(locks, dtype))
    assert lockfit.solve_batch(key_masks, locks, key_mask_cols=cols).tolist() == expected
    assert (
        lockfit.solve_batch(key_masks, lock_masks, key_mask_cols=cols, lock_mask_cols=3).tolist()
        == expected
    )


def test_bad_masks_name_their_cause():
    keys, locks = random_batch(300)
    masks = to_masks(locks, "u2")
    masks[200, 1] = 1 << 9
    with pytest.raises(
        ValueError, match="^puzzle at index 200: lock row 2 has a bump in column 10"
    ):
        lockfit.solve_batch(keys, masks, lock_mask_cols=3)
    for cols in -1, 0, 17:
        with pytest.raises(ValueError, match=f"lock_mask_cols is {cols}, but 16-bit masks hold"):
            lockfit.solve_batch(keys, masks, lock_mask_cols=cols)
    with pytest.raises(ValueError, match="lock masks must be a 2-D array, not a 3-D array"):
        lockfit.solve_batch(keys, locks, lock_mask_cols=3)


@pytest.mark.parametrize("count", [2**55, 2**62])
def test_a_batch_too_large_for_memory_raises_and_prints_nothing(count, capfd):
    grids = np.broadcast_to(np.uint8(1), (count, 1, 1))
    with pytest.raises(MemoryError):
        lockfit.solve_batch(grids, grids)
    assert capfd.readouterr() == ("", "")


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
