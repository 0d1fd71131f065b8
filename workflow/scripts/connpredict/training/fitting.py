"""Run the models of a case on the feature sets of a split."""

from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from connpredict.config.catalog import MODELS, ModelEntry
from connpredict.config.feature_sets import FeatureSet, stacks
from connpredict.design.types import Design, Split
from connpredict.features.edges import SplitFeatures
from connpredict.features.provider import Embedding
from connpredict.models.problem import Prediction
from connpredict.records import Settings
from connpredict.training.cases import Case

Members = dict[FeatureSet, SplitFeatures]


class Fitted(NamedTuple):
    model: str
    name: FeatureSet  # as reported: the one member, or the stack
    members: Members
    prediction: Prediction


def split_features(
    design: Design, split: Split, case: Case, embeddings: Mapping[FeatureSet, Embedding]
) -> Members:
    nuisance = design.regressors(case.nuisance)[split.train + split.test]
    return {
        member: SplitFeatures(embedding.table, embedding.rows, len(split.train), nuisance)
        for member, embedding in embeddings.items()
    }


def fit_models(
    models: Collection[str], case: Case, members: Members, analysis: Settings
) -> Iterator[Fitted]:
    for model in models:
        for name, own in inputs_of(model, members, analysis).items():
            yield Fitted(model, name, own, _predict(MODELS[model], list(own.values()), case))


def inputs_of(model: str, members: Members, analysis: Settings) -> dict[FeatureSet, Members]:
    """The feature sets of each of a model's fits: those of a stack together, or else each alone."""
    grouped = stacks(members, analysis["stack"] if MODELS[model].stacked else [])
    return {name: {member: members[member] for member in own} for name, own in grouped.items()}


def _predict(entry: ModelEntry, members: list[SplitFeatures], case: Case) -> Prediction:
    module, function = entry.function.split(":")
    predict = getattr(import_module(f"connpredict.models.{module}"), function)
    features = members if entry.stacked else members[0]
    if entry.side:
        return predict(features, case.problem)
    values, details, margins = predict(features, case.blind)
    spread = case.from_blind
    details = {key: detail[spread] for key, detail in details.items()}
    return Prediction(values[:, spread], details, None if margins is None else margins[spread])
