"""Judging claims, the nearest miss, and making puzzles."""

import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from puzzles import KEY, LOCK, ROOT, mixed_puzzles

import lockfit


def judged(*columns, **options):
    rows = pa.table(lockfit.score_arrow(*columns, **options)).to_pylist()
    return [row["error"] or (row["opens"], row["clashes"], row["unfilled"]) for row in rows]


def test_a_score_counts_the_wrong_cells():
    for placement in [lockfit.solve(KEY, LOCK), (1, 1, 1), [1, 1, 1], np.ones(3, np.uint8)]:
        assert lockfit.score(KEY, LOCK, placement).opens
    miss = lockfit.score(lockfit.Key(KEY), lockfit.Lock(LOCK), (0, 0, 0))
    assert (miss.clashes, miss.unfilled, miss.opens, bool(miss)) == (2, 1, False, False)
    assert pickle.loads(pickle.dumps(miss)) == miss == lockfit.Score(2, 1)
    assert lockfit.score(KEY, [[1]], (3, 40, -7))


@pytest.mark.parametrize(
    ("placement", "error"),
    [((4, 0, 0), ValueError), (lockfit.Placement(0, 8192, 0), ValueError)]
    + [(bad, TypeError) for bad in [None, (1, 1), (1, 1.5, 1), "111"]],
)
def test_a_malformed_placement_is_refused(placement, error):
    with pytest.raises(error, match="turns"):
        lockfit.score(KEY, LOCK, placement)


def test_nearest():
    assert lockfit.nearest(KEY, LOCK) == (lockfit.Placement(1, 1, 1), lockfit.Score(0, 0))
    assert lockfit.nearest(["101"], ["00"]) == (lockfit.Placement(0, 0, -2), lockfit.Score(0, 1))
    with pytest.raises(ValueError, match="over 64"):
        lockfit.nearest(KEY, ["0" * 65])


@pytest.mark.parametrize("workers", [1, 3])
def test_score_arrow_is_score_for_each_row(workers):
    keys, locks = mixed_puzzles(3000, largest=40)
    claims = np.random.default_rng(1).integers([0, -9, -9], [4, 9, 9], (3000, 3))
    scores = map(lockfit.score, keys, locks, claims)
    turns = pa.chunked_array([claims[:700, 0], [], claims[700:, 0]], pa.uint8())
    rows, cols = pl.Series(claims[:, 1]), pa.array([5.0, *claims[:, 2]])[1:]
    assert judged(pa.array(keys), pa.array(locks), turns, rows, cols, workers=workers) == [
        (score.opens, score.clashes, score.unfilled) for score in scores
    ]


def test_a_bad_claim_spoils_only_its_row():
    keys, locks = pa.array([KEY] * 6 + [None]), pa.array([LOCK] * 7)
    turns = pd.Series([1, None, 1, 4, 1.5, 1, 1])
    rows = pa.array([1, None, None, 1, 1, 2**40, 1])
    results = judged(keys, locks, turns, rows, pa.array([1, None, 1, 1, 1, 1, 1]))
    assert results[:2] == [(True, 0, 0), (None, None, None)]
    causes = ["but not all", "(4, 1, 1)", "(1.5, 1, 1)", "1099511627776", "key is null"]
    assert all(cause in result for cause, result in zip(causes, results[2:], strict=True))
    assert judged(keys[:2], locks[:2], *[pa.nulls(2)] * 3) == [(None, None, None)] * 2
    assert pa.table(lockfit.score_arrow(keys[:0], locks[:0], *[rows[:0]] * 3)).num_columns == 4


def test_columns_that_cannot_be_claims_are_refused():
    grids, one = [pa.array([KEY]), pa.array([LOCK])], pa.array([1])
    with pytest.raises(ValueError, match="that of rows is 2"):
        lockfit.score_arrow(*grids, one, pa.array([1, 1]), one)
    with pytest.raises(TypeError, match="cols must be a column of numbers"):
        lockfit.score_arrow(*grids, one, one, pa.array(["1"]))
    with pytest.raises(TypeError, match="turns must be an Arrow column"):
        lockfit.score_arrow(*grids, [1], one, one)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"family": "hard", "seed": 7}, "--family=hard --seed=7"),
        ({"key_size": (70, 130), "lock_size": 9}, "--key-size=70x130 --lock-size=9"),
    ],
)
def test_generate_makes_the_puzzles_of_gen(options, flags):
    command = [sys.executable, "-m", "lockfit", "gen", "--answers", "--count=300", *flags.split()]
    puzzles = list(map(json.loads, subprocess.check_output(command).splitlines()))
    assert pa.table(lockfit.generate(300, **options)).to_pylist() == puzzles


def test_generate_refuses_what_it_cannot_make():
    assert pl.DataFrame(lockfit.generate(0)).columns == ["id", "key", "lock", "opens"]
    with pytest.raises(ValueError, match="one of random"):
        lockfit.generate(1, "easy")
    with pytest.raises(ValueError, match="no rows"):
        lockfit.generate(1, key_size=0)
    with pytest.raises(MemoryError):
        lockfit.generate(10**17)


def test_the_manual_goes_from_claims_to_accuracy(tmp_path, monkeypatch):
    solid = {"key": [[1]], "lock": [[0, 0], [0, 0]]}
    claims = [
        {"key": KEY, "lock": LOCK, "turns": 1, "row": 1, "col": 1},
        {"key": KEY, "lock": LOCK, "turns": 0, "row": 1, "col": 1},
        {"key": KEY, "lock": LOCK},
        {"key": KEY, "lock": LOCK, "turns": 0, "row": 1, "col": 1},
        solid,
        {**solid, "turns": 9, "row": 0, "col": 0},
    ]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, claims)))
    manual, names = (ROOT / "docs" / "judging.md").read_text(encoding="utf-8"), {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], names)
    assert names["accuracy"].rows() == [(2, 2, 0.5), (3, 4, 0.25)]
