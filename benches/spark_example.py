"""The Spark example beside a job that takes a line at a time, on two local workers.

    pip install . 'pyspark[sql]' && python benches/spark_example.py [LOCKFIT]

LOCKFIT is the command, which makes the puzzles and their answers. All the jobs run in one session,
and each is timed from its input file to its output folder, in the better of two runs.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

import lockfit

PUZZLES = 300_000
EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "spark.py"))


def answer(line: str) -> str:
    """The plain way: parse, solve and print each line."""
    puzzle = json.loads(line)
    placement = lockfit.solve(puzzle["key"], puzzle["lock"])
    result = {"id": puzzle["id"], "opens": placement is not None}
    if placement is not None:
        result.update(turns=placement.turns, row=placement.row, col=placement.col)
    return json.dumps(result, separators=(",", ":"))


def a_line_at_a_time(spark: SparkSession, puzzles: str, answers: str) -> None:
    lines = spark.sparkContext.textFile(puzzles, minPartitions=2)
    lines.filter(lambda line: bool(line.strip())).map(answer).saveAsTextFile(answers)


def write_puzzles(command: str, folder: Path) -> list[dict[str, Any]]:
    """Write the same puzzles in each format, and return their answers."""
    lines = subprocess.check_output([command, "gen", "--count", str(PUZZLES), "--seed", "1"])
    (folder / "lines").write_bytes(lines)
    table = pyarrow.json.read_json(folder / "lines")
    cells = pa.list_(pa.list_(pa.int8()))
    lists = {part: table[part].cast(cells) for part in ("key", "lock")}
    keys, locks, _ = zip(
        *(EXAMPLE["FLAT_OBJECT"].match(line).groups() for line in lines.splitlines()), strict=True
    )
    strings = {"key": pa.array(keys, pa.string()), "lock": pa.array(locks, pa.string())}
    for name, grids in ("lists", lists), ("strings", strings):
        puzzles = pa.table({"id": table["id"]} | grids)
        pq.write_table(puzzles, folder / name, row_group_size=PUZZLES // 20)
    answers = subprocess.check_output([command, "solve", folder / "lines"])
    return list(map(json.loads, answers.splitlines()))


def check(answers: Path, right: list[dict[str, Any]]) -> None:
    if any(answers.glob("*.parquet")):
        found = pq.read_table(answers)
    else:
        found = pa.concat_tables(map(pyarrow.json.read_json, answers.glob("part-*")))
    expected = pa.Table.from_struct_array(pa.array(right))
    assert found.sort_by("id").select(expected.column_names).cast(expected.schema) == expected


def main() -> None:
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    jobs: list[tuple[str, str, Callable[[SparkSession, str, str], None]]] = [
        ("JSON Lines, a line at a time", "lines", a_line_at_a_time),
        ("JSON Lines", "lines", partial(EXAMPLE["run"], parquet=False)),
        ("Parquet, grids as strings", "strings", partial(EXAMPLE["run"], parquet=True)),
        ("Parquet, grids as lists", "lists", partial(EXAMPLE["run"], parquet=True)),
    ]
    settings: dict[str, Any] = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False}
    session = SparkSession.builder.master("local[2]").config(map=settings)
    with tempfile.TemporaryDirectory() as name, session.getOrCreate() as spark:
        folder, answers = Path(name), Path(name, "answers")
        right = write_puzzles(sys.argv[1] if sys.argv[1:] else "lockfit", folder)
        print("job                           puzzles a second  ratio")
        rates = []
        for title, puzzles, job in jobs:
            seconds = []
            for _ in range(2):
                shutil.rmtree(answers, ignore_errors=True)
                start = time.perf_counter()
                job(spark, str(folder / puzzles), str(answers))
                seconds.append(time.perf_counter() - start)
            check(answers, right)
            rates.append(PUZZLES / min(seconds))
            print(f"{title:<30}{rates[-1]:16,.0f}{rates[-1] / rates[0]:7.1f}", flush=True)


if __name__ == "__main__":
    main()
