"""The conda environments hold what their steps import, at the lock file's versions."""

import re
import tomllib

import pytest
import yaml

from deployment.imports import ROOT, SCRIPTS, packages_imported, scripts_by_environment

ENVIRONMENTS = sorted(path.stem for path in (ROOT / "envs").glob("*.yaml"))
CONDA_NAMES = {
    "charset_normalizer": "charset-normalizer",
    "fontTools": "fonttools",
    "isal": "python-isal",
    "matplotlib": "matplotlib-base",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
# These come later to conda-forge, and no result table depends on them.
MAY_LAG = {"fonttools", "pandas", "pillow", "python-isal", "threadpoolctl"}


def pins(environment):
    content = yaml.safe_load((ROOT / f"envs/{environment}.yaml").read_text())
    assert content["channels"] == ["conda-forge"]
    return dict(entry.split("=") for entry in content["dependencies"])


def test_every_script_has_an_environment():
    assert set().union(*scripts_by_environment().values()) == set(SCRIPTS.glob("*.py"))


@pytest.mark.parametrize(("environment", "scripts"), sorted(scripts_by_environment().items()))
def test_an_environment_holds_what_its_scripts_import(environment, scripts):
    needed = {CONDA_NAMES.get(name, name) for name in packages_imported(*scripts)}
    assert pins(environment).keys() == {"python", *needed}


@pytest.mark.parametrize("environment", ENVIRONMENTS)
def test_pins_agree_with_the_lock_file_to_the_minor_version(environment):
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    locked = {(package["name"], *package["version"].split(".")[:2]) for package in packages}
    for name, version in pins(environment).items():
        if name not in {"python", *MAY_LAG}:
            assert (name.removesuffix("-base"), *version.split(".")[:2]) in locked


def test_planning_needs_no_science_package():
    rules = [ROOT / "Snakefile", *(ROOT / "rules").rglob("*.smk")]
    pattern = re.compile(r"^from (connpredict\S*) import (\w+)", re.MULTILINE)
    modules = []
    for module, name in (found for path in rules for found in pattern.findall(path.read_text())):
        stem = SCRIPTS.joinpath(*module.split("."))
        modules.append((stem / name if stem.is_dir() else stem).with_suffix(".py"))
    assert packages_imported(*modules) <= {"charset_normalizer", "jsonschema", "openpyxl", "yaml"}
