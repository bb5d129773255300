"""Puzzles for the tests, and a reference that shares nothing with lockfit."""

import itertools
from pathlib import Path

import numpy as np

import lockfit

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"

KEY = [[0, 0, 0], [1, 0, 0], [0, 1, 1]]
LOCK = [[1, 1, 1], [1, 1, 0], [1, 0, 1]]


def by_stamping(key, lock):
    """The first placement, found by stamping the key on a padded board at each one."""
    if lock.all():
        return lockfit.Placement(0, -key.shape[0], -key.shape[1])
    margin = max(key.shape)
    for turns in range(4):
        turned = np.rot90(key, -turns)
        for row, col in itertools.product(*(range(side + margin) for side in lock.shape)):
            board = np.zeros(np.add(lock.shape, 2 * margin), int)
            board[row : row + turned.shape[0], col : col + turned.shape[1]] = turned
            if (board[margin:-margin, margin:-margin] + lock == 1).all():
                return lockfit.Placement(turns, row - margin, col - margin)
    return None


def random_batch(count, key_shape=(3, 4), lock_shape=(2, 3)):
    """Keys and locks; at the default shapes, some open and some stay shut."""
    dice = np.random.default_rng(1)
    return [dice.integers(0, 2, (count, *shape), np.uint8) for shape in (key_shape, lock_shape)]


def placements(answers):
    """What `solve_batch` returns, as `solve` would."""
    return [lockfit.Placement(*where) if opens else None for opens, *where in answers.tolist()]


def mixed_puzzles(count, largest=6, seed=1):
    """Keys and locks as lists, of mixed sizes. Every other lock is cut from its key, and opens."""
    dice = np.random.default_rng(seed)
    keys, locks = [], []
    for number in range(count):
        key, lock = (dice.integers(0, 2, dice.integers(1, largest + 1, 2)) for _ in "kl")
        if number % 2:
            turned = np.rot90(key, number // 2)
            lock = 1 - turned[dice.integers(len(turned)) :, : lock.shape[1]]
        keys.append(key.tolist())
        locks.append(lock.tolist())
    return keys, locks


def to_masks(grids, dtype="u8"):
    """A 3-D array with an integer a row."""
    return (grids.astype("u8") @ (1 << np.arange(grids.shape[2], dtype="u8"))).astype(dtype)
