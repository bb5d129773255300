"""A signal stops a long call."""

import collections
import signal
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest

import lockfit

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")

DICE = np.random.default_rng(1)
LARGE_KEY, LOCK = (DICE.integers(0, 2, (side, side), np.uint8) for side in (1024, 20))


class Stopped(Exception):
    pass


def many(grid, count):
    return np.broadcast_to(grid, (count, *grid.shape))


def column(grid, count):
    rows = pa.array(list(grid))
    return pa.chunked_array([pa.ListArray.from_arrays([0, len(rows)], rows)] * count)


def stop_at_third_signal(call):
    """Signals that arrive during one native call are handled once, when it has returned. So a third
    run of the handler shows that the call itself ran it, and no clock is needed to tell."""
    seen = []

    def handle(*_):
        seen.append(None)
        if len(seen) == 3:
            raise Stopped

    before = signal.signal(signal.SIGALRM, handle)
    try:
        with pytest.raises(Stopped):
            signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
            call()
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("workers", [1, 2])
def test_solve_batch(workers):
    keys, locks = many(LARGE_KEY, 50_000), many(LOCK, 50_000)
    stop_at_third_signal(lambda: lockfit.solve_batch(keys, locks, workers))


@pytest.mark.parametrize("workers", [1, 2])
def test_solve_arrow(workers):
    keys, locks = column(LARGE_KEY, 5000), column(LOCK, 5000)
    stop_at_third_signal(lambda: lockfit.solve_arrow(keys, locks, workers))


@pytest.mark.parametrize("workers", [1, 2])
def test_building_a_keyring(workers):
    masks = np.broadcast_to(DICE.integers(0, 2**20, 20), (2_000_000, 20))
    stop_at_third_signal(lambda: lockfit.Keyring(masks, workers, key_mask_cols=20))


@pytest.fixture(scope="module")
def slow_ring():
    """Its keys are larger than the lock, so each is tried in full."""
    return lockfit.Keyring(many(LARGE_KEY, 3000))


def test_matches(slow_ring):
    stop_at_third_signal(lambda: slow_ring.matches(LOCK))


@pytest.mark.parametrize("workers", [1, 2])
def test_matches_batch(slow_ring, workers):
    stop_at_third_signal(lambda: slow_ring.matches_batch(many(LOCK, 20), workers))


def test_a_native_loop_over_placements():
    placements = lockfit.placements(np.ones((8192, 8192), bool), [[0]])
    stop_at_third_signal(lambda: collections.deque(placements, maxlen=0))


def test_reading_a_large_list():
    rows = [(True,) * 8192] * 8192
    stop_at_third_signal(lambda: lockfit.Key(rows))


def test_ctrl_c_raises_keyboard_interrupt():
    program = """
import os, signal, threading, numpy as np, lockfit
signal.signal(signal.SIGINT, signal.default_int_handler)
grids = np.broadcast_to(np.eye(1024, dtype=bool), (10**7, 1024, 1024))
try:
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    lockfit.solve_batch(grids, grids)
except KeyboardInterrupt:
    print(lockfit.solve_batch(grids[:1], grids[:1])["opens"])
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.stdout, ended.stderr) == (b"[False]\n", b"")
