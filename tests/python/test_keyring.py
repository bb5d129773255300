"""`Keyring` gives what trying every key gives, from any kind of batch."""

import subprocess
import sys
import threading

import numpy as np
import pyarrow as pa
import pytest
from puzzles import KEY, LOCK, mixed_puzzles, random_batch, to_masks

import lockfit


def by_trying(keys, lock):
    answers = enumerate(lockfit.solve(key, lock) for key in keys)
    return [(index, found) for index, found in answers if found]


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("form", [list, pa.array])
@pytest.mark.parametrize(("count", "largest"), [(0, 1), (200, 6), (40, 70)])
def test_mixed_sizes(count, largest, form, workers):
    keys, locks = mixed_puzzles(count, largest)
    ring = lockfit.Keyring(form(keys), workers)
    prepared = list(map(lockfit.Key, keys))
    expected = [by_trying(prepared, lockfit.Lock(lock)) for lock in locks]
    assert len(ring) == count
    assert list(map(ring.matches, locks)) == expected
    assert ring.matches_batch(form(locks), workers).tolist() == [
        (lock, key, found.turns, found.row, found.col)
        for lock, matches in enumerate(expected)
        for key, found in matches
    ]


def test_a_range_has_the_matches_of_its_keys():
    keys, locks = mixed_puzzles(200)
    ring = lockfit.Keyring(keys)
    ranges = [(0, None), (0, 0), (7, 8), (50, 150), (150, None), (150, 10**9), (9, 3), (300, None)]
    for lock in locks[:50]:
        every = by_trying(keys, lock)
        for start, stop in ranges:
            expected = [match for match in every if match[0] in range(200)[start:stop]]
            assert ring.matches(lock, start=start, stop=stop) == expected
    for name in "start", "stop":
        with pytest.raises(ValueError, match=f"^{name} is -1, but must be 0 or more"):
            ring.matches(LOCK, **{name: -1})


def test_arrays_and_masks():
    keys, locks = random_batch(300)
    for ring in lockfit.Keyring(keys), lockfit.Keyring(to_masks(keys), key_mask_cols=4):
        assert ring.matches(lockfit.Lock(locks[0])) == by_trying(keys, locks[0])
        from_masks = ring.matches_batch(to_masks(locks), lock_mask_cols=3)
        assert from_masks.tolist() == ring.matches_batch(locks).tolist()


def test_every_3x3_key_on_every_3x3_lock():
    grids = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(512, 3, 3)
    matches = lockfit.Keyring(grids).matches_batch(grids, workers=2)
    assert matches.dtype.names == ("lock_index", "key_index", "turns", "row", "col")
    assert len(matches) == 20_470


def test_a_keyring_owns_its_keys():
    keys = np.array([KEY, KEY])
    ring = lockfit.Keyring(keys)
    keys[:] = 0
    assert ring.matches(LOCK) == [(0, lockfit.Placement(1, 1, 1)), (1, lockfit.Placement(1, 1, 1))]
    assert repr(ring) == "<lockfit.Keyring of length 2>"


@pytest.mark.parametrize("form", [list, np.array, pa.array])
def test_the_first_bad_grid_is_named(form):
    grids = form([KEY] * 600 + [[[0, 0, 7]] * 3] * 600)
    with pytest.raises(ValueError, match="^key at index 600: key row 1, column 3 is 7,"):
        lockfit.Keyring(grids)
    with pytest.raises(ValueError, match="^lock at index 600: lock row 1, column 3 is 7,"):
        lockfit.Keyring([KEY]).matches_batch(grids, workers=2)


def test_bad_arguments_name_their_cause():
    with pytest.raises(ValueError, match="workers is 0"):
        lockfit.Keyring([KEY], workers=0)
    with pytest.raises(ValueError, match="^lock has no rows"):
        lockfit.Keyring([KEY]).matches([])
    with pytest.raises(MemoryError):
        lockfit.Keyring(np.broadcast_to(np.uint8(1), (2**55, 2, 2)))


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_an_index_that_does_not_fit_raises_memory_error():
    program = """
import resource, numpy as np, lockfit
keys = np.random.default_rng(1).integers(0, 2, (200_000, 20, 20), np.uint8)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (70 << 20),) * 2)
lockfit.Keyring(keys)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stderr.endswith("MemoryError: the keyring would not fit in memory\n")


@pytest.mark.parametrize("call", ["new", "matches", "matches_batch", "solve_arrow"])
def test_other_threads_run_meanwhile(call):
    keys, locks = random_batch(5000, (8, 8), (2, 2))
    ring, column = lockfit.Keyring(keys), pa.array(keys.tolist())
    work = {
        "new": lambda: lockfit.Keyring(keys),
        "matches": lambda: ring.matches(locks[0]),
        "matches_batch": lambda: ring.matches_batch(locks[:2]),
        "solve_arrow": lambda: lockfit.solve_arrow(column, column),
    }[call]
    work()  # A first call imports, which may release the GIL.
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))

    # With forced switches put off, the other thread runs only when this one lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(work() is not None and ran for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
