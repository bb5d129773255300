"""Judging claimed placements beside solving the same puzzles, on one thread.

    pip install . polars && python benches/claims.py [LOCKFIT]

LOCKFIT is the command. Each puzzle that opens is claimed at its last placement, so that no claim
is right merely by being the answer. Then 100 are spoilt, and each route must find just those.
"""

import json
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl

import lockfit

DIFFERENT, REPEATS = 50_000, 20
PASSES = 5
FIELDS = ["turns", "row", "col"]


def make_claims() -> tuple[pl.DataFrame, list[int]]:
    """The claims, and the ids of the wrong ones."""
    puzzles = pl.DataFrame(lockfit.generate(DIFFERENT))
    lasts = [
        max(lockfit.placements(*grids), default=None) for grids in puzzles["key", "lock"].rows()
    ]
    numbers = {name: [getattr(last, name, None) for last in lasts] for name in FIELDS}
    claims = puzzles.drop("id").hstack(pl.DataFrame(numbers))
    claims = pl.concat([claims] * REPEATS, rechunk=True).with_row_index("id")
    wrong = claims.filter(~pl.col("opens"))["id"].sample(100, seed=1).sort().to_list()
    spoilt = (
        pl.when(pl.col("id").is_in(wrong)).then(1).otherwise(name).alias(name) for name in FIELDS
    )
    return claims.with_columns(spoilt).drop("opens"), wrong


def as_text(column: pl.Expr) -> pl.Expr:
    return "[" + column.cast(pl.List(pl.String)).list.join(",") + "]"


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "lockfit"
    claims, wrong = make_claims()
    grids = claims["key"], claims["lock"]
    score = partial(lockfit.score_arrow, *grids, claims["turns"], claims["row"], claims["col"])
    assert claims.filter(~pl.DataFrame(score())["opens"])["id"].to_list() == wrong
    pairs: dict[str, list[Callable[[], object]]] = {
        "score_arrow": [partial(lockfit.solve_arrow, *grids), score]
    }
    with tempfile.TemporaryDirectory() as folder:
        three, one, table = (
            Path(folder, name) for name in ["three.jsonl", "one.jsonl", "claims.csv"]
        )
        claims.write_ndjson(three)
        lists = claims.select("id", "key", "lock", claim=pl.concat_list(FIELDS)).write_ndjson()
        one.write_text(lists.replace("[null,null,null]", "false"))
        rows = (as_text(pl.col(name).list.eval(as_text(pl.element()))) for name in ["key", "lock"])
        key, lock = rows
        claims.with_columns(key=key, lock=lock).write_csv(table)
        for file, fields in [(one, "claim"), (three, ",".join(FIELDS)), (table, ",".join(FIELDS))]:
            solve = [command, "solve", "--threads=1", str(file)]
            expect = [*solve, f"--expect={fields}"]
            lines = subprocess.run(expect, capture_output=True, check=False).stdout.splitlines()
            assert [int(json.loads(line)["id"]) for line in lines] == wrong
            run = partial(subprocess.call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            pairs[f"--expect {fields}, {file.suffix}"] = [partial(run, solve), partial(run, expect)]

        print("ns a puzzle                     solving  judging  ratio")
        for name, runs in pairs.items():
            passes = [[timeit.timeit(run, number=1) for run in runs] for _ in range(PASSES)]
            solving, judging = (
                min(times) * 1e9 / len(claims) for times in zip(*passes, strict=True)
            )
            print(f"{name:<32}{solving:7.0f}{judging:9.0f}{judging / solving:7.2f}")


if __name__ == "__main__":
    main()
