"""The manual's recipes for finding wrong labels, run as they are printed."""

import re

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from puzzles import ROOT, mixed_puzzles

import lockfit

MANUAL = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
SECTION = MANUAL.split("## Finding wrong labels")[1].split("\n## ")[0]
POLARS, DUCKDB = re.findall(r"```python\n(.*?)```", SECTION, re.DOTALL)

SPELLINGS = {
    "lists": lambda grid: grid,
    "strings": str,
    "rows": lambda grid: ["".join(map(str, row)) for row in grid],
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("recipe", [POLARS, DUCKDB], ids=["polars", "duckdb"])
def test_wrong_labels_and_unchecked_puzzles_are_found(recipe, spelling, tmp_path, monkeypatch):
    keys, locks = (grids * 10 for grids in mixed_puzzles(500))
    opens = list(map(lockfit.solution, keys, locks))
    labels = list(opens)
    labels[3], labels[2048], labels[4000], labels[4999] = not opens[3], not opens[2048], None, None
    locks[7] = [[1, 0], [1]]
    keys, locks = (list(map(SPELLINGS[spelling], grids)) for grids in (keys, locks))
    keys[4999] = None
    puzzles = pa.table({"id": range(5000), "key": keys, "lock": locks, "label": labels})
    monkeypatch.chdir(tmp_path)
    pq.write_table(puzzles, "puzzles.parquet", row_group_size=3000)

    names = {}
    exec(recipe, names)
    assert pl.DataFrame(names["wrong"]).sort("id").rows() == [
        (3, labels[3], opens[3], None),
        (7, labels[7], None, "lock row 2 has 1 cell, but row 1 has 2"),
        (2048, labels[2048], opens[2048], None),
        (4000, None, opens[4000], None),
        (4999, None, None, "key is null"),
    ]
