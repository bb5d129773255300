"""The Spark example, run for real. Left out by default: ask for it with `pytest -m spark`."""

import datetime
import decimal
import json
import os
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from puzzles import EXAMPLES, KEY, LOCK, by_stamping, mixed_puzzles, random_batch

import lockfit

pytestmark = pytest.mark.spark


def submit(folder, puzzles):
    """Run the example on two local workers, and return the files of its answers."""
    programs = Path(sys.executable).parent
    command = [programs / "spark-submit", "--master", "local[2]"]
    for setting in ("driver.host=127.0.0.1", "driver.bindAddress=127.0.0.1", "ui.enabled=false"):
        command += ["--conf", f"spark.{setting}"]
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "localhost",
    }
    command += [EXAMPLES / "spark.py", puzzles, "answers"]
    subprocess.run(command, cwd=folder, env=environment, check=True)
    return sorted(folder.glob("answers/part-*"))


def test_two_local_workers_solve_a_data_set(tmp_path):
    puzzles, expected = [], []
    for number, (key, lock) in enumerate(zip(*random_batch(300), strict=True)):
        puzzles.append({"id": number, "key": key.tolist(), "lock": lock.tolist()})
        expected.append({"id": number, "opens": False})
        if found := by_stamping(key, lock):
            expected[-1].update(opens=True, turns=found.turns, row=found.row, col=found.col)
    puzzles += [{"id": "a", "key": [[256]], "lock": [[0]]}, {"key": [[1]]}]
    expected += [
        {"id": "a", "error": "key row 1, column 1 is 256, but a cell is 0 or 1"},
        {"error": "the puzzle has no 'lock'"},
    ]
    (tmp_path / "puzzles.jsonl").write_text("\n".join(map(json.dumps, puzzles)) + "\n\n")

    parts = [part.read_text().splitlines() for part in submit(tmp_path, "puzzles.jsonl")]
    assert len(parts) == 2 and all(parts)
    assert [json.loads(line) for part in parts for line in part] == expected


def test_ids_are_unchanged_and_no_line_fails_the_job(tmp_path):
    grids = f'"key":{KEY},"lock":{LOCK}'
    opens = '"opens":true,"turns":1,"row":1,"col":1'
    ids = ["7", '"7"', "1.10", "1e400", str(10**50), r'"a\"b\u00e9"', "null", '{"a": [1.10]}', "[]"]
    cases = [
        (f'{{"id":{id_},{extra}{grids}}}', f'{{"id":{id_},{opens}}}')
        for id_ in ids
        for extra in ("", '"by":"me",', '"more":{"key":[[1]],"id":0},')
    ]
    cases += [(f'{{{grids}, "id": "열쇠"}}', f'{{"id":"열쇠",{opens}}}')]
    spellings = ['["000","100","011"]', '[["0","0","0"],[1.0,0,0],[false,true,1]]', f'"{KEY}"']
    cases += [
        (f'{{"ID":1,{extra}"Key":{key},"0":0,"LOCK":{LOCK}}}', f'{{"id":1,{opens}}}')
        for key in spellings
        for extra in ("", '"more":{},')
    ]
    damaged = ["{", "[]", "7", "[" * 10**5, f"{{{grids}}}{{{grids}}}", f'{{{grids},"key":1}}']
    damaged += [f'{{{grids},"KEY":{KEY}}}', f'{{"key":["01","2"],"lock":{LOCK}}}']
    lines = [line.encode() for line in [*(line for line, _ in cases), *damaged]] + [b"\xff\xfe{"]
    (tmp_path / "puzzles.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines))

    parts = submit(tmp_path, "puzzles.jsonl")
    answers = b"".join(part.read_bytes() for part in parts).decode().splitlines()
    assert answers[: len(cases)] == [answer for _, answer in cases]
    errors = [list(json.loads(answer)) for answer in answers[len(cases) :]]
    assert errors == [["error"]] * (len(damaged) + 1)


def test_parquet(tmp_path):
    keys, locks = mixed_puzzles(300)
    keys[7], locks[200] = None, [[256]]
    puzzles = pa.table({"id": range(2**62, 2**62 + 300), "key": keys, "lock": locks})
    pq.write_table(puzzles, tmp_path / "puzzles.parquet", row_group_size=50)

    answers = pq.read_table(submit(tmp_path, "puzzles.parquet")).sort_by("id")
    expected = pa.table(lockfit.solve_arrow(puzzles["key"], puzzles["lock"]))
    assert answers.to_pydict() == expected.add_column(0, "id", puzzles["id"]).to_pydict()
    assert answers["error"].null_count == 298


@pytest.mark.parametrize(
    "id_",
    [
        {
            "a b": [1],
            "at": datetime.datetime(2020, 1, 2, 3, 4, 5, 6),
            "é:": decimal.Decimal("1.10"),
        },
        b"\xff",
    ],
)
def test_parquet_with_other_names_ids_and_rows(id_, tmp_path):
    puzzles = pa.table({"LOCK": [LOCK] * 2, "Id": [id_, None], "Key": [["000", "100", "011"]] * 2})
    pq.write_table(puzzles, tmp_path / "puzzles.parquet")
    answer = {"opens": True, "turns": 1, "row": 1, "col": 1, "error": None}
    answers = pq.read_table(submit(tmp_path, "puzzles.parquet")).to_pylist()
    assert answers == [{"id": id_} | answer, {"id": None} | answer]
