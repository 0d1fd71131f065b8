"""The report's questions, answered in sentences that hold whatever the results are."""

from collections.abc import Iterator

from connpredict.config.catalog import BRAIN_MODELS, SHUFFLED
from connpredict.evaluation.inference import ROPE
from connpredict.figures.words import in_words, listed, metric_name, simulated_parts
from connpredict.models.bias_control import TOLERANCE
from connpredict.report.evidence import Evidence
from connpredict.report.headline import BASELINES
from connpredict.report.numbers import (
    counted,
    estimate,
    known,
    number,
    percent,
    significant,
)

FEW_SPLITS = 5
FIRM = 0.95


def answers(found: Evidence) -> dict[str, str]:
    questions = {
        "How well?": _how_well,
        "How biased?": _how_biased,
        "How much is the brain?": _how_much_brain,
        "How sure?": _how_sure,
        "How much is the site?": _how_much_site,
        "Which frames?": _which_frames,
    }
    said = {question: " ".join(answer(found)) for question, answer in questions.items()}
    return {question: text for question, text in said.items() if text}


def _how_well(found: Evidence) -> Iterator[str]:
    lead, about, metric = found.lead, found.about, found.metric
    start = f"On held-out subjects, {lead['model']} has"
    if found.is_class:
        yield (
            f"{start} a balanced accuracy of {estimate(lead, metric)} and an accuracy of "
            f"{number(lead['accuracy'])}. Always naming the largest class would have an accuracy "
            f"of {number(about['largest_class_share'])}."
        )
    else:
        scores = [f"{metric_name(m)} {estimate(lead, m)}" for m in ("r2", "r") if known(lead, m)]
        scores.append(f"a mean absolute error of {significant(lead['mae'])}")
        yield f"{start} {listed(scores)}."
    if known(about, "confounds"):
        source = "the connectomes" if found.is_class else "the target, and scores are of the rest"
        yield f"Confounds ({about['confounds']}) were removed from {source}."
    for model, words in BASELINES.items():
        other = found.peers.get(model)
        if other and known(other, metric) and model != lead["model"]:
            score = f"{found.score_name} is {number(other[metric])}"
            yield f"With {words} and no scan ({model}), {score}."
    if lead["side_info"] != "none" and "side_only" not in found.peers and not found.is_class:
        yield "Side information alone wasn't tried: add the model side_only."
    others = found.summary[found.summary["model"].isin(BRAIN_MODELS)][metric].dropna()
    if len(others) > 1:
        yield (
            f"Over all {len(others):,} results that use the scan, {found.score_name} runs from "
            f"{number(others.min())} to {number(others.max())}. The highest is optimistic, since "
            "it is picked by its test score."
        )


def _how_biased(found: Evidence) -> Iterator[str]:
    lead = found.lead
    if known(lead, "bias") and known(lead, found.metric):
        yield (
            f"The predictions correlate with the side information at {number(lead['side_r'])}, "
            f"and the training targets at {number(lead['side_r'] - lead['bias'])}: a bias of "
            f"{estimate(lead, 'bias')}."
        )
        if abs(lead["bias"]) > TOLERANCE and lead["bias_low"] * lead["bias_high"] > 0:
            strength = "more" if lead["bias"] > 0 else "less"
            yield f"They follow it {strength} closely than the target does."
        if "side information" in simulated_parts([lead["simulated"]]):
            yield "The side information is simulated from the target, test subjects included."
    elif lead["side_info"] == "none":
        yield "This target has no side information, so bias wasn't measured."
    yield from _convergence(found)


def _how_much_brain(found: Evidence) -> Iterator[str]:
    lead = found.lead
    if not found.uses_scan:
        yield f"None: {lead['model']} doesn't read the scan."
    elif known(lead, "brain_r"):
        yield (
            f"Adjusted for {in_words(lead['brain_r_adjusted_for'])}, prediction and target "
            f"correlate at brain_r {estimate(lead, 'brain_r')}."
        )
    else:
        yield "brain_r isn't defined, as with more than two classes or very small test sets."
    true, shuffled = found.peers.get("sml_el"), found.peers.get(SHUFFLED)
    if true and shuffled:
        own, wrong = (
            f"r {number(r['r'])} and brain_r {number(r['brain_r'])}" for r in (true, shuffled)
        )
        yield f"As a control, sml_el has {own}, and with shuffled connectomes {wrong}."


def _how_sure(found: Evidence) -> Iterator[str]:
    lead = found.lead
    sizes = f"{lead['n_train']:,} training and {lead['n_test']:,} test subjects"
    if lead["n_splits"] == 1:
        yield f"There is one split, of {sizes}, so there are no intervals or comparisons."
    else:
        yield f"Scores are means over {lead['n_splits']:,} splits of about {sizes}."
        if lead["n_splits"] < FEW_SPLITS:
            yield "So few splits give very uncertain intervals."
    tests = [
        f"p = {significant(row['p_permutation'])} for {model}"
        for model, row in found.peers.items()
        if known(row, "p_permutation")
    ]
    if tests:
        statistic = "balanced accuracy" if found.about["n_classes"] > 2 else "brain_r"
        yield f"The permutation test of {statistic} gives {listed(tests)}."
    else:
        yield "No permutation test was run."
    for model in BASELINES:
        if model in found.peers and (paired := found.against(found.peers[model])):
            yield (
                f"Against {model}, {found.score_name} differs by {estimate(paired, 'difference')}: "
                f"the probability is {percent(paired['p_greater'])} that {lead['model']} is better "
                f"by more than {ROPE}, and {percent(paired['p_less'])} that it is that much worse."
            )


def _convergence(found: Evidence) -> Iterator[str]:
    searched = found.summary[found.summary["converged"].notna()]
    if len(searched):
        totals = searched.groupby("model", sort=False)[["not_converged", "n_splits"]].sum()
        counts = [f"{bad:,} of {n:,} for {model}" for model, bad, n in totals.itertuples() if bad]
        counts = counts or [f"none of {totals['n_splits'].sum():,}"]
        yield f"Fits that didn't converge, over all settings: {listed(counts)}."


def _how_much_site(found: Evidence) -> Iterator[str]:
    lead, about = found.lead, found.about
    if known(about, "site_r2"):
        before = " before confounds are removed" if known(about, "confounds") else ""
        yield (
            f"Over all {counted(about['n_subjects'], 'subject')}, site alone accounts for "
            f"{percent(about['site_r2'])} of the variance of {lead['target']}{before}."
        )
    if known(lead, "within_site_r"):
        yield (
            f"Within sites, R² is {number(lead['within_site_r2'])} and r is "
            f"{number(lead['within_site_r'])}, against {number(lead['r2'])} and "
            f"{number(lead['r'])} with the sites' means left in."
        )


def _which_frames(found: Evidence) -> Iterator[str]:
    same = ["side_info", "atlas", "denoise", "connectome", "remove_structure", "model", "size"]
    wanted = {"differs_in": "frames"} | {field: found.lead[field] for field in same}
    compared = found.compared(wanted)
    if len(verdicts := compared["verdict"]):
        firm = (compared[["p_less", "p_equivalent", "p_greater"]].max(axis=1) >= FIRM).sum()
        worse, alike, better = ((verdicts == sign).sum() for sign in "<=>")
        yield (
            f"Against all frames, {found.score_name} is most probably better for "
            f"{better} of {counted(len(verdicts), 'frame selection')}, equivalent (within {ROPE}) "
            f"for {alike}, and worse for {worse}. "
            f"That probability is {FIRM:.0%} or more for {firm}."
        )
