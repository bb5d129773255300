"""Answers, and the two classes."""

import pickle
import runpy

import numpy as np
import pytest
from puzzles import EXAMPLES, KEY, LOCK, by_stamping, placements, random_batch

import lockfit


def test_the_sample():
    placement = lockfit.solve(key=KEY, lock=LOCK)
    assert (placement.turns, placement.row, placement.col) == (1, 1, 1)
    assert lockfit.solution(KEY, LOCK) is True
    assert lockfit.solution(KEY, [[0, 0, 0]]) is False


def test_every_function_agrees_with_stamping():
    keys, locks = random_batch(200)
    expected = list(map(by_stamping, keys, locks))
    assert {answer and answer.turns for answer in expected} == {None, 0, 1, 2, 3}
    assert placements(lockfit.solve_batch(keys, locks)) == expected
    for key, lock, answer in zip(keys, locks, expected, strict=True):
        assert lockfit.solve(key, lock) == answer
        assert lockfit.solve(key.tolist(), lock.tolist()) == answer
        assert lockfit.Key(key).fit(lock) == answer
        assert lockfit.solution(key, lock) == (answer is not None)


def test_a_lock_cut_from_a_large_key():
    (key,), _ = random_batch(1, (300, 400))
    lock = 1 - np.rot90(key, -3)[290:330, 7:77]
    assert lockfit.solve(key, lock) == lockfit.Placement(3, -290, -7)
    assert lockfit.Key(key).fit(lock) == lockfit.Placement(3, -290, -7)


def test_a_placement_is_a_value():
    placement = lockfit.Placement(1, -2, 3)
    assert repr(placement) == "Placement(turns=1, row=-2, col=3)"
    assert len({placement, lockfit.Placement(1, -2, 3), lockfit.Placement(1, 3, -2)}) == 2
    assert lockfit.Placement(0, 9, 9) < placement < lockfit.Placement(1, -1, 0)
    assert pickle.loads(pickle.dumps(placement)) == placement
    with pytest.raises(AttributeError):
        placement.row = 0
    with pytest.raises(ValueError, match="turns is 4"):
        lockfit.Placement(4, 0, 0)


def test_a_key_owns_its_cells_and_can_be_pickled():
    cells = np.array(KEY, np.uint8)
    key = lockfit.Key(cells)
    cells[:] = 0
    assert repr(key) == "<lockfit.Key 3x3>"
    assert pickle.loads(pickle.dumps(key)).fit(LOCK) == lockfit.Placement(1, 1, 1)


def test_a_key_works_wherever_python_puts_it():
    # The padding moves each key to another offset in the C heap.
    padded = [(bytes(1000 + 16 * step), lockfit.Key(KEY)) for step in range(64)]
    assert {key.fit(LOCK) for _, key in padded} == {lockfit.Placement(1, 1, 1)}


def test_the_example(capsys):
    runpy.run_path(EXAMPLES / "solve.py")
    locks = np.indices([2] * 9).reshape(9, -1).T.reshape(-1, 3, 3)
    opened = sum(by_stamping(np.array(KEY), lock) is not None for lock in locks)
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["Placement(turns=1, row=1, col=1)", f"{opened} of 512 locks open"]
