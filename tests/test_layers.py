"""Imports run from later stages of the pipeline to earlier ones."""

import re

from studies import ROOT

LIBRARY = ROOT / "workflow/scripts/connpredict"
# Planning reads the settings of the stages before it, and gives the later ones their vocabulary.
STAGES = [
    *("inputs", "images", "denoising", "simulation", "config", "cohort", "features", "design"),
    *("models", "training", "evaluation", "prediction", "figures", "report"),
]


def test_no_stage_imports_a_later_one_or_snakemake():
    backwards = []
    for path in LIBRARY.glob("*/**/*.py"):
        stage, source = path.relative_to(LIBRARY).parts[0], path.read_text()
        later = STAGES[STAGES.index(stage) + 1 :]
        imported = re.findall(r"^\s*(?:from|import) (?:connpredict\.)?(\w+)", source, re.MULTILINE)
        backwards += [(path.name, name) for name in imported if name in [*later, "snakemake"]]
    assert backwards == []
