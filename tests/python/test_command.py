"""The wheel's command, where running inside Python could set it apart from the native one."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from subprocess import PIPE

import pytest

SCRIPT = shutil.which("lockfit", path=sysconfig.get_path("scripts"))
SAMPLE = b'{"key":[[0,0,0],[1,0,0],[0,1,1]],"lock":[[1,1,1],[1,1,0],[1,0,1]]}\n'
ANSWER = b'{"opens":true,"turns":1,"row":1,"col":1}\n'

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(params=[[SCRIPT], [sys.executable, "-m", "lockfit"]], ids=["script", "module"])
def lockfit(request, tmp_path):
    def start(*arguments, **options):
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
        return subprocess.Popen([*request.param, *arguments], cwd=tmp_path, **pipes, **options)

    return start


def finish(process, text=b""):
    out, err = process.communicate(text)
    return process.returncode, out, err


def test_it_solves(lockfit):
    assert finish(lockfit("solve"), SAMPLE) == (0, ANSWER, b"")


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["solve", "absent.json"], b"absent.json"), ([], b"Usage: lockfit <")]
)
def test_bad_input_has_status_2(lockfit, arguments, cause):
    status, out, err = finish(lockfit(*arguments))
    assert (status, out) == (2, b"") and cause in err


def test_a_closed_pipe_ends_it_quietly(lockfit):
    with lockfit("gen", "--count", "1000000000") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_check_finds_a_fault_with_no_python_on_the_path(lockfit, tmp_path):
    (tmp_path / "풀이.py").write_text("def solution(key, lock): return True")
    status, out, _ = finish(lockfit("check", "--json", "풀이.py", env={**os.environ, "PATH": "."}))
    verdict = json.loads(out)
    assert (status, verdict["file"], verdict["faults"][0]["kind"]) == (1, "풀이.py", "wrong")


@unix
@pytest.mark.parametrize(
    ("inherited", "status"), [(signal.SIG_DFL, -signal.SIGINT), (signal.SIG_IGN, 0)]
)
def test_ctrl_c_ends_it_unless_it_was_ignored(lockfit, inherited, status):
    process = lockfit("solve", preexec_fn=lambda: signal.signal(signal.SIGINT, inherited))
    process.stdin.write(SAMPLE)
    process.stdin.flush()
    assert process.stdout.readline() == ANSWER
    process.send_signal(signal.SIGINT)
    assert finish(process) == (status, b"", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names of any bytes")
def test_a_file_name_need_not_be_utf_8(lockfit, tmp_path):
    name = os.fsdecode(b"\xbf\xad.json")
    (tmp_path / name).write_bytes(SAMPLE)
    assert finish(lockfit("solve", name)) == (0, ANSWER, b"")
