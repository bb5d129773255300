"""Solve a data set on Spark: a row out for each puzzle in, with its answer or its error.

    spark-submit --master 'local[2]' examples/spark.py puzzles.jsonl answers
    spark-submit --master 'local[2]' examples/spark.py puzzles.parquet answers

The answers are in the puzzles' format. Every worker needs lockfit and pyarrow.
"""

import argparse
import json
import re
from collections.abc import Iterator

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

import lockfit

ANSWER = "opens boolean, turns tinyint, row int, col int, error string"


def solve_table(puzzles: DataFrame) -> DataFrame:
    """Answer the columns `key` and `lock`, and keep `id` if there is one."""
    id_type = dict(puzzles.dtypes).get("id")

    def solve(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            answers = pa.table(lockfit.solve_arrow(batch["key"], batch["lock"]))
            if id_type:
                answers = answers.add_column(0, "id", batch["id"])
            yield from answers.to_batches()

    if id_type:
        return puzzles.select("id", "key", "lock").mapInArrow(solve, f"id {id_type}, {ANSWER}")
    return puzzles.select("key", "lock").mapInArrow(solve, ANSWER)


# A JSON parser spends its time on the cells, and Spark's would also make every id one type. So the
# grids of a flat object are cut out as text, for lockfit to read, and its id is never parsed.
STRING = r'"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*"'
SCALAR = rf"(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|{STRING}|true|false|null)"
GRID = r'\[[^"]*\]'
FIELD = rf'"key": ?({GRID})|"lock": ?({GRID})|"id": ?({SCALAR})|"(?!(?:key|lock)")\w*": ?{SCALAR}'
FLAT_OBJECT = re.compile(rf'\{{(?:(?:{FIELD})(?:, ?(?=")|(?=\}})))*\}}'.encode())


def solve_lines(lines: DataFrame) -> DataFrame:
    """Answer a column of JSON lines with another."""

    def solve(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            if texts := list(filter(bytes.strip, batch[0].cast(pa.binary()).to_pylist())):
                yield pa.record_batch([pa.array(answer_lines(texts), pa.binary())], ["value"])

    return lines.mapInArrow(solve, "value binary").selectExpr("cast(value as string)")


def answer_lines(lines: list[bytes]) -> list[bytes]:
    matches = map(FLAT_OBJECT.fullmatch, lines)
    keys, locks, ids = zip(*(m.groups() if m else (None,) * 3 for m in matches), strict=True)
    answers = lockfit.solve_arrow(pa.array(keys, pa.binary()), pa.array(locks, pa.binary()))
    columns = (column.to_pylist() for column in pa.table(answers).columns[:4])
    return [
        answer_odd_line(line) if opens is None else spell(id_, (turns, row, col) if opens else None)
        for line, id_, opens, turns, row, col in zip(lines, ids, *columns, strict=True)
    ]


def answer_odd_line(line: bytes) -> bytes:
    """Answer a line of any other shape. A bad one gets an error, and does not fail the job."""
    id_ = None
    try:
        puzzle = json.loads(line)
        if not isinstance(puzzle, dict):
            raise TypeError("the line is not a JSON object")
        if isinstance(puzzle.get("id"), float):  # As written, which a float may not hold.
            id_ = str(json.loads(line, parse_float=str, parse_constant=json.dumps)["id"]).encode()
        elif "id" in puzzle:
            id_ = json.dumps(puzzle["id"]).encode()
        found = lockfit.solve(puzzle["key"], puzzle["lock"])
        return spell(id_, found and (found.turns, found.row, found.col))
    except KeyError as field:
        cause = f"the puzzle has no {field}"
    except (RecursionError, TypeError, ValueError) as error:
        cause = str(error)
    return with_id(id_, b'"error":%b' % json.dumps(cause).encode())


def spell(id_: bytes | None, placement: tuple[int, int, int] | None) -> bytes:
    if placement is None:
        return with_id(id_, b'"opens":false')
    return with_id(id_, b'"opens":true,"turns":%d,"row":%d,"col":%d' % placement)


def with_id(id_: bytes | None, fields: bytes) -> bytes:
    return b"{%b}" % fields if id_ is None else b'{"id":%b,%b}' % (id_, fields)


def run(spark: SparkSession, puzzles: str, answers: str, parquet: bool) -> None:
    # Spark would give a file of under 4 MB to one worker.
    spark.conf.set("spark.sql.files.openCostInBytes", "1")
    # Batches of this size stay in the cache.
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "1000")
    if parquet:
        solve_table(spark.read.parquet(puzzles)).write.parquet(answers)
    else:
        solve_lines(spark.read.text(puzzles)).write.text(answers)


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve a data set on Spark.")
    parser.add_argument("puzzles", help="a JSON Lines or Parquet file, or a folder of them")
    parser.add_argument("answers", help="a new folder for the answers")
    parser.add_argument("--parquet", action="store_true", help="implied by a name in .parquet")
    given = parser.parse_args()
    parquet = given.parquet or given.puzzles.rstrip("/").endswith(".parquet")
    with SparkSession.builder.appName("lockfit").getOrCreate() as spark:
        run(spark, given.puzzles, given.answers, parquet)


if __name__ == "__main__":
    main()
