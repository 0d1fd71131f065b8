"""Put the workflow into the wheel, inside the package and laid out as it is here."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORKFLOW = ("Snakefile", "config", "envs", "profiles", "rules", "slurm", "workflow/*/*.*")


class WorkflowHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # which uses the checkout
            return
        root = Path(self.root)
        for path in (path for pattern in WORKFLOW for path in root.glob(pattern)):
            inside = path.relative_to(root).as_posix()
            build_data["force_include"][str(path)] = f"connpredict/pipeline/{inside}"
