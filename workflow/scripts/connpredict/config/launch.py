"""What the launcher sees to before its jobs start."""

import os
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from connpredict.config.plan import Plan, make_plan
from connpredict.files import PathLike, read_json, write_json
from connpredict.records import Settings


def shared_plan(config: Settings, schemas: Path, run_folder: Path, is_launcher: bool) -> Plan:
    """One plan for a whole run, though its config or data change while cluster jobs are queued.

    Those jobs parse the workflow again. They share `run_folder` with their own launcher only.
    """
    stored = run_folder / "connpredict-plan.json"
    if not is_launcher and stored.exists():
        return Plan.from_json(read_json(stored))
    write_json(stored, content := make_plan(config, schemas))
    return Plan.from_json(content)


def prepare_python(scripts: Path) -> None:
    """Have jobs import the library beside their scripts, whichever other one is installed."""
    _put_first("PYTHONPATH", scripts)
    if shlex.quote(sys.executable) != sys.executable:  # Snakemake hands it to a shell unquoted
        python = Path(sys.executable)
        _put_first("PATH", python.parent)
        sys.executable = python.name


def remove_drafts(outputs: Iterable[PathLike]) -> None:
    """Delete what killed jobs left of these outputs. Other drafts may be another run's."""
    paths = set(map(Path, outputs))
    for folder in {path.parent for path in paths}:
        for draft in folder.glob(".draft*.*"):
            if folder / draft.name.split(".", 2)[2] in paths:
                draft.unlink(missing_ok=True)


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
