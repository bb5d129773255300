"""The Spark example beside a job that takes a line at a time, on two local workers.

    pip install . 'pyspark[sql]' && python benches/spark_example.py [LOCKFIT]

LOCKFIT is the command, which makes the puzzles and their answers. All the jobs run in one session,
and each is timed from a folder of files to its answers, after two runs on one file to warm up.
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

PUZZLES = 100_000
FILES = 8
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


def write_puzzles(command: str, folder: Path) -> pa.Table:
    """Write a folder of the same puzzles for each format, and return their answers by id."""
    lines = subprocess.check_output([command, "gen", f"--count={PUZZLES}", "--seed=1"])
    table = pyarrow.json.read_json(pa.BufferReader(lines))
    lists = [table[part].cast(pa.list_(pa.list_(pa.int8()))) for part in ("key", "lock")]
    fields = [EXAMPLE["FLAT_OBJECT"].match(line).groups() for line in lines.splitlines()]
    strings = [pa.array([line[part] for line in fields], pa.string()) for part in (0, 1)]

    for name, grids in ("lines", None), ("lists", lists), ("strings", strings):
        first = folder / name / "0"
        first.parent.mkdir()
        if grids:
            pq.write_table(pa.table([table["id"], *grids], ["id", "key", "lock"]), first)
        else:
            first.write_bytes(lines)
        for copy in range(1, FILES):
            shutil.copy(first, first.with_name(str(copy)))
    answers = subprocess.check_output([command, "solve"], input=lines)
    return pa.concat_tables([pyarrow.json.read_json(pa.BufferReader(answers))] * FILES).sort_by(
        "id"
    )


def check(answers: Path, right: pa.Table) -> None:
    read = pq.read_table if any(answers.glob("*.parquet")) else pyarrow.json.read_json
    found = pa.concat_tables(map(read, answers.glob("part-*")))
    assert found.sort_by("id").select(right.column_names).cast(right.schema) == right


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
            for _ in range(2):
                job(spark, str(folder / puzzles / "0"), str(answers))
                shutil.rmtree(answers)
            start = time.perf_counter()
            job(spark, str(folder / puzzles), str(answers))
            rates.append(FILES * PUZZLES / (time.perf_counter() - start))
            check(answers, right)
            shutil.rmtree(answers)
            print(f"{title:<30}{rates[-1]:16,.0f}{rates[-1] / rates[0]:7.1f}", flush=True)


if __name__ == "__main__":
    main()
