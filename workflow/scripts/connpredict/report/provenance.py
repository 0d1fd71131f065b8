"""What it takes to run a dataset again."""

import platform
import re
from contextlib import suppress
from importlib import metadata

import yaml

from connpredict.records import Settings

PACKAGES = (
    *("connpredict", "snakemake", "numpy", "scipy", "numba", "scikit-learn", "nilearn"),
    *("nibabel", "pandas", "matplotlib"),
)


def versions() -> dict[str, str]:
    """Of those packages that this job's environment has."""
    found = {"Python": platform.python_version()}
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def config_text(config: Settings) -> str:
    """As YAML. The page gets passed on, so addresses lose their passwords and queries."""
    text = yaml.safe_dump(config, sort_keys=False, default_flow_style=None, allow_unicode=True)
    text = re.sub(r"(?<=://)[^/\s]*@", "", text)
    return re.sub(r"(://[^\s?]*)\?[^\s'\",\]}]*", r"\1", text)
