"""Answers to one puzzle, and its classes."""

import importlib.metadata
import itertools
import pickle
import runpy
from pathlib import Path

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


def test_a_prepared_key_or_lock_stands_for_its_grid():
    for key, lock in zip(*random_batch(100), strict=True):
        expected = lockfit.solve(key, lock)
        assert lockfit.Key(key).fit(lockfit.Lock(lock)) == expected
        assert lockfit.solve(lockfit.Key(key), lockfit.Lock(lock)) == expected
    assert repr(lockfit.Lock([[0, 1]])) == "<lockfit.Lock 1x2>"
    with pytest.raises(TypeError, match="^key must be .*, not Lock"):
        lockfit.solve(lockfit.Lock(LOCK), lockfit.Key(KEY))


def test_placements_come_in_order_and_outlive_their_arguments():
    found = lockfit.placements(lockfit.Key([[1, 1]]), lockfit.Lock([[0, 0], [1, 1]]))
    assert iter(found) is found
    assert list(found) == [lockfit.Placement(0, 0, 0), lockfit.Placement(2, 0, 0)]
    assert list(found) == []
    assert list(lockfit.placements(KEY, [[1]])) == [lockfit.Placement(0, -3, -3)]
    for key, lock in zip(*random_batch(100), strict=True):
        assert next(lockfit.placements(key, lock), None) == by_stamping(key, lock)


def test_placements_are_found_only_when_asked_for():
    hundreds_of_millions = lockfit.placements(np.ones((8192, 8192), bool), [[0]])
    first = [(found.row, found.col) for found in itertools.islice(hundreds_of_millions, 2)]
    assert first == [(-8191, -8191), (-8191, -8190)]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol(protocol):
    values = lockfit.Key(KEY), lockfit.Lock(LOCK), lockfit.Placement(1, 1, 1)
    key, lock, placement = pickle.loads(pickle.dumps(values, protocol))
    assert key.fit(lock) == placement == lockfit.Placement(1, 1, 1)


@pytest.mark.parametrize("release", [1, 2])
def test_the_pickles_of_an_early_release_load(release):
    """The first release had no Lock, and so stored the rows. The third's are in test_arrow.py."""
    stored = Path(__file__).with_name(f"release-{release}.pickle")
    key, lock, placement = pickle.loads(stored.read_bytes())
    assert isinstance(lock, list if release == 1 else lockfit.Lock)
    assert key.fit(lock) == placement == lockfit.Placement(1, 1, 1)


def test_the_version_is_the_packages():
    assert lockfit.__version__ == importlib.metadata.version("lockfit")
