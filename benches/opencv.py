"""lockfit beside OpenCV's matchTemplate on large grids, from the same arrays, each on one thread.

    pip install . opencv-python-headless && python benches/opencv.py

OpenCV gets the lock cropped to its holes, stops at the first turn that opens, and is timed two
ways, of which the better counts.
"""

import time
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

import lockfit

SIDES = [(256, 256), (1024, 1024), (2048, 4096), (1024, 64)]
ROUNDS = 5

Cells = NDArray[np.uint8]


def fits(key: Cells, holes: Cells, row: int, col: int) -> bool:
    """Check exactly, with the key's corner at (row, col) and every hole under the key."""
    under = holes[max(row, 0) : row + key.shape[0], max(col, 0) : col + key.shape[1]]
    over = key[max(-row, 0) :, max(-col, 0) :][: under.shape[0], : under.shape[1]]
    return bool(np.array_equal(under, over))


def opens(key: Cells, lock: Cells, by_difference: bool) -> bool:
    holes = lock ^ np.uint8(1)
    left, top, width, height = cv2.boundingRect(holes)
    crop = holes[top : top + height, left : left + width]
    # The scores are floats and not exact, so they only pick what to check.
    slack = max(0.5, crop.size * 1e-4)
    for turns in range(4):
        if turns > 0:
            key = np.asarray(cv2.rotate(key, cv2.ROTATE_90_CLOCKWISE))
        if by_difference:
            near = cv2.matchTemplate(key, crop, cv2.TM_SQDIFF) < slack
        else:
            signs = crop.astype(np.float32) * 2 - 1
            scores = cv2.matchTemplate(key.astype(np.float32), signs, cv2.TM_CCORR)
            near = scores > cv2.countNonZero(crop) - slack
        for at in np.flatnonzero(near):
            row, col = divmod(int(at), near.shape[1])
            if fits(key, holes, top - row, left - col):
                return True
    return False


def plant(key: Cells, side: int) -> Cells:
    """The lock that the key opens after a half turn, with a third of it past the top and left."""
    over = np.rot90(key, 2)[len(key) // 3 :, len(key) // 3 :][:side, :side]
    lock = np.ones((side, side), np.uint8)
    lock[: len(over), : len(over)] ^= over
    return lock


def race(key: Cells, lock: Cells, right: bool) -> tuple[float, float]:
    """The least microseconds of OpenCV and of lockfit, timed alternately."""

    def timed(solver: Callable[[Cells, Cells], bool]) -> float:
        start = time.perf_counter_ns()
        assert solver(key, lock) == right
        return (time.perf_counter_ns() - start) / 1e3

    ways = [partial(opens, by_difference=way) for way in (True, False)]
    rounds = [(min(map(timed, ways)), timed(lockfit.solution)) for _ in range(ROUNDS)]
    return min(theirs for theirs, _ in rounds), min(ours for _, ours in rounds)


def main() -> None:
    cv2.setNumThreads(1)
    dice = np.random.default_rng(1)
    print(f"OpenCV {cv2.__version__}; times in microseconds")
    print("size       puzzle        OpenCV   lockfit   ratio")
    for key_side, lock_side in SIDES:
        key = dice.integers(2, size=(key_side, key_side), dtype=np.uint8)
        lock = plant(key, lock_side)
        for kind, right in ("planted", True), ("near-miss", False):
            if not right:
                covered = min(lock_side, key_side - key_side // 3)
                lock[dice.integers(covered), dice.integers(covered)] ^= 1
            theirs, ours = race(key, lock, right)
            size = f"{key_side}/{lock_side}"
            print(f"{size:<11}{kind:<10}{theirs:10.0f}{ours:10.0f}{theirs / ours:8.0f}")


if __name__ == "__main__":
    main()
