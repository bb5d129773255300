"""The Spark example, run for real. Left out by default: ask for it with `pytest -m spark`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from puzzles import EXAMPLES, by_stamping, random_batch


@pytest.mark.spark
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
    command += [EXAMPLES / "spark.py", "puzzles.jsonl", "answers"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    parts = [part.read_text().splitlines() for part in sorted(tmp_path.glob("answers/part-*"))]
    assert len(parts) == 2 and all(parts)
    assert [json.loads(line) for part in parts for line in part] == expected
