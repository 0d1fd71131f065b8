"""The methods of an analysis, written from its settings and the models that ran."""

from collections.abc import Iterator

import pandas as pd

from connpredict.evaluation.inference import ROPE
from connpredict.figures.words import listed
from connpredict.records import Settings
from connpredict.report.numbers import counted
from connpredict.report.references import cite

_CONNECTOMES = {
    "correlation": "Pearson correlations",
    "partial": f"partial correlations from shrunk covariances {cite('ledoit')}",
    "tangent": f"shrunk covariances {cite('ledoit')} in tangent space {cite('varoquaux')}",
    "precomputed": "the connectomes as given",
}
_MODELS = {
    "side_only": "least squares on the side information",
    "confounds_only": "least squares on the confounds, site and motion, as far as they were known",
    "bml_el": "the mean of {learners} PLS regressions with {components} components, each on "
    f"{{features}} random edges {cite('lohmann')}",
    "average": "the mean of side_only and bml_el",
    "sml_el_uncontrolled": "a semi-blind PLS ensemble without bias control",
    "sml_el": "a semi-blind ensemble of {learners} PLS regressions with {components} components, "
    "each on {features} edges drawn with the help of the test subjects' side information, with "
    f"bias control {cite('lohmann')}",
    "sml_el_shuffled": "sml_el on connectomes shuffled among subjects",
    "bml_rr": "ridge regression on all edges",
    "sml_rr": f"ridge regression on the half of the edges chosen semi-blindly {cite('lohmann')}",
    "krr": "kernel ridge regression with the Pearson kernel",
    "cpm": f"connectome-based predictive modelling {cite('shen')}",
    "ridge_classifier": "a ridge classifier",
    "svc_linear": "a linear support vector classifier",
    "svc_rbf": "a support vector classifier with a radial kernel",
    "bml_stack": "kernel ridge regressions, stacked on the training subjects",
    "sml_stack": "stacked kernel ridge regressions, combined with the side information so as to "
    "keep its correlation with the training targets",
}


def analysis_methods(
    analysis: Settings, summary: pd.DataFrame, targets: pd.DataFrame
) -> Iterator[str]:
    yield from _features(analysis)
    yield from _variables(analysis, targets)
    models = [
        f"{name}, {_MODELS[name].format(**analysis['ensemble'])}" if name in _MODELS else name
        for name in summary["model"].unique()
    ]
    yield f"The models were: {'; '.join(models)}."
    if summary["penalty"].notna().any():
        yield "Penalties were chosen within the training subjects."
    yield _splits(analysis["splits"])
    if summary["n_splits"].max() > 1:
        yield (
            f"Intervals were corrected for the overlap of splits {cite('nadeau')}, and results "
            f"were compared on paired splits by the Bayesian correlated t-test {cite('corani')}, "
            f"with a region of practical equivalence of ±{ROPE}."
        )
    if summary["p_permutation"].notna().any():
        yield (
            f"Permutation tests shuffled the connectomes {analysis['permutations']['count']:,} "
            "times, within sites and respecting families where these were known. Their p values "
            "aren't corrected for multiple tests."
        )
    if analysis["patterns"]:
        yield (
            "An edge's pattern was its covariance with the standardised prediction over test "
            f"subjects {cite('haufe')}, less any side information that the model used."
        )


def _features(analysis: Settings) -> Iterator[str]:
    kinds = ", or ".join(_CONNECTOMES.get(kind, kind) for kind in analysis["connectomes"])
    yield f"The features, for {listed(analysis['atlases'])}, were {kinds}."
    if "tangent" in analysis["connectomes"]:
        own = analysis["tangent_reference"] == "train"
        whose = "each split's training subjects" if own else "the whole cohort"
        yield f"The tangent reference was the geometric mean of {whose}."
    if selections := [name for name in analysis["frames"] if name != "all"]:
        yield (
            f"Frames were ranked by co-fluctuation {cite('sasse')}, and connectomes were computed "
            f"for {counted(len(selections), 'selection')} of frames"
            f"{' and for all frames' * ('all' in analysis['frames'])}."
        )
    if any(analysis["remove_structure"]):
        when = "" if all(analysis["remove_structure"]) else ", in a second version"
        yield f"Each subject's structural edges were regressed out of the functional ones{when}."
    if analysis["remove_site"]:
        yield "Each site's training mean was removed from the edges."


def _variables(analysis: Settings, targets: pd.DataFrame) -> Iterator[str]:
    sizes = zip(targets["target"], targets["n_subjects"], strict=True)
    named = listed(f"{name} (n = {count:,})" for name, count in sizes)
    yield f"The {'targets were' if len(targets) > 1 else 'target was'} {named}."
    for (kind, confounds), own in targets.groupby(["kind", "confounds"], sort=False):
        which = "each target" if len(own) == len(targets) > 1 else listed(own["target"])
        source = f"the edges for {which}" if kind == "class" else which
        yield f"Confounds ({confounds}) were fitted on training subjects and removed from {source}."
    if column := analysis["side_info"].get("column"):
        yield f"The side information was {column}."
    if levels := analysis["side_info"].get("simulate"):
        yield (
            "Side information was simulated from each numeric target, test subjects included, to "
            f"correlate with it at {listed(map(str, levels))}."
        )


def _splits(splits: Settings) -> str:
    if "sizes" in splits:
        sizes = listed(f"{n_train}/{n_test}" for n_train, n_test in splits["sizes"])
        scheme = f"{counted(splits['repeats'], 'random split')} into {sizes} training/test subjects"
    elif "folds" in splits:
        repeated = f", repeated {splits['repeats']} times" * (splits["repeats"] > 1)
        scheme = f"{splits['folds']}-fold cross-validation{repeated}"
    elif "leave_out" in splits:
        scheme = f"holding out each value of {splits['leave_out']} in turn"
    else:
        scheme = "the splits of a given table"
    if group := splits.get("group"):
        scheme += f", with each value of {group} on one side only"
    elif group is None:
        scheme += ", with each family on one side only where families were known"
    return f"The models were scored by {scheme}."
