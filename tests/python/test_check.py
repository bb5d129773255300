"""`lockfit.check`, on functions that are right, wrong, untidy and interrupted."""

import itertools
import json
import random
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import lockfit

SAMPLE = [[0, 0, 0], [1, 0, 0], [0, 1, 1]], [[1, 1, 1], [1, 1, 0], [1, 0, 1]]
DEPENDS = "depend on earlier calls"
# Enough for the cases that always run.
BRIEF = 1e-9


def three_turns(key, lock):
    return any(placement.turns < 3 for placement in lockfit.placements(key, lock))


def test_a_right_function_passes_and_may_log_and_spoil_its_arguments():
    sizes = []

    def solution(key, lock):
        sizes.append((len(key), len(lock)))
        opens = lockfit.solution(key, lock)
        key.clear()
        return np.bool_(opens)

    report = lockfit.check(solution)
    assert report and (report.passed, report.faults, report.patterns) == (True, [], [])
    assert str(report).startswith(f"Passed: solution answered {len(sizes)} cases")
    assert len(set(sizes)) == 171 and DEPENDS not in str(report)


def test_a_wrong_function_gets_a_fault_and_a_pattern():
    report = lockfit.check(three_turns, seed=3)
    [fault], [pattern] = report.faults, report.patterns
    assert not report and not report.passed
    assert (fault.kind, fault.opens, len(fault.lock)) == ("wrong", True, 3)
    assert lockfit.solve(fault.key, fault.lock).turns == 3
    assert pattern.kind == "turn" and "three times" in pattern.text
    assert pattern.text in str(report)
    assert f"print(three_turns({fault.key}, {fault.lock}))" in str(report)


@pytest.mark.parametrize("name", ["bounding_box", "same_size"])
def test_a_function_gets_the_faults_and_patterns_of_its_file(name):
    file = str(Path(__file__).parents[1] / f"check/solutions/faulty/{name}.py")
    command = [sys.executable, "-m", "lockfit", "check", "--json", "--budget", "600", file]
    verdict = json.loads(subprocess.run(command, capture_output=True).stdout)
    report = lockfit.check(runpy.run_path(file)["solution"], budget=600)
    for part, fields in (
        ("faults", ["kind", "key", "lock", "opens"]),
        ("patterns", ["kind", "text"]),
    ):
        ours = [[getattr(item, field) for field in fields] for item in getattr(report, part)]
        assert ours and ours == [[item[field] for field in fields] for item in verdict[part]]
    assert isinstance(report, lockfit.Report) and report.complete == verdict["complete"]


def test_an_exception_is_a_crash_and_another_value_is_wrong():
    report = lockfit.check(lambda key, lock: key[len(lock) - 1] and lockfit.solution(key, lock))
    assert report.faults[0].kind == "crash"
    assert "IndexError" in str(report) and "<lockfit.check>" not in str(report)
    assert "smaller than the lock" in report.patterns[0].text
    assert lockfit.check(lambda key, lock: exit(1), budget=BRIEF).faults[0].kind == "crash"
    assert "answered None" in str(lockfit.check(lambda key, lock: None, budget=BRIEF))


def test_what_it_prints_goes_only_into_the_report_and_stays_text(capsys):
    def solution(key, lock):
        print("<script>\x1b\ud800", "x" * 10_000)

    report = lockfit.check(solution, budget=BRIEF)
    assert capsys.readouterr() == ("", "")
    assert "<script>\\u{1b}" in str(report) and "[...]" in str(report)
    html = report._repr_html_()
    assert html.count("<svg") == len(report.faults) and "&lt;script&gt;" in html
    assert "<script" not in html and "# # #" not in html


UNTIDY = [
    "found = False\ndef solution(k, l):\n global found\n found |= right(k, l)\n return found",
    "seen = [[]]\ndef add(x): seen[0].append(x)\n"
    "def solution(k, l):\n add(right(k, l))\n return any(seen[0])",
    "def solution(k, l, memo={}): return memo.setdefault(len(l), right(k, l))",
    "class S:\n n = 0\n def go(self, k, l):\n  S.n += right(k, l)\n  return S.n > 0\n"
    "solution = S().go",
    "def make():\n n = 0\n def f(k, l):\n  nonlocal n\n  n += 1\n  return right(k, l) == (n < 2)\n"
    " return f\nsolution = make()",
    "class S:\n __slots__ = ['n']\ns = S()\ns.n = 0\n"
    "def solution(k, l):\n s.n += right(k, l)\n return s.n > 0",
    "b = np.zeros(2)\ndef solution(k, l):\n b[0] += right(k, l)\n return b[0] > 0",
]


def load(source, right):
    names = {"right": right, "np": np}
    exec(source, names)
    return names["solution"]


@pytest.mark.parametrize("source", UNTIDY)
def test_state_between_calls_is_told_and_not_blamed(source):
    solution = load(source, lockfit.solution)
    for _ in range(2):
        report = lockfit.check(solution, budget=0.05)
        assert report.passed and DEPENDS in str(report), report


@pytest.mark.parametrize("source", UNTIDY)
def test_state_between_calls_hides_no_mistake(source):
    report, tidy = lockfit.check(load(source, three_turns)), lockfit.check(three_turns)
    assert (report.faults, report.patterns) == (tidy.faults, tidy.patterns)


def test_state_that_cannot_be_put_back_is_not_blamed_either():
    calls = itertools.count()
    report = lockfit.check(
        lambda *grids: lockfit.solution(*grids) == (next(calls) < 9), budget=0.05
    )
    assert report.passed and DEPENDS in str(report), report


def test_its_output_is_a_whole_text_stream():
    def solution(key, lock):
        sys.stdout.reconfigure(line_buffering=True)
        sys.stdout.buffer.write("열쇠\n".encode())
        return three_turns(key, lock)

    report = lockfit.check(solution)
    assert report.faults == lockfit.check(three_turns).faults and "  열쇠\n" in str(report)


def test_failures_at_random_get_no_pattern():
    dice = random.Random(1)
    report = lockfit.check(lambda *grids: lockfit.solution(*grids) != (dice.random() < 0.3))
    assert report.faults and not report.patterns


@pytest.mark.parametrize("inner", [lockfit.solution, three_turns])
def test_ctrl_c_stops_it_even_if_the_function_swallows_it(inner):
    calls = itertools.count()

    def solution(key, lock):
        try:
            if next(calls) == 100:
                signal.raise_signal(signal.SIGINT)
        except BaseException:
            pass
        return inner(key, lock)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        lockfit.check(solution)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert next(calls) == 101


def test_it_runs_on_any_thread_and_tells_of_a_spent_budget():
    reports = []
    thread = threading.Thread(
        target=lambda: reports.append(lockfit.check(lockfit.solution, 1, BRIEF))
    )
    thread.start()
    thread.join()
    assert "fewer cases: 26 of" in str(reports[0]) and not reports[0].complete


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="function of key and lock, not bool"):
        lockfit.check(lockfit.solution(*SAMPLE))
    for name, value in [("seed", -1), ("budget", 0), ("budget", float("nan"))]:
        with pytest.raises(ValueError, match=name):
            lockfit.check(three_turns, **{name: value})
