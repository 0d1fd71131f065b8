"""`connpredict init`: make a folder in which Snakemake runs the installed workflow."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
WORKFLOW = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[2]
USERS_FILES = ("config/*.*", "profiles/*/*.yaml", "slurm/*.yaml")
SNAKEFILE = """\
# Runs the installed connpredict on config/config.yaml, or on the file after --configfile.

from connpredict.cli import WORKFLOW


include: WORKFLOW / "Snakefile"


rule study:
    input:
        rules.all.input,
"""


def init(folder: Path) -> list[Path]:
    """Write the files that `folder` lacks. Return those that it has with another content."""
    sources = (path for pattern in USERS_FILES for path in sorted(WORKFLOW.glob(pattern)))
    contents = {folder / path.relative_to(WORKFLOW): path.read_bytes() for path in sources}
    kept = []
    for path, content in {folder / "Snakefile": SNAKEFILE.encode(), **contents}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as stream:
                stream.write(content)
        except FileExistsError:
            if not path.is_file() or path.read_bytes() != content:
                kept.append(path)
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="connpredict", description="Set up a study. To run it, use `snakemake`."
    )
    parser.add_argument("--version", action="version", version=version("connpredict"))
    commands = parser.add_subparsers(required=True, metavar="command")
    command = commands.add_parser("init", help="make a study folder; no file is overwritten")
    command.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        kept = init(folder)
    except OSError as error:
        sys.exit(
            f"connpredict: {error.filename or folder}: {error.strerror}. Choose another folder."
        )
    for path in kept:
        print(f"Kept your {path}. To get this release's, move it away and run this again.")
    print(f"In {folder}, `snakemake` runs config/config.yaml, which starts as the demo.")
