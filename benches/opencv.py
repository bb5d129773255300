"""lockfit beside OpenCV's matchTemplate on large grids, each on one thread.

    python3 benches/opencv.py

It makes its own environment under target/. OpenCV gets the lock cropped to its holes, stops at the
first turn that opens, and is timed two ways, of which the better counts.
"""

from __future__ import annotations

import json
import math
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "target" / "opencv"
SECONDS_EACH = 1.5

if Path(sys.prefix) != ENVIRONMENT:
    python = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"
    venv.create(ENVIRONMENT, with_pip=True)
    subprocess.check_call([python, "-m", "pip", "install", "--quiet", "opencv-python-headless"])
    sys.exit(subprocess.call([python, __file__]))

import cv2  # noqa: E402
import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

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


def best_nanos(key: Cells, lock: Cells, right: bool, by_difference: bool) -> int:
    times: list[int] = []
    while sum(times) < SECONDS_EACH * 1e9:
        start = time.perf_counter_ns()
        assert opens(key, lock, by_difference) == right
        times.append(time.perf_counter_ns() - start)
    return min(times)


def load(path: Path) -> Cells:
    cells = np.fromfile(path, np.uint8)
    return cells.reshape(math.isqrt(cells.size), -1)


def main() -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}; times in microseconds")
    print("puzzle                  OpenCV    packed   ratio     bytes   ratio  heap MB")
    with tempfile.TemporaryDirectory() as folder:
        command = ["cargo", "bench", "--quiet", "--bench", "overhang", "--", folder]
        for line in subprocess.check_output(command, cwd=ROOT, text=True).splitlines():
            ours = json.loads(line)
            key, lock = (load(Path(folder, f"{ours['name']}.{part}")) for part in ("key", "lock"))
            theirs = min(best_nanos(key, lock, ours["opens"], way) for way in (True, False))
            print(f"{ours['name']:<20}{theirs / 1e3:10.0f}", end="")
            for nanos in ours["packed_ns"], ours["bytes_ns"]:
                print(f"{nanos / 1e3:10.1f}{theirs / nanos:8.0f}", end="")
            print(f"{ours['heap'] / 1e6:9.2f}")


if __name__ == "__main__":
    main()
