"""Apply a saved model to a dataset. Each subject's prediction depends on that subject alone."""

from copy import copy

import numpy as np

from connpredict.cohort.screening import runs_with_dead_regions
from connpredict.cohort.sources import Sources, open_cohorts
from connpredict.config.feature_sets import FeatureSet
from connpredict.design.variables import Variables
from connpredict.errors import InputError, some_of
from connpredict.features.edges import standardise_rows
from connpredict.features.provider import compute_connectomes
from connpredict.features.structure import remove_structure
from connpredict.features.tangent import project
from connpredict.inputs.participants import Participants
from connpredict.inputs.tables import fold
from connpredict.prediction.compatibility import matching_store
from connpredict.prediction.saved import SavedModel
from connpredict.records import Exclusion, Settings
from connpredict.tsv import simulated_label


def apply_model(
    model: SavedModel, paths: Settings, participants: Participants, settings: Settings, threads: int
) -> tuple[list[Settings], list[Exclusion]]:
    """`paths` names the dataset's stores, and `settings` is like the model's own."""
    if not model.predictors:
        raise InputError("the file holds no model. Add bml_stack or sml_stack to its analysis.")
    members = [FeatureSet(*m["features"]) for p in model.predictors for m in p["members"]]
    sources = _sources(model, members, paths, settings)
    subjects = sources.subjects
    variables = Variables(participants, subjects, sources.motion())
    simulated = simulated_label(model.settings["simulated"] or settings["simulated"])
    from_edges = _from_edges(model, sources, threads)
    rows, exclusions = [], sources.exclusions
    for predictor in model.predictors:
        parts = [from_edges[member["weights"]] for member in predictor["members"]]
        predicted = predictor["intercept"] + np.sum(parts, axis=0)
        for term in predictor["terms"]:
            _check_recode(term["column"], model.settings["recode"], settings["recode"])
            predicted += (part := _term(term, variables))
            reason = f"not predicted by a model that needs {term['column']}: no value that it knows"
            exclusions += [
                Exclusion(reason, subjects[row]) for row in np.flatnonzero(np.isnan(part))
            ]
        margin = predictor["margin"]
        rows += [
            predictor["keys"]
            | {
                "subject": subject,
                "predicted": value,
                "low": value - margin,
                "high": value + margin,
            }
            | {"converged": predictor["converged"], "simulated": simulated}
            for subject, value in zip(subjects, predicted.tolist(), strict=True)
            if np.isfinite(value)
        ]
    if not rows:
        raise InputError(f"nobody can be predicted. For example: {exclusions[-1].reason}.")
    return rows, exclusions


def _sources(
    model: SavedModel, members: list[FeatureSet], paths: Settings, settings: Settings
) -> Sources:
    """The dataset's stores, under the model's names and with the model's regions."""
    available = open_cohorts(paths)
    cohorts, structures, exclusions = {}, {}, []
    for name, trained_on in model.stores.items():
        atlas, denoise = name.split("/")
        own = matching_store(name, trained_on, available)
        cohort = cohorts[atlas, denoise] = copy(available[own])
        cohort.use_regions(trained_on["positions"])
        exclusions += runs_with_dead_regions(
            cohort.all_runs, cohort.all_regions, trained_on["positions"]
        )
        if any(member.remove_structure for member in members):
            weights = model.settings["structure_weights"]
            if own[0] not in paths["structures"] or settings["structure_weights"] != weights:
                raise InputError(
                    f"the model removes structure. Give structure.files.{own[0]}, with weights: "
                    f"{weights}."
                )
            structures[atlas] = paths["structures"][own[0]]
    sources = Sources(cohorts, structures, exclusions)
    sources.require_frames([member.frames for member in members], model.settings["min_frames"])
    return sources


def _from_edges(model: SavedModel, sources: Sources, threads: int) -> dict[str, np.ndarray]:
    """What each array of weights adds for each subject. Edges that several share are made once."""
    users: dict[FeatureSet, dict[str | None, list[str]]] = {}
    for member in (member for own in model.predictors for member in own["members"]):
        by_reference = users.setdefault(FeatureSet(*member["features"]), {})
        by_reference.setdefault(member["whitening"], []).append(member["weights"])
    subjects, seed = sources.subjects, model.settings["seed"]
    parts: dict[str, np.ndarray] = {}
    for name, by_reference in users.items():
        plain = compute_connectomes(sources, subjects, [name], seed, threads)[name]
        for whitening, weights in by_reference.items():
            edges = project(plain, model.arrays[whitening], threads) if whitening else plain
            if name.remove_structure:
                structure = sources.structural_edges(name.atlas, name.denoise, subjects)
                edges = remove_structure(edges, structure)
            edges = standardise_rows(edges.astype(np.float64))
            parts |= {own: edges @ model.arrays[own] for own in weights}
    return parts


def _term(term: Settings, variables: Variables) -> np.ndarray:
    """What a column adds for each subject: NaN if the value is missing or new to the model."""
    variable = variables.collected[variables.covariate(term["column"])]
    if variable.known.any() and bool(variable.levels) != ("levels" in term):
        wanted = f"one of {some_of(term['levels'])}" if "levels" in term else "a number"
        raise InputError(f"the model needs {term['column']} as {wanted}. Use participants.recode.")
    if "slope" in term:
        return term["slope"] * variable.values
    known = {level.casefold(): part for level, part in term["levels"].items()}
    parts = [known.get(level.casefold(), np.nan) for level in variable.levels]
    return np.array([*parts, np.nan])[variable.codes]


def _check_recode(column: str, theirs: Settings, ours: Settings) -> None:
    """Otherwise the same number could stand for different things in the two datasets."""
    first, second = (
        {fold(name): rule for name, rule in own.items()}.get(fold(column), {})
        for own in (theirs, ours)
    )
    if any(first[value] != second[value] for value in first.keys() & second.keys()):
        raise InputError(f"the model was trained with recode: {{{column}: {first}}}. Use the same.")
