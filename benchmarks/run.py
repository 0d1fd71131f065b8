"""Run all benchmarks, or those named, and print their tables as Markdown.

uv run --group benchmarks python benchmarks/run.py [NAME ...]
"""

import argparse
import tempfile
from pathlib import Path

import calibration
import features
import images
import large_cohorts
import real_cohorts
import solvers
from common import DATA

SIMULATED = {
    "demo": large_cohorts.demo,
    "solvers": solvers.on_simulated_data,
    "images": lambda folder: images.main(),
    "features": features.main,
    "grid": large_cohorts.grid,
    "growth": large_cohorts.growth,
    "planning": large_cohorts.planning,
    "calibration": calibration.main,
}
REAL = {
    "stacked": real_cohorts.stacked,
    "permutations": real_cohorts.permutations,
    "frames": real_cohorts.frames,
    "abide_solvers": solvers.on_abide,
    "semi_blind": real_cohorts.semi_blind,
}
ALL = REAL | SIMULATED

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep inputs and results")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(ALL):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    for name in arguments.names or ALL:
        if name in REAL and not DATA.is_dir():
            print(f"\nSkipped {name}: the real data aren't at {DATA}")
            continue
        with tempfile.TemporaryDirectory() as temporary:
            folder = (arguments.keep or Path(temporary)).resolve() / name
            folder.mkdir(parents=True)
            ALL[name](folder)
