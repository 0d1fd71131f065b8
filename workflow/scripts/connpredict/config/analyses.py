"""Complete an analysis's settings, and refuse those that contradict each other."""

from pathlib import Path

from connpredict.config.catalog import BRAIN_MODELS, MODELS, SHUFFLED
from connpredict.config.feature_sets import FeatureSet, feature_sets, stacks
from connpredict.config.selections import expand_selections
from connpredict.errors import InputError, suggest
from connpredict.records import Settings

MOST_STACKED = 64
SCHEMES = ("sizes", "folds", "leave_out", "table")


def resolve_features(settings: Settings, dataset: Settings, default_kind: str) -> Settings:
    """Spell out the atlases, denoising strategies, frames and connectome kinds."""
    resolved = {**settings, "frames": expand_selections(settings["frames"])}
    for key in ("atlases", "denoise"):
        resolved[key] = _known(settings.get(key) or dataset[key], dataset[key], key)
    given = "connectomes" in dataset
    kinds = settings.get("connectomes", ["precomputed" if given else default_kind])
    resolved["connectomes"] = list(dict.fromkeys(kinds))
    if given and (resolved["connectomes"] != ["precomputed"] or resolved["frames"] != ["all"]):
        raise InputError(
            "connectome kinds and frame selections need time series, and this dataset gives "
            "finished connectomes. Remove the keys connectomes and frames here."
        )
    if not given and "precomputed" in kinds:
        raise InputError("this dataset gives no connectomes. Use tangent, correlation or partial.")
    return resolved


def resolve_analysis(settings: Settings, dataset: Settings, root: Path) -> Settings:
    analysis = resolve_features(settings, dataset, "tangent")
    analysis["targets"] = _targets(analysis)
    analysis["side_info"] = analysis.get("side_info", {})
    analysis["splits"] = _splits(analysis["splits"], root)
    analysis["models_given"] = "models" in analysis
    analysis["models"] = _models(analysis)
    analysis["permutations"] = _permutations(analysis["permutations"], analysis["models"])
    removal = analysis["remove_structure"]
    analysis["remove_structure"] = sorted(set(removal if isinstance(removal, list) else [removal]))
    if any(analysis["remove_structure"]):
        require_structure(analysis["atlases"], dataset)
    if analysis["predict"] and "simulate" in analysis["side_info"]:
        raise InputError(
            "simulated side information is built from the target, which new subjects lack. "
            "Use side_info.column, or remove predict."
        )
    if (members := len(analysis_bundles(analysis)[0])) > MOST_STACKED:
        raise InputError(
            f"a stack of {members} feature sets is past the limit of {MOST_STACKED}. "
            "List fewer, or shorten the key stack."
        )
    return analysis


def analysis_bundles(analysis: Settings) -> list[list[FeatureSet]]:
    """Feature sets that a job needs at the same time: each alone, or the members of a stack."""
    stacked = any(MODELS[name].stacked for name in analysis["models"])
    return list(stacks(feature_sets(analysis), analysis["stack"] if stacked else []).values())


def require_structure(atlases: list[str], dataset: Settings) -> None:
    for atlas in atlases:
        if atlas not in dataset.get("structure", {}).get("files", {}):
            raise InputError(
                f"atlas '{atlas}' has no structural matrices. Add structure.files.{atlas} to the "
                "dataset, or leave that atlas out here."
            )


def _known(names: list[str], known: list[str], key: str) -> list[str]:
    for name in names:
        if name not in known:
            raise InputError(f"'{name}' isn't among the {key}. {suggest(name, known)}")
    return list(dict.fromkeys(names))


def _targets(analysis: Settings) -> list[Settings]:
    defaults = {"confounds": analysis["confounds"], "classes": False}
    return [
        defaults | ({"column": target} if isinstance(target, str) else target)
        for target in analysis["targets"]
    ]


def _splits(splits: Settings, root: Path) -> Settings:
    given = [key for key in SCHEMES if key in splits]
    if len(given) != 1:
        raise InputError(f"splits has {len(given)} of {', '.join(SCHEMES)}. Give exactly one.")
    if given[0] in ("leave_out", "table") and splits.get("repeats", 1) > 1:
        raise InputError(f"splits by {given[0]} aren't random. Remove repeats.")
    resolved = {"repeats": 100 if "sizes" in splits else 1, **splits}
    if "table" in splits:
        resolved["table"] = str(root / Path(splits["table"]).expanduser())
    return resolved


def _models(analysis: Settings) -> list[str]:
    default = ["side_only", "bml_el", "sml_el"] if analysis["side_info"] else ["krr"]
    models = _known(analysis.get("models", [*default, "ridge_classifier"]), list(MODELS), "models")
    if "sml_el" in models and analysis["shuffled_control"] and SHUFFLED not in models:
        models.insert(models.index("sml_el") + 1, SHUFFLED)
    for name in models:
        if MODELS[name].side and not analysis["side_info"]:
            raise InputError(
                f"{name} needs side information. Add side_info: {{column: NAME}}, or drop it."
            )
    return models


def _permutations(given: Settings | int, models: list[str]) -> Settings:
    settings: Settings = {"count": given} if isinstance(given, int) else given
    testable = [name for name in models if name in BRAIN_MODELS]
    chosen = _known(settings.get("models", testable), testable, "models that can be tested")
    return {"count": settings["count"], "models": chosen if settings["count"] else []}
