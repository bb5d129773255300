"""`lockfit.check`, on functions that are right, wrong, untidy and interrupted."""

import itertools
import json
import os
import random
import runpy
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import lockfit

SAMPLE = [[0, 0, 0], [1, 0, 0], [0, 1, 1]], [[1, 1, 1], [1, 1, 0], [1, 0, 1]]
SOLUTIONS = Path(__file__).parents[1] / "check/solutions"
# Enough for the cases that always run.
BRIEF = 1e-9


needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture
def no_fork(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)


def three_turns(key, lock):
    return any(placement.turns < 3 for placement in lockfit.placements(key, lock))


def test_a_right_function_passes_and_may_spoil_its_arguments():
    def solution(key, lock):
        opens = lockfit.solution(key, lock)
        key.clear()
        return np.bool_(opens)

    report = lockfit.check(solution)
    assert report and (report.passed, report.faults, report.patterns) == (True, [], [])
    assert str(report).startswith("Passed: solution answered 3084 cases")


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
    file = str(SOLUTIONS / f"faulty/{name}.py")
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
    "t = iter([1])\ndef solution(k, l): return any(right(k, l) for _ in t)",
    "import queue\nq = queue.Queue()\ndef solution(k, l):\n q.put(right(k, l))\n return q.queue[0]",
    "import array\na = array.array('b')\ndef solution(k, l):\n a.append(right(k, l))\n return a[0]",
    "import functools\n@functools.cache\ndef first(): return right(*now)\n"
    "def solution(*grids):\n global now\n now = grids\n return first()",
    "b = np.zeros(2)\ndef solution(k, l):\n b[0] += right(k, l)\n return b[0] > 0",
]


def load(source, right):
    names = {"right": right, "np": np}
    exec(source, names)
    return names["solution"]


@needs_fork
@pytest.mark.parametrize("source", UNTIDY)
def test_state_between_calls_is_not_blamed_and_hides_no_mistake(source):
    solution = load(source, lockfit.solution)
    for _ in range(2):
        report = lockfit.check(solution, budget=0.05)
        assert report.passed and "fresh process" not in str(report), report
    [fault] = lockfit.check(load(source, three_turns), budget=0.2).faults
    assert lockfit.solve(fault.key, fault.lock).turns == 3


@pytest.mark.parametrize("source", UNTIDY)
def test_with_no_fork_state_between_calls_cannot_be_judged(source, no_fork):
    with pytest.raises(RuntimeError, match="cannot be judged: .* earlier calls"):
        lockfit.check(load(source, lockfit.solution))


def test_with_no_fork_a_function_that_is_right_only_after_other_calls_does_not_pass(no_fork):
    source = (
        "warm = False\ndef solution(k, l):\n global warm\n"
        " opens, warm = right(k, l) and (warm or len(l) < 20), True\n return opens"
    )
    with pytest.raises(RuntimeError, match="cannot be judged: .* earlier calls"):
        lockfit.check(load(source, lockfit.solution))


def test_with_no_fork_a_function_without_state_is_judged(no_fork):
    assert lockfit.check(lockfit.solution) and lockfit.check(three_turns).patterns


@pytest.mark.parametrize("forks", [pytest.param(True, marks=needs_fork), False])
def test_state_inside_a_library_cannot_be_judged(forks, monkeypatch, request):
    if not forks:
        request.getfixturevalue("no_fork")
    monkeypatch.setattr(json, "calls", itertools.count(), raising=False)
    with pytest.raises(RuntimeError, match="cannot be judged"):
        lockfit.check(lambda *grids: lockfit.solution(*grids) == (next(json.calls) < 9), budget=0.1)


@needs_fork
@pytest.mark.parametrize(
    ("name", "passes"), [("global_iterator", False), ("global_queue", True), ("empty_array", True)]
)
def test_listed_functions_get_their_verdicts(name, passes):
    solution = runpy.run_path(str(SOLUTIONS / f"listed/{name}.py"))["solution"]
    assert lockfit.check(solution, budget=0.2).passed == passes


@needs_fork
def test_a_missing_module_or_a_dead_process_cannot_be_judged():
    with pytest.raises(RuntimeError, match="(?s)cannot be judged.*no_such"):
        lockfit.check(lambda key, lock: __import__("no_such"))
    with pytest.raises(RuntimeError, match="ended its process with code 3"):
        lockfit.check(lambda key, lock: os._exit(3))


@needs_fork
def test_a_function_that_needs_a_thread_of_ours_is_called_here(monkeypatch):
    lockfit.check(lockfit.solution, budget=BRIEF)
    monkeypatch.setattr(sys.modules["lockfit._check"], "STALL", 1)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(print).result()
        # As a library keeps its own.
        monkeypatch.setattr(json, "pool", pool, raising=False)
        assert lockfit.check(lambda *it: json.pool.submit(lockfit.solution, *it).result(), 1, BRIEF)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's size")
def test_a_runaway_is_a_crash():
    report = lockfit.check(lambda key, lock: len(bytes(3 << 30)), budget=BRIEF)
    assert "MemoryError" in str(report)


def test_a_lock_that_is_named_first_is_given_first_but_not_to_solution():
    def unlock(lock, key):
        return lockfit.solution(key, lock)

    assert lockfit.check(unlock)
    unlock.__name__ = "solution"
    assert lockfit.check(unlock).patterns[0].kind == "swapped"


def test_its_output_is_a_whole_text_stream():
    def solution(key, lock):
        sys.stdout.reconfigure(line_buffering=True)
        sys.stdout.buffer.write("열쇠\n".encode())
        return three_turns(key, lock)

    report = lockfit.check(solution)
    assert report.faults == lockfit.check(three_turns).faults and "  열쇠\n" in str(report)


def test_failures_at_random_get_no_pattern():
    def solution(*grids):
        return lockfit.solution(*grids) != (random.Random(str(grids)).random() < 0.3)

    report = lockfit.check(solution)
    assert report.faults and not report.patterns


def test_ctrl_c_stops_it_even_if_the_function_swallows_it(no_fork, monkeypatch):
    # In a library, where the count is not taken for the function's own state.
    monkeypatch.setattr(json, "calls", itertools.count(), raising=False)

    def solution(key, lock):
        try:
            if next(json.calls) == 100:
                signal.raise_signal(signal.SIGINT)
        except BaseException:
            pass
        return lockfit.solution(key, lock)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        lockfit.check(solution)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert next(json.calls) == 101


@needs_fork
def test_ctrl_c_ends_a_fork_that_hangs(tmp_path):
    def solution(key, lock):
        (tmp_path / "id").write_text(str(os.getpid()))
        os.kill(os.getppid(), signal.SIGINT)
        signal.pause()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        lockfit.check(solution)
    signal.signal(signal.SIGINT, before)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "id").read_text()), 0)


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
