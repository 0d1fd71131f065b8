"""The one sentence and the few numbers that a reader should leave with."""

from typing import NamedTuple

from connpredict.figures.words import in_words, metric_name
from connpredict.report.evidence import Evidence
from connpredict.report.numbers import interval, known, number

SIGNIFICANT = 0.05
BASELINES = {"side_only": "side information alone", "confounds_only": "covariates alone"}


class Tile(NamedTuple):
    label: str
    value: str
    interval: str


def headline(found: Evidence) -> str:
    lead, metric = found.lead, found.metric
    if not known(lead, metric):
        return f"{metric_name(metric)} isn't defined on the test sets of {lead['target']}."
    score = f"{found.score_name} {number(lead[metric])}"
    chance = f", where chance is {number(1 / found.about['n_classes'])}" if found.is_class else ""
    removed = ", with confounds removed" if known(found.about, "confounds") else ""
    said = [f"{lead['model']} reaches {score} on {lead['target']}{removed}{chance}."]
    if not found.is_class and lead[metric] <= 0:
        said.append("That is no better than guessing the mean.")
    for model, words in BASELINES.items():
        other = found.peers.get(model)
        if other and known(other, metric) and other[metric] > lead[metric]:
            verb = "does" if model == "side_only" else "do"
            said.append(f"{words.capitalize()} {verb} better ({number(other[metric])}).")
    return " ".join([*said, _scan_verdict(found)]).strip()


def _scan_verdict(found: Evidence) -> str:
    """Claims a part for the scan only if every test that was run agrees."""
    lead, tests = found.lead, []
    if not found.uses_scan:
        return "No model that reads the scan was run."
    if known(lead, "brain_r_low"):
        tests.append(lead["brain_r_low"] > 0)
    if known(lead, "p_permutation"):
        tests.append(lead["p_permutation"] <= SIGNIFICANT)
    if not tests:
        return "Whether the scan contributes wasn't tested." if known(lead, "brain_r") else ""
    if not any(tests):
        return "These splits don't show that the scan contributes."
    if not all(tests):
        return "The interval and the permutation test disagree on whether the scan contributes."
    given = lead["brain_r_adjusted_for"]
    is_adjusted = known(lead, "brain_r") and given != "nothing"
    beyond = f" beyond {in_words(given)}" if is_adjusted else ""
    return f"The scan contributes{beyond}."


def tiles(found: Evidence) -> list[Tile]:
    lead, metric = found.lead, found.metric
    shown = [(metric_name(metric), lead, metric), ("brain_r", lead, "brain_r")]
    if side := found.peers.get("side_only"):
        shown.append((f"{metric_name(metric)}, side information alone", side, metric))
    last = "accuracy" if found.is_class else "bias" if known(lead, "bias") else "r"
    shown.append((metric_name(last), lead, last))
    return [
        Tile(label, number(row[name]), interval(row, name))
        for label, row, name in shown
        if known(row, name) and known(lead, metric)
    ]
