"""On PYTHONPATH, this brings about the fault that FAULT names when a job writes FAULT_AT."""

import contextlib
import os
import resource
import signal
import sys
from pathlib import Path

FAULT, FAULT_AT = os.environ["FAULT"], os.environ["FAULT_AT"]


def is_the_draft(path):
    return ".draft" in str(path) and str(path).endswith(FAULT_AT)


def kill_the_run(event, arguments):
    if event == "os.rename" and is_the_draft(draft := arguments[0]):
        os.truncate(draft, Path(draft).stat().st_size // 2)
        os.killpg(0, signal.SIGKILL)


def kill_the_job_once(event, arguments):
    if event == "os.rename" and is_the_draft(arguments[0]) and not Path("killed").exists():
        Path("killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk(event, arguments):
    if event == "open" and is_the_draft(arguments[0]):
        with contextlib.suppress(OSError), Path("ballast").open("ab", buffering=0) as ballast:
            for _ in range(2**14):
                ballast.write(bytes(4096))


def limit_file_size(event, arguments):
    if event == "open" and is_the_draft(arguments[0]):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


sys.addaudithook(globals()[FAULT])
