"""Solve a JSON Lines data set on Spark: a line out for each puzzle in.

    spark-submit --master 'local[2]' examples/spark.py PUZZLES ANSWERS

Every worker needs the lockfit package.
"""

import argparse
import json

from pyspark import SparkContext

import lockfit


def answer(line: str) -> str:
    """Answer one puzzle. A bad one gets an error, so that it does not fail the whole job."""
    result: dict[str, object] = {}
    try:
        puzzle = json.loads(line)
        if "id" in puzzle:
            result["id"] = puzzle["id"]
        placement = lockfit.solve(puzzle["key"], puzzle["lock"])
    except KeyError as field:
        result["error"] = f"the puzzle has no {field}"
    except (TypeError, ValueError) as error:
        result["error"] = str(error)
    else:
        result["opens"] = placement is not None
        if placement is not None:
            result.update(turns=placement.turns, row=placement.row, col=placement.col)
    return json.dumps(result, separators=(",", ":"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve a JSON Lines data set on Spark.")
    parser.add_argument("puzzles", help="a JSON Lines file, or a folder of them")
    parser.add_argument("answers", help="a new folder for the answers")
    paths = parser.parse_args()
    with SparkContext(appName="lockfit") as spark:
        lines = spark.textFile(paths.puzzles, minPartitions=spark.defaultParallelism)
        lines.filter(lambda line: bool(line.strip())).map(answer).saveAsTextFile(paths.answers)


if __name__ == "__main__":
    main()
