"""The presets as they are, and what has to be laid over them to fit a tiny cohort."""

import re

import yaml
from snakemake.utils import update_config

from connpredict.images.atlases.named import LEARNT
from studies import ROOT, SMALL_ENSEMBLE

PRESETS = [
    ROOT / f"config/{name}.yaml"
    for name in (
        *("hcp_netmats", "aomic", "abide"),
        *("hcp_young_adult", "hcp_young_adult_structure", "hcp_aging"),
    )
]
SIZES = [[10, 30], [12, 30]]


def merged(paths=PRESETS):
    config = {}
    for path in paths:
        update_config(config, yaml.safe_load(path.read_text()))
    return config


def scaled_down(server):
    """Only the keys that differ from the presets. Downloads go to `server`."""
    datasets = {name: _dataset(own, server) for name, own in merged()["datasets"].items()}
    return {"figures": {"dpi": 50}, "datasets": datasets}


def _dataset(preset, server):
    def local(address):
        return re.sub(r"^https?://[^/]+", server, address)

    changes = {
        "participants": {"tables": [local(table) for table in preset["participants"]["tables"]]},
        "analyses": {name: _analysis(own) for name, own in preset["analyses"].items()},
    }
    for measure in preset.keys() & {"fingerprints", "structure_function"}:
        changes[measure] = {"frames": _frames(preset[measure]["frames"])}
    if "timeseries" in preset:
        files = preset["timeseries"]["files"]
        changes["timeseries"] = {"files": {atlas: local(files[atlas]) for atlas in files}}
    if "bold" in preset:
        changes["bold"] = {"atlases": {name: _atlas(name) for name in preset["bold"]["atlases"]}}
    return changes


def _atlas(name):
    return {"learn": LEARNT[name], "components": 5, "subjects": 3} if name in LEARNT else name


def _frames(names):
    """The shortest selections stay, since `min_frames` has to allow for them."""
    fewer = [re.sub(r"^(bins|pairs)\d+", r"\g<1>3", name) for name in names if name != "thresholds"]
    return fewer + ["high1", "high50", "low1", "low50"] * ("thresholds" in names)


def _analysis(preset):
    """Each target costs panels. The last stays where it is a class, or has its own missing code."""
    splits, (first, *others) = preset["splits"], preset["targets"]
    last = [target for target in others[-1:] if isinstance(target, dict) or target == "BMI"]
    changes = {"ensemble": SMALL_ENSEMBLE, "targets": [first, *last]}
    if "sizes" in splits:
        changes["splits"] = {"sizes": SIZES[: len(splits["sizes"])], "repeats": 2}
    else:
        changes["splits"] = {"folds": 2, "repeats": min(2, splits.get("repeats", 1))}
        changes["frames"] = _frames(preset["frames"])
    if levels := preset.get("side_info", {}).get("simulate"):
        changes["side_info"] = {"simulate": [levels[0], levels[-1]]}
    return changes
