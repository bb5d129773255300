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
from pyspark.sql.types import StructType

import lockfit

ANSWER = {
    "opens": "boolean",
    "turns": "byte",
    "row": "integer",
    "col": "integer",
    "error": "string",
}


def solve_table(puzzles: DataFrame) -> DataFrame:
    """Answer the columns `key` and `lock`, and keep `id` if there is one, in any letter case."""
    puzzles = puzzles.toDF(*map(str.lower, puzzles.columns))
    kept = ["id"] if "id" in puzzles.columns else []
    schema = StructType([puzzles.schema[name] for name in kept])
    for name, kind in ANSWER.items():
        schema.add(name, kind)

    def solve(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            answers = pa.table(lockfit.solve_arrow(batch["key"], batch["lock"]))
            for name in kept:
                answers = answers.add_column(0, name, batch[name])
            yield from answers.to_batches()

    return puzzles.select(*kept, "key", "lock").mapInArrow(solve, schema)


# A JSON parser spends its time on the cells, and Spark's would also make every id one type. So the
# grids are cut out of each line as text, for lockfit to read, and its id is copied as written.
STRING = r'"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*"'
SCALAR = rf"(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|{STRING}|true|false|null)"
GRID = r'\[[^"]*(?:"[01]+"(?!\s*:)[^"]*)*\]'
# `(?(1)(?!))` fails if group 1 has matched before.
FIELD = (
    rf'"(?i:key)": ?(?(1)(?!))({GRID})|"(?i:lock)": ?(?(2)(?!))({GRID})'
    rf'|"(?i:id)": ?(?(3)(?!))({SCALAR})|"(?!(?i:key|lock|id)")\w*": ?{SCALAR}'
)
FLAT_OBJECT = re.compile(rf'\{{(?:(?:{FIELD})(?:, ?(?=")|(?=\}})))*\}}'.encode())
FIELD_NAME = re.compile(rf"\s*[{{,]\s*({STRING})\s*:\s*")

# The text of a line's key, lock and id, and then why it is no puzzle. Each may be missing.
Fields = tuple[bytes | None, bytes | None, bytes | None, str | None]


def solve_lines(lines: DataFrame) -> DataFrame:
    """Answer a column of JSON lines with another."""

    def solve(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            if texts := list(filter(bytes.strip, batch[0].cast(pa.binary()).to_pylist())):
                yield pa.record_batch([pa.array(answer_lines(texts), pa.binary())], ["value"])

    return lines.mapInArrow(solve, "value binary").selectExpr("cast(value as string)")


def answer_lines(lines: list[bytes]) -> list[bytes]:
    """A bad line gets an error, and does not fail the job."""
    keys, locks, ids, faults = zip(*map(cut_fields, lines), strict=True)
    answers = lockfit.solve_arrow(pa.array(keys, pa.binary()), pa.array(locks, pa.binary()))
    columns = (column.to_pylist() for column in pa.table(answers).columns)
    return [
        with_id(id_, spell(opens, turns, row, col, fault or error and reword(error, key, lock)))
        for key, lock, id_, fault, opens, turns, row, col, error in zip(
            keys, locks, ids, faults, *columns, strict=True
        )
    ]


def cut_fields(line: bytes) -> Fields:
    """Find the fields by one regular expression, or else by parsing the line."""
    flat = FLAT_OBJECT.fullmatch(line)
    if flat and flat[1] and flat[2]:
        return flat[1], flat[2], flat[3], None
    fields: dict[str, bytes] = {}
    try:
        text, end = line.decode("utf-8-sig"), 0
        if not isinstance(json.loads(text), dict):
            raise ValueError("the line is not a JSON object")
        while field := FIELD_NAME.match(text, end):
            name, (_, end) = (
                json.loads(field[1]).lower(),
                json.JSONDecoder().raw_decode(text, field.end()),
            )
            if name in fields and name in ("key", "lock", "id"):
                raise ValueError(f"the puzzle has {name!r} twice")
            value = text[field.end() : end]
            # Python writes these, but they are not JSON.
            fields[name] = (
                f'"{value}"' if value in ("NaN", "Infinity", "-Infinity") else value
            ).encode()
        key, lock = (None if fields[name] == b"null" else fields[name] for name in ("key", "lock"))
        return key, lock, fields.get("id"), None
    except KeyError as missing:
        return None, None, fields.get("id"), f"the puzzle has no {missing}"
    except (RecursionError, ValueError) as error:
        return None, None, fields.get("id"), str(error)


def reword(error: str, key: bytes, lock: bytes) -> str:
    """Name a bad number by its row and column, which says more than its place in the text."""
    try:
        lockfit.solve(json.loads(key), json.loads(lock))
    except (RecursionError, TypeError):
        pass
    except ValueError as cause:
        return str(cause)
    return error


def spell(opens: bool | None, turns: int, row: int, col: int, error: str | None) -> bytes:
    if opens:
        return b'"opens":true,"turns":%d,"row":%d,"col":%d' % (turns, row, col)
    return b'"error":%b' % json.dumps(error).encode() if error else b'"opens":false'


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
