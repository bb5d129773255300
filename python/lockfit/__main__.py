"""The `lockfit` command, which runs inside the extension module."""

import os
import signal
import sys

from .lockfit import _command  # type: ignore[import-not-found]


def main() -> int:
    # Python has taken over two signals that end the native command at once. If it found Ctrl-C
    # ignored, as in a background job, it has left that alone.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # `check` runs Python files with this Python, which is known to work, and has numpy.
    os.environ.setdefault("LOCKFIT_PYTHON", sys.executable)
    status: int = _command(["lockfit", *sys.argv[1:]])
    return status


if __name__ == "__main__":
    sys.exit(main())
